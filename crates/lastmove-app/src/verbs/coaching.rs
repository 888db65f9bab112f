//! The verbs that help a player in games that may be out of reach: `suggest` and `review`.

use std::time::Duration;

use lastmove::{Budget, Outcome, Stopped};

use crate::door::Door;
use crate::error::Result;
use crate::play::THINKING_TIME;
use crate::protocol::{ExampleKind, Request, Response, Saving, Time, Verb};
use crate::report::Answer;
use crate::report::review::SuggestionReport;
use crate::report::verdict::Figures;
use crate::session::Session;

pub static SUGGEST: Verb = Verb {
    name: "suggest",
    about: "A move to make now, proved or not",
    details: Some(
        "It thinks for up to --timeout seconds, 3 by default, and says so if it has to guess.",
    ),
    options: &[],
    examples: (ExampleKind::Position, ["", "--format json"]),
    time: Time::Usual(THINKING_TIME),
    saving: Saving::AtEnd,
    respond: suggest,
};

pub static REVIEW: Verb = Verb {
    name: "review",
    about: "Each move played so far, judged, with its mistakes",
    details: Some(
        "It searches for up to --timeout seconds, 10 by default, from the last move backwards.",
    ),
    options: &[],
    examples: (ExampleKind::Played, ["", "--format json"]),
    time: Time::Usual(Duration::from_secs(10)),
    saving: Saving::AtEnd,
    respond: review,
};

fn suggest(
    session: &mut Session,
    _: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    session.refuse_plies()?;
    let (text, outcome, ending) = match session.solver.suggest(budget)? {
        Some(found) => (Some(found.text), found.outcome, found.ending),
        None => {
            let end = session.solver.solve(budget)?;
            (None, end.outcome, end.ending)
        }
    };
    let stopped =
        (outcome == Outcome::Unknown).then(|| budget.stopped().unwrap_or(Stopped::Timeout));
    let figures = Figures::new(ending, None, None);
    let suggestion = SuggestionReport {
        text,
        outcome,
        figures,
    };
    let report = session.report(stopped, Answer::Suggestion(suggestion));
    Ok(Response::Report(session.with_board(report, budget)?))
}

fn review(
    session: &mut Session,
    _: &Request,
    _: &mut dyn Door,
    budget: &Budget,
) -> Result<Response> {
    session.refuse_plies()?;
    let review = session.solver.review(budget)?;
    let report = session.report(review.stopped, Answer::Review(review.into()));
    Ok(Response::Report(session.with_board(report, budget)?))
}
