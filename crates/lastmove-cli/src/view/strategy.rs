//! Strategies as text, JSON and CSV.

use std::io::{self, Write};

use lastmove::{Chance, Group, Outcome, Plan, Reply, Step, Strategy};

use super::Scene;
use super::escape::{csv, json, terminal};
use super::sentences::{count, list, number, quoted, verdict};
use super::text::write_aligned;

pub fn write_text(out: &mut impl Write, strategy: &Strategy, scene: &Scene) -> io::Result<()> {
    let mut solution = strategy.solution.clone();
    solution.best = strategy.first.clone().or(solution.best);
    writeln!(out, "{}", verdict(&solution, scene).join("\n"))?;
    let (player, opponent) = (strategy.player, strategy.player.opponent());
    let then = if strategy.first.is_some() {
        "After that, when"
    } else {
        "When"
    };
    match &strategy.plan {
        Plan::Pairs(pairs) if !pairs.is_empty() => {
            writeln!(
                out,
                "{then} the {opponent} player moves to one of a pair, the {player} player moves to the other.\n"
            )?;
            write_aligned(out, || {
                pairs
                    .iter()
                    .map(|[a, b]| vec![a.clone(), "with".into(), b.clone()])
            })?;
        }
        Plan::Words { words, groups, .. } => {
            writeln!(
                out,
                "The {player} player's cheat sheet has {}: the game can end on no other.",
                count(words.len(), ["word", "words"])
            )?;
            write_groups(out, words, groups)?;
        }
        Plan::Tree {
            steps,
            size,
            is_measured,
            ..
        } if steps.first().is_some_and(|step| !step.replies.is_empty()) => {
            let at_least = if *is_measured { "" } else { "at least " };
            write!(
                out,
                "The {player} player's strategy has {at_least}{}",
                count(*size, ["position", "positions"])
            )?;
            if let Some(last) = steps.last().filter(|_| steps.len() < *size) {
                write!(
                    out,
                    ", and is cut after {} of the opponent; --depth changes that",
                    count(last.depth + 1, ["move", "moves"])
                )?;
            }
            writeln!(out, ".\n")?;
            write_steps(out, steps)?;
        }
        Plan::Tree { steps, .. } if steps.is_empty() && strategy.is_complete => {
            writeln!(
                out,
                "The {opponent} player has too many moves to list. `solve` with --after gives the answer to any of them."
            )?;
        }
        Plan::Chances(chances) => {
            writeln!(
                out,
                "The {player} player cannot force a win, and must hope for a mistake."
            )?;
            write_chances(out, chances)?;
        }
        _ => {}
    }
    if !strategy.is_complete && strategy.outcome != Outcome::Unknown {
        writeln!(
            out,
            "This is not the whole strategy: the time or the memory ran out."
        )?;
    }
    Ok(())
}

fn write_groups(out: &mut impl Write, words: &[String], groups: &[Group]) -> io::Result<()> {
    if groups.is_empty() {
        return writeln!(out, "\nSteer for {}.", terminal(&words.join(", ")));
    }
    let header = ["If they play", "Answer", "And steer for"]
        .map(String::from)
        .to_vec();
    let line = |group: &Group| {
        vec![
            group.opponent.clone(),
            group.answer.clone().unwrap_or("(game over)".into()),
            group.words.join(", "),
        ]
    };
    writeln!(out)?;
    write_aligned(out, || {
        [header.clone()].into_iter().chain(groups.iter().map(line))
    })
}

/// One numbered block per position, so that depth needs no indentation and repeats no copies.
fn write_steps(out: &mut impl Write, steps: &[Step]) -> io::Result<()> {
    let header = ["Step", "If they play", "Answer", "Then"]
        .map(String::from)
        .to_vec();
    let line = |step: usize, index: usize, reply: &Reply| {
        let then = match reply.next {
            Some(next) => format!("go to step {}", next + 1),
            None if reply.is_cut => "(cut)".into(),
            None => "the game is over".into(),
        };
        vec![
            if index == 0 {
                (step + 1).to_string()
            } else {
                String::new()
            },
            reply.opponent.clone(),
            reply.answer.clone().unwrap_or_default(),
            then,
        ]
    };
    write_aligned(out, || {
        [header.clone()]
            .into_iter()
            .chain(replies(steps).map(|(step, index, reply)| line(step, index, reply)))
    })
}

/// Each reply with the index of its step, and its place there.
fn replies(steps: &[Step]) -> impl Iterator<Item = (usize, usize, &Reply)> {
    steps.iter().enumerate().flat_map(|(at, step)| {
        step.replies
            .iter()
            .enumerate()
            .map(move |(index, reply)| (at, index, reply))
    })
}

fn write_chances(out: &mut impl Write, chances: &[Chance]) -> io::Result<()> {
    match chances {
        [] => Ok(()),
        _ if chances.iter().all(|chance| chance.mistakes.is_empty()) => {
            writeln!(out, "The opponent's next move cannot be one.")
        }
        [
            Chance {
                after: None,
                mistakes,
                choices,
                ..
            },
        ] => {
            let names: Vec<_> = mistakes.iter().map(|name| quoted(name)).collect();
            writeln!(
                out,
                "Of the opponent's {}, {} would be: {}.",
                count(*choices, ["move", "moves"]),
                number(mistakes.len()),
                names.join(", ")
            )
        }
        _ => {
            let header = ["After", "Mistakes", "Which replies they are"]
                .map(String::from)
                .to_vec();
            let line = |chance: &Chance| {
                vec![
                    chance.after.clone().unwrap_or_default(),
                    format!("{} of {}", chance.mistakes.len(), chance.choices),
                    list(chance.mistakes.clone()),
                ]
            };
            writeln!(out)?;
            write_aligned(out, || {
                [header.clone()].into_iter().chain(chances.iter().map(line))
            })
        }
    }
}

fn optional(text: &Option<String>) -> String {
    text.as_deref().map_or("null".into(), json)
}

fn array(texts: &[String]) -> String {
    format!(
        "[{}]",
        texts
            .iter()
            .map(|text| json(text))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn write_member(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    write!(out, ", \"{key}\": [")?;
    items.enumerate().try_for_each(|(index, item)| {
        write!(out, "{}\n  {item}", if index == 0 { "" } else { "," })
    })?;
    write!(out, "]")
}

/// Writes the members that follow the position's verdict.
pub fn write_json(out: &mut impl Write, strategy: &Strategy) -> io::Result<()> {
    let Strategy {
        player,
        outcome,
        first,
        is_complete,
        ..
    } = strategy;
    write!(
        out,
        ", \"player\": \"{player}\", \"player_outcome\": \"{outcome}\", \"first\": {}, \"complete\": {is_complete}",
        optional(first)
    )?;
    match &strategy.plan {
        Plan::Pairs(pairs) => write_member(out, "pairs", pairs.iter().map(|pair| array(pair))),
        Plan::Words { words, groups, .. } => {
            write!(out, ", \"words\": {}", array(words))?;
            let group = |group: &Group| {
                format!(
                    "{{\"move\": {}, \"reply\": {}, \"words\": {}}}",
                    json(&group.opponent),
                    optional(&group.answer),
                    array(&group.words)
                )
            };
            write_member(out, "groups", groups.iter().map(group))
        }
        Plan::Tree {
            steps,
            size,
            is_measured,
            ..
        } => {
            write!(out, ", \"size\": {size}, \"size_exact\": {is_measured}")?;
            let reply = |reply: &Reply| {
                let next = reply.next.map_or("null".into(), |next| next.to_string());
                format!(
                    "{{\"move\": {}, \"reply\": {}, \"next\": {next}, \"cut\": {}}}",
                    json(&reply.opponent),
                    optional(&reply.answer),
                    reply.is_cut
                )
            };
            let step = |step: &Step| {
                format!(
                    "{{\"position\": {}, \"replies\": [{}]}}",
                    json(&step.position),
                    step.replies
                        .iter()
                        .map(reply)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            };
            write_member(out, "tree", steps.iter().map(step))
        }
        Plan::Chances(chances) => {
            let chance = |chance: &Chance| {
                format!(
                    "{{\"after\": {}, \"mistakes\": {}, \"choices\": {}}}",
                    optional(&chance.after),
                    array(&chance.mistakes),
                    chance.choices
                )
            };
            write_member(out, "chances", chances.iter().map(chance))
        }
        _ => Ok(()),
    }
}

/// One table for every form. A row with no move of the opponent holds the first move.
pub fn write_csv(out: &mut impl Write, strategy: &Strategy) -> io::Result<()> {
    let mut row = |cells: &[&str]| {
        writeln!(
            out,
            "{}",
            cells
                .iter()
                .map(|cell| csv(cell))
                .collect::<Vec<_>>()
                .join(",")
        )
    };
    let text = |text: &Option<String>| text.clone().unwrap_or_default();
    if let Plan::Chances(chances) = &strategy.plan {
        row(&["after", "mistake"])?;
        return chances.iter().try_for_each(|chance| {
            chance
                .mistakes
                .iter()
                .try_for_each(|mistake| row(&[&text(&chance.after), mistake]))
        });
    }
    row(&["step", "move", "reply", "next", "word"])?;
    strategy
        .first
        .iter()
        .try_for_each(|first| row(&["", "", first, "", ""]))?;
    match &strategy.plan {
        Plan::Pairs(pairs) => pairs.iter().try_for_each(|[a, b]| {
            row(&["", a, b, "", ""]).and_then(|()| row(&["", b, a, "", ""]))
        }),
        Plan::Words { words, groups, .. } if groups.is_empty() => words
            .iter()
            .try_for_each(|word| row(&["", "", "", "", word])),
        Plan::Words { groups, .. } => groups.iter().try_for_each(|group| {
            group
                .words
                .iter()
                .try_for_each(|word| row(&["", &group.opponent, &text(&group.answer), "", word]))
        }),
        Plan::Tree { steps, .. } => replies(steps).try_for_each(|(step, _, reply)| {
            let next = reply
                .next
                .map_or(if reply.is_cut { "cut" } else { "" }.into(), |next| {
                    next.to_string()
                });
            row(&[
                &step.to_string(),
                &reply.opponent,
                &text(&reply.answer),
                &next,
                "",
            ])
        }),
        _ => Ok(()),
    }
}
