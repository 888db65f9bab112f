//! The verbs about the current position: `solve`, `moves` and `strategy`.

use crate::error::Result;
use crate::options::{Choice, OptionSpec};
use crate::protocol::{Call, ExampleKind, Response, Saving, Time, Verb};
use crate::report::Answer;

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
    name: "solve",
    about: "Who wins from this position, and a best move",
    details: None,
    options: &[],
    examples: (ExampleKind::Position, ["", ""]),
    time: Time::Unlimited,
    saving: Saving::InSlices,
    respond: solve,
};

pub static MOVES: Verb = Verb {
    name: "moves",
    about: "Every legal move here, and how it ends",
    details: None,
    options: &[SUMMARY],
    examples: (ExampleKind::Position, ["", "--format json"]),
    time: Time::Unlimited,
    saving: Saving::InSlices,
    respond: moves,
};

pub static STRATEGY: Verb = Verb {
    name: "strategy",
    about: "What the winner must remember to win from here",
    details: None,
    options: &[PLAYER, DEPTH],
    examples: (ExampleKind::Position, ["", "--depth 2"]),
    time: Time::Unlimited,
    saving: Saving::InSlices,
    respond: strategy,
};

fn solve(call: Call) -> Result<Response> {
    call.session.refuse_plies_in_match()?;
    let solution = call.session.solver.solve(call.budget)?;
    let mut report = call
        .session
        .with_board(call.session.report_of(solution), call.budget)?;
    call.session.note_missing_values(&mut report);
    Ok(Response::Report(report))
}

fn moves(call: Call) -> Result<Response> {
    call.session.refuse_plies_in_match()?;
    let moves = call.session.solver.moves(call.budget)?;
    let report = call
        .session
        .report_of_moves(moves, call.options.has(&SUMMARY), call.budget);
    let mut report = call.session.with_board(report, call.budget)?;
    call.session.note_missing_values(&mut report);
    Ok(Response::Report(report))
}

fn strategy(call: Call) -> Result<Response> {
    call.session.refuse_plies()?;
    let player = call.options.choice(&PLAYER);
    let strategy =
        call.session
            .solver
            .strategy(player, call.options.number(&DEPTH), call.budget)?;
    let is_complete = strategy.is_complete;
    let mut report = call
        .session
        .report(strategy.stopped, Answer::Strategy(strategy.into()));
    report.is_complete = is_complete;
    Ok(Response::Report(
        call.session.with_board(report, call.budget)?,
    ))
}
