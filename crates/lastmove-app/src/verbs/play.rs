//! The verb `play`.

use crate::error::Result;
use crate::options::numbers::Count;
use crate::options::{Choice, Kind, OptionSpec};
use crate::play::Match;
use crate::play::options::PlayOptions;
use crate::protocol::{Call, ExampleKind, Response, Saving, Time, Verb};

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
    about: "A game against the solver in the terminal",
    details: Some(
        "The solver thinks for up to --timeout seconds a move, 3 by default, and says so if it \
         has to guess.",
    ),
    options: &[FIRST, LEVEL, SEED],
    examples: (ExampleKind::Position, ["", "--first solver --level medium"]),
    time: Time::PerMove,
    saving: Saving::AtEnd,
    check: |_, _| Ok(()),
    ..Verb::new("play", respond)
};

fn respond(call: Call) -> Result<Response> {
    let options = PlayOptions {
        first: call.options.choice(&FIRST).unwrap_or_default(),
        level: call.options.choice(&LEVEL).unwrap_or_default(),
        seed: call.options.number(&SEED).map(|Count(seed)| seed),
        timeout: call.limits.timeout(),
    };
    Match::new(call.session, &options, call.budget).map(Response::Match)
}
