//! The verbs that help a player in games that may be out of reach: `suggest` and `review`.

use std::time::Duration;

use lastmove::{Outcome, Stopped};

use crate::error::Result;
use crate::play::THINKING_TIME;
use crate::protocol::{Call, ExampleKind, Response, Saving, Time, Verb};
use crate::report::{Answer, SuggestionReport};

pub static SUGGEST: Verb = Verb {
    about: "A move to make now, proved or not",
    details: Some(
        "It thinks for up to --timeout seconds, 3 by default, and says so if it has to guess.",
    ),
    examples: (ExampleKind::Position, ["", "--format json"]),
    time: Time::Usual(THINKING_TIME),
    saving: Saving::AtEnd,
    ..Verb::new("suggest", suggest)
};

pub static REVIEW: Verb = Verb {
    about: "Each move played so far, judged, with its mistakes",
    details: Some(
        "It searches for up to --timeout seconds, 10 by default, from the last move backwards.",
    ),
    examples: (ExampleKind::Played, ["", "--format json"]),
    time: Time::Usual(Duration::from_secs(10)),
    saving: Saving::AtEnd,
    ..Verb::new("review", review)
};

fn suggest(call: Call) -> Result<Response> {
    let (text, outcome, ending) = match call.session.solver.suggest(call.budget)? {
        Some(found) => (Some(found.text), found.outcome, found.ending),
        None => {
            let end = call.session.solver.solve(call.budget)?;
            (None, end.outcome, end.ending)
        }
    };
    let stopped =
        (outcome == Outcome::Unknown).then(|| call.budget.stopped().unwrap_or(Stopped::Timeout));
    let suggestion = SuggestionReport {
        text,
        outcome,
        ending,
    };
    let report = call.session.report(stopped, Answer::Suggestion(suggestion));
    call.show(report)
}

fn review(call: Call) -> Result<Response> {
    let review = call.session.solver.review(call.budget)?;
    let (moves, stopped) = (review.moves, review.stopped);
    let report = call.session.report(stopped, Answer::Review { moves });
    call.show(report)
}
