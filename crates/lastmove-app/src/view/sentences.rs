//! Verdicts in plain English.

use lastmove::{
    Ending, Message, Next, Outcome, Pattern, Period, Player, RoundGoal, Stopped, message,
    with_options,
};

use super::escape::terminal;
use crate::catalog::profile::Forms;
use crate::report::listing::Listing;
use crate::report::scene::Scene;
use crate::report::verdict::Verdict;

pub const UNFAMILIAR: &str = "A star marks a word that is not among the preferred ones.";

pub const SOME_MOVES: &str =
    "The moves are too many to list, so only winning ones are given, and perhaps not all of those.";

pub const ROWS_CUT: &str = "stopped while listing the rows, so the later ones are missing";

pub const NO_VALUES: &str = "there are no Grundy values or canonical forms: only a single round \
                             under normal play has them, and only if no position can come again";

pub const MOVES: Forms = ["move", "moves"];
pub const WORDS: Forms = ["word", "words"];
pub const POSITIONS: Forms = ["position", "positions"];

/// A list names so many items, and counts the rest.
const ITEMS_NAMED: usize = 12;

/// A number with its thousands set apart.
pub fn number(value: impl ToString) -> String {
    let digits = value.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    Vec::from_iter(groups.map(String::from_utf8_lossy)).join(",")
}

/// "1 move", "2,000 moves".
pub fn count(value: usize, [one, many]: Forms) -> String {
    format!("{} {}", number(value), if value == 1 { one } else { many })
}

/// A script's string, which JSON has put in quotes already, gets no second pair.
pub fn quoted(text: &str) -> String {
    if text.len() > 1 && text.starts_with('"') && text.ends_with('"') {
        return terminal(text).into_owned();
    }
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
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// " the match of 3 rounds", to follow "wins".
pub fn prize(rounds: u64) -> String {
    if rounds == 1 {
        String::new()
    } else {
        format!(" the match of {} rounds", number(rounds))
    }
}

/// "the first player", or the name of that player's side.
pub fn player(player: Player, scene: &Scene) -> String {
    match scene.side(player) {
        Some(side) => terminal(side).into_owned(),
        None => format!("the {player} player"),
    }
}

/// The same, to begin a sentence. A side's name stays as it is.
pub fn subject(who: Player, scene: &Scene) -> String {
    match scene.sides {
        Some(_) => player(who, scene),
        None => capitalised(&player(who, scene)),
    }
}

/// "3 points", whoever has them.
pub fn points(margin: i64) -> String {
    match margin.unsigned_abs() {
        1 => "1 point".into(),
        points => format!("{} points", number(points)),
    }
}

pub fn lead(scene: &Scene) -> Option<String> {
    let lead = scene.lead.filter(|&lead| lead != 0)?;
    let (mover, other) = (scene.mover, scene.mover.opponent());
    let leader = subject(if lead > 0 { mover } else { other }, scene);
    Some(format!("{leader} leads by {}.", points(lead)))
}

/// The lines of the board, if there is one.
pub fn board(scene: &Scene) -> Vec<String> {
    let lines = scene.board.iter().flat_map(|board| board.lines());
    lines
        .map(|line| terminal(line.trim_end()).into_owned())
        .collect()
}

/// Completes "keeps".
pub fn draw(ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Tie) => "the tie",
        Some(_) => "the game going for ever",
        None => "the draw",
    }
}

/// How a move or a position ends, in one word.
pub fn result(outcome: Outcome, ending: Option<Ending>) -> &'static str {
    match outcome {
        Outcome::Win => "wins",
        Outcome::Loss => "loses",
        Outcome::Draw if ending == Some(Ending::Tie) => "ties",
        Outcome::Draw => "draws",
        Outcome::Unknown => "unknown",
    }
}

/// Where the game stands, who wins it and how, a sentence a line.
pub fn verdict(verdict: &Verdict, scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    if !scene.position.is_empty() {
        let (standing, position) = (scene.wording.standing, quoted(&scene.position));
        let mover = player(scene.mover, scene);
        lines.push(format!("{standing} {position}, and it is {mover}'s turn."));
    }
    lines.extend(lead(scene));
    lines.push(who_wins(verdict, scene));
    lines.extend(figures(verdict, scene));
    lines
}

/// What a verdict says besides who wins.
pub fn figures(verdict: &Verdict, scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(plies @ 1..) = verdict.plies {
        let moves = count(plies as usize, MOVES);
        lines.push(format!("With best play the game ends in {moves}."));
    }
    if let Some(cost) = verdict.figures.cost {
        lines.push(format!("With best play the costs come to {cost} in all."));
    }
    if let Some(grundy) = verdict.grundy {
        lines.push(format!(
            "The position is worth a Nim heap of {grundy} (its Grundy value)."
        ));
    }
    if let Some(score) = verdict.figures.score.filter(|&score| score != 0) {
        lines.push(format!("With best play the margin is {}.", points(score)));
    }
    if let (Some(value), Some(temperature)) = (&verdict.figures.value, &verdict.figures.temperature)
    {
        lines.push(format!(
            "The position's value is {value}, and its temperature {temperature}."
        ));
    }
    if let Some(goal) = verdict.round {
        lines.push(round_advice(goal, scene.next).into());
    }
    lines
}

pub fn who_wins(verdict: &Verdict, scene: &Scene) -> String {
    let both = [scene.mover, scene.mover.opponent()];
    let [mover, other] = both.map(|who| player(who, scene));
    let [mover_first, other_first] = both.map(|who| subject(who, scene));
    let prize = prize(scene.rounds);
    let over = if scene.rounds == 1 {
        "The game is over"
    } else {
        "This round is over"
    };
    let best = verdict.best.as_deref();
    let ending = verdict.figures.ending;
    let how = best.map(|best| format!("{} {}", scene.wording.moving, quoted(best)));
    match (verdict.outcome, how) {
        (Outcome::Win, Some(how)) => format!("{mover_first} wins{prize} by {how}."),
        (Outcome::Win, None) => format!("{over}: {mover} wins{prize}."),
        (Outcome::Loss, Some(_)) => format!("{other_first} wins{prize}, whatever {mover} does."),
        (Outcome::Loss, None) => format!("{over}: {other} wins{prize}."),
        (Outcome::Draw, Some(how)) if ending == Some(Ending::Tie) => {
            format!("With best play the game is a tie. {mover_first} keeps it so by {how}.")
        }
        (Outcome::Draw, Some(how)) => {
            let kept = draw(ending);
            format!("Nobody can force a win. {mover_first} keeps {kept} by {how}.")
        }
        (Outcome::Draw, None) if ending == Some(Ending::Tie) => {
            format!("{over}: it is a tie.")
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
            "Throw this round: its winner must start the next, and whoever starts that loses the \
             match."
        }
        (RoundGoal::Win, Next::Loser) => {
            "Play to win this round: its loser must start the next, and whoever starts that loses \
             the match."
        }
        (RoundGoal::Win, _) => {
            "Play to win this round: its winner starts the next, and whoever starts that wins the \
             match."
        }
        _ => {
            "This round does not matter: the players take turns to start, and only the last round \
             counts."
        }
    }
}

/// The notice for an answer that leaves something unknown.
pub fn stopped(reason: Stopped, has_max_nodes: bool) -> Message {
    match reason {
        Stopped::Timeout => with_options("stopped at [timeout], with what was proved by then"),
        Stopped::Memory => with_options(
            "stopped at [memory]: the game needs more, or its positions never stop growing",
        ),
        Stopped::Limit if has_max_nodes => {
            with_options("stopped at [max_nodes], with what was proved by then")
        }
        Stopped::Limit => {
            message!("stopped at a limit of this game's method, which the manual states")
        }
        _ => message!("stopped on request, with what was proved by then"),
    }
}

pub fn period(period: Period) -> String {
    format!(
        "From a heap of {} on, the values repeat every {} for ever.",
        number(period.preperiod),
        number(period.period)
    )
}

pub fn pattern(pattern: Option<Pattern>) -> String {
    let Some(pattern) = pattern else {
        return "No period is seen in these rows; more of them may show one.".into();
    };
    let (preperiod, period) = (pattern.preperiod, number(pattern.period));
    let growth = match pattern.saltus {
        0 => String::new(),
        saltus => format!(", adding {saltus} each time"),
    };
    format!(
        "From {preperiod} on, the rows repeat every {period}{growth}. That is only seen in these \
         rows, and not proved."
    )
}

/// "2 win, 24 lose".
pub fn tally(listing: &Listing) -> String {
    let counts = listing.counts;
    let mut parts = vec![
        count(counts.win, ["wins", "win"]),
        count(counts.loss, ["loses", "lose"]),
    ];
    if counts.draw > 0 {
        let verb = if listing.has_only_ties() {
            ["ties", "tie"]
        } else {
            ["draws", "draw"]
        };
        parts.push(count(counts.draw, verb));
    }
    if counts.unknown > 0 {
        parts.push(count(counts.unknown, ["is unknown", "are unknown"]));
    }
    list(parts)
}
