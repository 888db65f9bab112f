//! The verbs about the current position: `solve`, `moves` and `strategy`.

use crate::error::Result;
use crate::options::{Choice, OptionSpec, Options};
use crate::protocol::{Call, ExampleKind, Response, Verb};
use crate::report::Answer;
use crate::setup::Setup;

pub(super) const SUMMARY: OptionSpec = OptionSpec::flag("summary")
    .help("Print the counts without the rows")
    .not_on_page();

pub(super) const PLAYER: OptionSpec = OptionSpec::text("player")
    .help("Whose strategy [default: the winner's]")
    .choices(&[
        Choice::new("first", "The first player"),
        Choice::new("second", "The second player"),
    ])
    .label("A sheet for")
    .placeholder("The winner");

const DEPTH: OptionSpec = OptionSpec::integer("depth", 1)
    .help("Follow a tree for this many of the opponent's moves [default: what fits a page or two]");

pub static SOLVE: Verb = Verb {
    about: "Who wins from this position, and a best move",
    check: refuse_plies_in_match,
    ..Verb::new("solve", solve)
};

pub static MOVES: Verb = Verb {
    about: "Every legal move here, and how it ends",
    options: &[SUMMARY],
    examples: (ExampleKind::Position, ["", "--format json"]),
    check: refuse_plies_in_match,
    ..Verb::new("moves", moves)
};

pub static STRATEGY: Verb = Verb {
    about: "What the winner must remember to win from here",
    options: &[PLAYER, DEPTH],
    examples: (ExampleKind::Position, ["", "--depth 2"]),
    ..Verb::new("strategy", strategy)
};

fn refuse_plies_in_match(_: &Options, setup: &Setup) -> Result<()> {
    match setup.rounds() {
        1 => Ok(()),
        _ => setup.refuse_plies(),
    }
}

fn solve(call: Call) -> Result<Response> {
    let solution = call.session.solver.solve(call.budget)?;
    let mut report = call.session.report_of(solution);
    call.session.note_missing_values(&mut report);
    call.show(report)
}

fn moves(call: Call) -> Result<Response> {
    let moves = call.session.solver.moves(call.budget)?;
    let is_summary = call.options.has(&SUMMARY);
    let mut report = call.session.report_of_moves(moves, is_summary, call.budget);
    call.session.note_missing_values(&mut report);
    call.show(report)
}

fn strategy(call: Call) -> Result<Response> {
    let player = call.options.choice(&PLAYER);
    let depth = call.options.number(&DEPTH);
    let strategy = call.session.solver.strategy(player, depth, call.budget)?;
    let (is_complete, stopped) = (strategy.is_complete, strategy.stopped);
    let answer = Answer::Strategy(strategy.into());
    let mut report = call.session.report(stopped, answer);
    report.is_complete = is_complete;
    call.show(report)
}
