//! What the solver says during a match, in plain English.

use lastmove::{Outcome, Player, Rows, Suggestion};

use super::options::Side;
use super::post_mortem::TurningPoint;
use super::state::Event;
use crate::report::scene::Scene;
use crate::setup::Setup;
use crate::view::sentences::{self, MOVES, count, draw, number, points, prize, quoted};

/// So few moves are listed without being asked for, and so many at most when they are.
const FEW_MOVES: usize = 8;
const MANY_MOVES: usize = 500;

pub const NO_LISTED_MOVE: &str = "The list has no move for you.";

pub fn introduction(setup: &Setup, scene: &Scene, user: Player) -> Vec<String> {
    let mut lines = vec![scene.wording.how_to_move.to_owned()];
    if scene.sides.is_some() {
        let [yours, mine] = [user, user.opponent()].map(|who| sentences::player(who, scene));
        lines.push(format!("You are {yours}, and I am {mine}."));
    }
    if setup.is_misere() {
        lines.push("This is misère play: the winner and the loser of a finished game swap.".into());
    }
    if setup.rounds() > 1 {
        lines.push("Whoever wins the last round wins the match.".into());
    }
    lines
}

/// The sentence for an event, unless it needs none. [`your_move`] has the one for the user's turn.
pub fn event(event: &Event, scene: &Scene) -> Option<String> {
    Some(match event {
        Event::RoundBegan { round, starter } if scene.rounds > 1 => {
            let who = if *starter == Side::User { "you" } else { "I" };
            let [round, rounds] = [*round, scene.rounds].map(number);
            format!("\nRound {round} of {rounds}: {who} start.")
        }
        Event::RoundBegan { .. } | Event::UserToMove => return None,
        Event::SolverMoved { text, outcome } => {
            let comment = match outcome {
                None => "",
                Some(Outcome::Win) => " It is proved to win.",
                Some(Outcome::Draw) => " It is proved to draw.",
                Some(Outcome::Loss) => " It is proved to lose, if you make no mistake.",
                Some(Outcome::Unknown) => " That is a guess: I had no time to solve this position.",
            };
            format!("I play {}.{comment}", quoted(text))
        }
        Event::NoMoveLeft if scene.board.is_some() => {
            format!("{}The game is over.", standing(scene))
        }
        Event::NoMoveLeft => format!("{}No move is left.", standing(scene)),
        Event::RoundEnded { winner } => format!("{} win this round.", subject(*winner)),
        Event::Over { winner, margin } => match (winner.map(subject), margin) {
            (None, _) => "It is a tie.".into(),
            (Some(who), Some(margin)) => format!("{who} win by {}.", points(*margin)),
            (Some(who), None) => format!("{who} win{}.", prize(scene.rounds)),
        },
    })
}

pub fn your_move(scene: &Scene, legal: &Rows, lists_all: bool) -> String {
    let standing = match scene.lead {
        Some(lead @ 1..) => format!("{}You lead by {}. ", standing(scene), points(lead)),
        Some(lead @ ..=-1) => format!("{}I lead by {}. ", standing(scene), points(lead)),
        Some(0) | None => standing(scene),
    };
    if legal.is_empty() {
        format!("{standing}{NO_LISTED_MOVE} Say a word that it lacks, or resign.")
    } else if lists_all && legal.len() <= FEW_MOVES {
        format!("{standing}Your move: {}.", names(legal))
    } else {
        format!("{standing}Your move.")
    }
}

pub fn legal_moves(legal: &Rows, lists_all: bool) -> String {
    if legal.is_empty() {
        return NO_LISTED_MOVE.into();
    }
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
    let kept = draw(suggestion.ending);
    match suggestion.outcome {
        Outcome::Win => format!("{text} wins{prize}."),
        Outcome::Draw => format!("Nothing wins, but {text} keeps {kept}."),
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
            ending,
        } => {
            let better = quoted(better);
            let missed = match outcome {
                Outcome::Win => format!("{better} would have won"),
                _ => format!("{better} would have kept {}", draw(*ending)),
            };
            let Some(played) = played.as_deref().map(quoted) else {
                return format!("{who} gave up too soon: {missed}.");
            };
            let turn = turn(*round, *number);
            format!("{who} gave it away with {played}, {turn}: {missed}.")
        }
        TurningPoint::Unsolved { round, number } => {
            let turn = turn(*round, *number);
            format!("I had no time to solve {turn}, so I cannot say what decided the game.")
        }
    }
}

fn subject(side: Side) -> &'static str {
    match side {
        Side::User => "You",
        Side::Solver => "I",
    }
}

fn standing(scene: &Scene) -> String {
    if scene.board.is_some() {
        return sentences::board(scene).join("\n") + "\n";
    }
    if scene.position.is_empty() {
        return String::new();
    }
    format!("{} {}. ", scene.wording.standing, quoted(&scene.position))
}

fn names(legal: &Rows) -> String {
    let names = legal.iter().take(MANY_MOVES).map(|row| quoted(&row.name));
    Vec::from_iter(names).join(", ")
}
