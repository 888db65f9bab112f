//! Verdicts in plain English.

use lastmove::{Next, Outcome, Period, RoundGoal, Stopped};

use super::escape::terminal;
use crate::report::listing::Counts;
use crate::report::scene::Scene;
use crate::report::verdict::Verdict;
use crate::wording::Forms;

pub const SOME_MOVES: &str =
    "The moves are too many to list, so only winning ones are given, and perhaps not all of those.";

pub const ROWS_CUT: &str = "stopped while listing the rows, so the later ones are missing";

pub const NO_VALUES: &str = "there are no Grundy values: only a single round under normal play \
    has them, and only if no position can come again";

pub const MOVES: Forms = ["move", "moves"];
pub const WORDS: Forms = ["word", "words"];
pub const POSITIONS: Forms = ["position", "positions"];

/// A list names so many items, and counts the rest.
const ITEMS_NAMED: usize = 12;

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
pub fn count(value: usize, [one, many]: Forms) -> String {
    format!("{} {}", number(value), if value == 1 { one } else { many })
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", terminal(text))
}

/// "a, b and c", or the first few of many.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(ITEMS_NAMED + 1).collect();
    let more = items.count();
    if more > 0 {
        named[ITEMS_NAMED] = format!("{} more", number(more + 1));
    }
    let last = named.pop().unwrap_or_default();
    if named.is_empty() {
        last
    } else {
        format!("{} and {last}", named.join(", "))
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) => first.to_uppercase().chain(chars).collect(),
        None => String::new(),
    }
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
pub fn verdict(verdict: &Verdict, scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    if !scene.position.is_empty() {
        lines.push(format!(
            "{} {}, and it is the {} player's turn.",
            scene.wording.standing,
            quoted(&scene.position),
            scene.mover
        ));
    }
    lines.push(who_wins(verdict, scene));
    if let Some(plies @ 1..) = verdict.plies {
        lines.push(format!(
            "With best play the game ends in {}.",
            count(plies as usize, MOVES)
        ));
    }
    if let Some(grundy) = verdict.grundy {
        lines.push(format!(
            "The position is worth a Nim heap of {grundy} (its Grundy value)."
        ));
    }
    if let Some(goal) = verdict.round {
        lines.push(round_advice(goal, scene.next).into());
    }
    lines
}

fn who_wins(verdict: &Verdict, scene: &Scene) -> String {
    let mover = scene.mover;
    let other = mover.opponent();
    let prize = prize(scene.rounds);
    let over = if scene.rounds == 1 {
        "The game is over"
    } else {
        "This round is over"
    };
    let how = verdict
        .best
        .as_deref()
        .map(|best| format!("{} {}", scene.wording.moving, quoted(best)));
    match (verdict.outcome, how) {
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
    }
}

fn round_advice(goal: RoundGoal, next: Next) -> &'static str {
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
        _ => {
            "This round does not matter: the players take turns to start, and only the last round counts."
        }
    }
}

/// The notice for an answer that leaves something unknown.
pub fn stopped(reason: Stopped, has_max_nodes: bool) -> &'static str {
    match reason {
        Stopped::Timeout => "stopped at --timeout, with what was proved by then",
        Stopped::Memory => {
            "stopped at --memory: the game needs more, or its positions never stop growing"
        }
        Stopped::Limit if has_max_nodes => "stopped at --max-nodes, with what was proved by then",
        Stopped::Limit => "stopped at a limit of this game's method, which the manual states",
        _ => "stopped on request, with what was proved by then",
    }
}

pub fn period(period: Period) -> String {
    format!(
        "From a heap of {} on, the values repeat every {} for ever.",
        number(period.preperiod),
        number(period.period)
    )
}

/// "2 win, 24 lose".
pub fn tally(counts: Counts) -> String {
    let mut parts = vec![
        count(counts.win, ["wins", "win"]),
        count(counts.loss, ["loses", "lose"]),
    ];
    if counts.draw > 0 {
        parts.push(count(counts.draw, ["draws", "draw"]));
    }
    if counts.unknown > 0 {
        parts.push(count(counts.unknown, ["is unknown", "are unknown"]));
    }
    list(parts)
}
