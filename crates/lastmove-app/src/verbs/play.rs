//! The verb `play`.

use lastmove::Budget;

use crate::door::Door;
use crate::error::Result;
use crate::options::numbers::Count;
use crate::options::{Choice, Kind, OptionSpec};
use crate::play::Match;
use crate::play::options::PlayOptions;
use crate::protocol::{ExampleKind, Request, Response, Saving, Time, Verb};
use crate::session::Session;

pub const FIRST: OptionSpec = OptionSpec::text("first")
    .help("Who makes the next move")
    .choices(&[
        Choice::new("me", "You").aliases(&["human"]),
        Choice::new("solver", "The solver").aliases(&["computer"]),
    ])
    .default("me")
    .value_name("WHO")
    .not_on_page();

const LEVEL: OptionSpec = OptionSpec::text("level")
    .help("How strong the solver is")
    .choices(&[
        Choice::new("random", "Random moves").help("Every move is random"),
        Choice::new("easy", "Easy").help("One move in two is random"),
        Choice::new("medium", "Medium").help("One move in four"),
        Choice::new("hard", "Hard").help("One move in ten"),
        Choice::new("perfect", "Perfect").help("None"),
    ])
    .default("perfect");

const SEED: OptionSpec = OptionSpec::new("seed", Kind::Count)
    .help("Makes the random moves of the lower levels repeatable")
    .not_on_page();

pub static PLAY: Verb = Verb {
    name: "play",
    about: "A game against the solver in the terminal",
    details: Some(
        "The solver thinks for up to --timeout seconds a move, 3 by default, and says so if it \
         has to guess.",
    ),
    options: &[FIRST, LEVEL, SEED],
    examples: (ExampleKind::Position, ["", "--first solver --level medium"]),
    time: Time::PerMove,
    saving: Saving::AtEnd,
    respond,
};

fn respond(
    session: &mut Session,
    request: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    let given = &request.options;
    let options = PlayOptions {
        first: given.choice(&FIRST).unwrap_or_default(),
        level: given.choice(&LEVEL).unwrap_or_default(),
        seed: given.number(&SEED).map(|Count(seed)| seed),
        timeout: request.limits.timeout(),
    };
    Match::new(session, &options, budget).map(Response::Match)
}
