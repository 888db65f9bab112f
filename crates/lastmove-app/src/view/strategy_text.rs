//! A strategy for a person.

use std::io::{self, Write};

use lastmove::{Chance, Group, Outcome, Reply};

use super::aligned;
use super::escape::terminal;
use super::sentences::{self, MOVES, POSITIONS, UNFAMILIAR, WORDS, count, list, number, quoted};
use crate::report::Report;
use crate::report::strategy::{PlanReport, StrategyReport, TreeReport};

/// Writes what follows the verdict.
pub(super) fn write(
    out: &mut impl Write,
    strategy: &StrategyReport,
    report: &Report,
) -> io::Result<()> {
    let is_complete = report.is_complete;
    let both = [strategy.player, strategy.player.opponent()];
    let [player, opponent] = both.map(|who| sentences::player(who, &report.scene));
    let [player_first, opponent_first] = both.map(|who| sentences::subject(who, &report.scene));
    if !strategy.further.is_empty() {
        let moves: Vec<_> = strategy.further.iter().map(|name| quoted(name)).collect();
        let moves = moves.join(", then ");
        writeln!(out, "{player_first} moves again, with {moves}.")?;
    }
    match &strategy.plan {
        Some(PlanReport::Pairs { pairs }) if !pairs.is_empty() => {
            let when = if strategy.first.is_some() {
                "After that, when"
            } else {
                "When"
            };
            writeln!(
                out,
                "{when} {opponent} moves to one of a pair, {player} moves to the other.\n"
            )?;
            let lines = pairs
                .iter()
                .map(|[one, other]| vec![one.clone(), "with".into(), other.clone()]);
            aligned::write(out, &[], lines)?;
        }
        Some(PlanReport::Words { words, groups }) => {
            let size = count(words.len(), WORDS);
            writeln!(
                out,
                "{player_first}'s cheat sheet has {size}: the game can end on no other."
            )?;
            if groups.is_empty() {
                let words = starred(words, &strategy.unfamiliar);
                writeln!(out, "\nSteer for {}.", terminal(&words))?;
            } else {
                write_groups(out, groups, &strategy.unfamiliar)?;
            }
        }
        Some(PlanReport::Tree(tree)) => match tree.steps.first() {
            Some(first) if !first.replies.is_empty() => {
                writeln!(out, "{player_first}'s strategy has {}.\n", extent(tree))?;
                write_steps(out, tree)?;
            }
            None if is_complete => writeln!(
                out,
                "{opponent_first} has too many moves to list. \
                 `solve` with --after gives the answer to any of them."
            )?,
            _ => {}
        },
        Some(PlanReport::Chances { chances }) => {
            writeln!(
                out,
                "{player_first} cannot force a win, and must hope for a mistake."
            )?;
            write_chances(out, chances)?;
            let has_sheet = |chance: &&Chance| !chance.punishments.is_empty();
            for chance in chances.iter().filter(has_sheet) {
                if let Some(after) = &chance.after {
                    writeln!(out, "\nAfter {}:", quoted(after))?;
                }
                write_groups(out, &chance.punishments, &strategy.unfamiliar)?;
            }
        }
        Some(PlanReport::Pairs { .. }) | None => {}
    }
    if !strategy.unfamiliar.is_empty() {
        let words = count(strategy.unfamiliar.len(), WORDS);
        writeln!(out, "\n{UNFAMILIAR} It needs {words} of that kind.")?;
    }
    if !is_complete && strategy.player_outcome != Outcome::Unknown {
        writeln!(
            out,
            "This is not the whole strategy: the search was stopped first."
        )?;
    }
    Ok(())
}

/// `unfamiliar` is in order.
fn starred(words: &[String], unfamiliar: &[String]) -> String {
    let star = |word: &String| match unfamiliar.binary_search(word) {
        Ok(_) => format!("{word}*"),
        Err(_) => word.clone(),
    };
    words.iter().map(star).collect::<Vec<_>>().join(", ")
}

fn write_groups(out: &mut impl Write, groups: &[Group], unfamiliar: &[String]) -> io::Result<()> {
    writeln!(out)?;
    let lines = groups.iter().map(|group| {
        let reply = group.answer.as_deref().unwrap_or("(game over)");
        let words = starred(&group.words, unfamiliar);
        vec![group.opponent.clone(), reply.to_owned(), words]
    });
    aligned::write(out, &["If they play", "Answer", "And steer for"], lines)
}

/// How large a tree is, and where it is cut.
fn extent(tree: &TreeReport) -> String {
    let at_least = if tree.size_exact { "" } else { "at least " };
    let mut extent = format!("{at_least}{}", count(tree.size, POSITIONS));
    if tree.steps.len() < tree.size
        && let Some(last) = tree.steps.last()
    {
        let depth = count(last.depth + 1, MOVES);
        extent += &format!(", and is cut after {depth} of the opponent; --depth changes that");
    }
    extent
}

/// One numbered block per position, so that depth needs no indentation and repeats no copies.
fn write_steps(out: &mut impl Write, tree: &TreeReport) -> io::Result<()> {
    let lines = tree.steps.iter().zip(1usize..).flat_map(|(step, number)| {
        let replies = step.replies.iter().enumerate();
        replies.map(move |(index, reply)| reply_line((index == 0).then_some(number), reply))
    });
    aligned::write(out, &["Step", "If they play", "Answer", "Then"], lines)
}

fn reply_line(step: Option<usize>, reply: &Reply) -> Vec<String> {
    let then = match reply.next {
        Some(next) => format!("go to step {}", next + 1),
        None if reply.is_cut => "(cut)".into(),
        None => "the game is over".into(),
    };
    let answers = Vec::from_iter(reply.answer.iter().chain(&reply.further).cloned());
    let moves_again = answers.is_empty() && (reply.next.is_some() || reply.is_cut);
    let answer = if moves_again {
        "(they move again)".into()
    } else {
        answers.join(", then ")
    };
    let step = step.map(|number| number.to_string()).unwrap_or_default();
    vec![step, reply.opponent.clone(), answer, then]
}

fn write_chances(out: &mut impl Write, chances: &[Chance]) -> io::Result<()> {
    if chances.is_empty() {
        return Ok(());
    }
    if chances.iter().all(|chance| chance.mistakes.is_empty()) {
        return writeln!(out, "The opponent's next move cannot be one.");
    }
    if let [chance @ Chance { after: None, .. }] = chances {
        let names: Vec<_> = chance.mistakes.iter().map(|name| quoted(name)).collect();
        let (all, some) = (count(chance.choices, MOVES), number(names.len()));
        let names = names.join(", ");
        return writeln!(out, "Of the opponent's {all}, {some} would be: {names}.");
    }
    let lines = chances.iter().map(|chance| {
        vec![
            chance.after.clone().unwrap_or_default(),
            format!("{} of {}", chance.mistakes.len(), chance.choices),
            list(chance.mistakes.iter().cloned()),
        ]
    });
    writeln!(out)?;
    aligned::write(out, &["After", "Mistakes", "Which replies they are"], lines)
}
