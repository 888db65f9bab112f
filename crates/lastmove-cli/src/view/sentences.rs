//! Verdicts in plain English.

use lastmove::{Outcome, RoundGoal, Rows, Solution};

use super::Scene;
use super::escape::terminal;
use crate::args::Next;

pub const SOME_MOVES: &str =
    "The moves are too many to list, so only winning ones are given, and perhaps not all of those.";

/// A number with its thousands set apart.
pub fn number(value: impl ToString) -> String {
    let digits = value.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

/// "1 move", "2,000 moves".
pub fn count(value: usize, [one, many]: [&str; 2]) -> String {
    format!("{} {}", number(value), if value == 1 { one } else { many })
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", terminal(text))
}

/// "a, b and c", or the first few of many.
pub fn list(mut items: Vec<String>) -> String {
    const SHOWN: usize = 12;
    if items.len() > SHOWN + 1 {
        let more = format!("{} more", number(items.len() - SHOWN));
        items.splice(SHOWN.., [more]);
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// " the match of 3 rounds", to follow "wins".
pub fn prize(rounds: u64) -> String {
    if rounds == 1 {
        String::new()
    } else {
        format!(" the match of {} rounds", number(rounds))
    }
}

/// Where the game stands, who wins it and how, a sentence a line.
pub fn verdict(solution: &Solution, scene: &Scene) -> Vec<String> {
    let (mover, other, prize) = (scene.mover, scene.mover.opponent(), prize(scene.rounds));
    let mut lines = Vec::new();
    if !scene.position.is_empty() {
        lines.push(format!(
            "{} {}, and it is the {mover} player's turn.",
            scene.wording.standing,
            quoted(&scene.position)
        ));
    }
    let how = solution
        .best
        .as_deref()
        .map(|best| format!("{} {}", scene.wording.moving, quoted(best)));
    let over = if scene.rounds == 1 {
        "The game is over"
    } else {
        "This round is over"
    };
    lines.push(match (solution.outcome, how) {
        (Outcome::Win, Some(how)) => format!("The {mover} player wins{prize} by {how}."),
        (Outcome::Win, None) => format!("{over}: the {mover} player wins{prize}."),
        (Outcome::Loss, Some(_)) => {
            format!("The {other} player wins{prize}, whatever the {mover} player does.")
        }
        (Outcome::Loss, None) => format!("{over}: the {other} player wins{prize}."),
        (Outcome::Draw, Some(how)) => {
            format!(
                "Nobody can force a win. The {mover} player keeps the game going for ever by {how}."
            )
        }
        (Outcome::Draw, None) => "Nobody can force a win.".into(),
        (Outcome::Unknown, _) => {
            format!("Who wins{prize} is not known: the search was stopped before it had a proof.")
        }
    });
    if let Some(plies) = solution.plies.filter(|&plies| plies > 0) {
        lines.push(format!(
            "With best play the game ends in {}.",
            count(plies as usize, ["move", "moves"])
        ));
    }
    lines.extend(
        solution.grundy.map(|grundy| {
            format!("The position is worth a Nim heap of {grundy} (its Grundy value).")
        }),
    );
    lines.extend(solution.round.map(|goal| round_advice(goal, scene.next)));
    lines
}

fn round_advice(goal: RoundGoal, next: Next) -> String {
    match (goal, next) {
        (RoundGoal::Throw, Next::Loser) => {
            "Throw this round: its loser starts the next, and whoever starts that wins the match."
        }
        (RoundGoal::Throw, _) => {
            "Throw this round: its winner must start the next, and whoever starts that loses the match."
        }
        (RoundGoal::Win, Next::Loser) => {
            "Play to win this round: its loser must start the next, and whoever starts that loses the match."
        }
        (RoundGoal::Win, _) => {
            "Play to win this round: its winner starts the next, and whoever starts that wins the match."
        }
        _ => "This round does not matter: the players take turns to start, and only the last round counts.",
    }
    .into()
}

/// "2 win, 24 lose".
pub fn tally(rows: &Rows) -> String {
    let kinds = [
        (Outcome::Win, ["wins", "win"]),
        (Outcome::Loss, ["loses", "lose"]),
        (Outcome::Draw, ["draws", "draw"]),
        (Outcome::Unknown, ["is unknown", "are unknown"]),
    ];
    let counts = kinds.map(|(outcome, verbs)| (outcome, rows.count(outcome), verbs));
    let shown = counts
        .into_iter()
        .filter(|&(outcome, rows, _)| rows > 0 || matches!(outcome, Outcome::Win | Outcome::Loss));
    list(shown.map(|(_, rows, verbs)| count(rows, verbs)).collect())
}
