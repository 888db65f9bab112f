//! The verbs about the current position: `solve`, `moves` and `strategy`.

use lastmove::Budget;

use crate::door::Door;
use crate::error::Result;
use crate::options::{Choice, OptionSpec};
use crate::protocol::{ExampleKind, Request, Response, Saving, Time, Verb};
use crate::report::Answer;
use crate::session::Session;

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

fn solve(
    session: &mut Session,
    _: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    session.refuse_plies_in_match()?;
    let solution = session.solver.solve(budget)?;
    let mut report = session.with_board(session.report_of(solution), budget)?;
    session.note_missing_values(&mut report);
    Ok(Response::Report(report))
}

fn moves(
    session: &mut Session,
    request: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    session.refuse_plies_in_match()?;
    let moves = session.solver.moves(budget)?;
    let report = session.report_of_moves(moves, request.options.has(&SUMMARY), budget);
    let mut report = session.with_board(report, budget)?;
    session.note_missing_values(&mut report);
    Ok(Response::Report(report))
}

fn strategy(
    session: &mut Session,
    request: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    session.refuse_plies()?;
    let player = request.options.choice(&PLAYER);
    let strategy = session
        .solver
        .strategy(player, request.options.number(&DEPTH), budget)?;
    let is_complete = strategy.is_complete;
    let mut report = session.report(strategy.stopped, Answer::Strategy(strategy.into()));
    report.is_complete = is_complete;
    Ok(Response::Report(session.with_board(report, budget)?))
}
