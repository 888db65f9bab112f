//! What the solver says during a match, in plain English.

use lastmove::{Outcome, Rows, Suggestion};

use super::options::Side;
use super::post_mortem::TurningPoint;
use super::state::Event;
use crate::report::scene::Scene;
use crate::setup::Setup;
use crate::view::sentences::{MOVES, count, number, prize, quoted};

/// So few moves are listed without being asked for, and so many at most when they are.
const FEW_MOVES: usize = 8;
const MANY_MOVES: usize = 500;

pub fn introduction(setup: &Setup) -> Vec<&'static str> {
    let mut lines = vec![setup.rules().wording().how_to_move];
    if setup.misere {
        lines.push("This is misère play: the winner and the loser of a finished game swap.");
    }
    if setup.rounds() > 1 {
        lines.push("Whoever wins the last round wins the match.");
    }
    lines
}

/// The sentence for an event, unless it needs none. [`your_move`] has the one for the user's turn.
pub fn event(event: &Event, scene: &Scene) -> Option<String> {
    Some(match event {
        Event::RoundBegan { round, starter } if scene.rounds > 1 => {
            let who = if *starter == Side::User { "you" } else { "I" };
            format!(
                "\nRound {} of {}: {who} start.",
                number(round),
                number(scene.rounds)
            )
        }
        Event::RoundBegan { .. } | Event::UserToMove => return None,
        Event::SolverMoved {
            text,
            is_guess: false,
        } => format!("I play {}.", quoted(text)),
        Event::SolverMoved {
            text,
            is_guess: true,
        } => {
            format!(
                "I play {}. That is a guess: I had no time to solve this position.",
                quoted(text)
            )
        }
        Event::NoMoveLeft => format!("{}No move is left.", standing(scene)),
        Event::RoundEnded { winner } => format!("{} win this round.", subject(*winner)),
        Event::Over { winner } => format!("{} win{}.", subject(*winner), prize(scene.rounds)),
    })
}

pub fn your_move(scene: &Scene, legal: &Rows, lists_all: bool) -> String {
    if lists_all && legal.len() <= FEW_MOVES {
        format!("{}Your move: {}.", standing(scene), names(legal))
    } else {
        format!("{}Your move.", standing(scene))
    }
}

pub fn legal_moves(legal: &Rows, lists_all: bool) -> String {
    let heading = if !lists_all {
        "The moves are too many to list. Some of them".into()
    } else if legal.len() > MANY_MOVES {
        format!("The first {MANY_MOVES} of {}", count(legal.len(), MOVES))
    } else {
        count(legal.len(), MOVES)
    };
    format!("{heading}: {}.", names(legal))
}

pub fn hint(suggestion: Option<&Suggestion>, scene: &Scene) -> String {
    let Some(suggestion) = suggestion else {
        return "I had no time to find a move.".into();
    };
    let text = quoted(&suggestion.text);
    let prize = if scene.rounds > 1 { " the match" } else { "" };
    match suggestion.outcome {
        Outcome::Win => format!("{text} wins{prize}."),
        Outcome::Draw => format!("Nothing wins, but {text} keeps the game going for ever."),
        Outcome::Loss => {
            format!("Every move loses{prize} against perfect play; {text} makes that hardest.")
        }
        Outcome::Unknown => format!("I had no time to solve this position. My guess is {text}."),
    }
}

pub fn turning_point(point: &TurningPoint, loser: Side, scene: &Scene) -> String {
    let who = subject(loser);
    let turn = |round: u64, made: usize| match scene.rounds {
        1 => format!("move {made}"),
        _ => format!("move {made} of round {}", number(round)),
    };
    match point {
        TurningPoint::LostFromTheStart => {
            let was = if loser == Side::User { "were" } else { "was" };
            format!("{who} {was} lost from the start: no move was a mistake.")
        }
        TurningPoint::Mistake {
            round,
            number,
            played,
            better,
            outcome,
        } => format!(
            "{who} gave it away with {}, {}: {}.",
            quoted(played),
            turn(*round, *number),
            would_have(better, *outcome)
        ),
        TurningPoint::ResignedTooSoon { better, outcome } => {
            format!("{who} gave up too soon: {}.", would_have(better, *outcome))
        }
        TurningPoint::Unsolved { round, number } => {
            format!(
                "I had no time to solve {}, so I cannot say what decided the game.",
                turn(*round, *number)
            )
        }
    }
}

fn would_have(better: &str, outcome: Outcome) -> String {
    let result = if outcome == Outcome::Win {
        "won"
    } else {
        "kept the game going for ever"
    };
    format!("{} would have {result}", quoted(better))
}

fn subject(side: Side) -> &'static str {
    match side {
        Side::User => "You",
        Side::Solver => "I",
    }
}

fn standing(scene: &Scene) -> String {
    if scene.position.is_empty() {
        return String::new();
    }
    format!("{} {}. ", scene.wording.standing, quoted(&scene.position))
}

fn names(legal: &Rows) -> String {
    let names: Vec<_> = legal
        .iter()
        .take(MANY_MOVES)
        .map(|row| quoted(&row.name))
        .collect();
    names.join(", ")
}
