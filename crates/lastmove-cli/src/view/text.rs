//! Answers for a person: sentences, then an aligned table.

use std::io::{self, Write};

use lastmove::{Moves, Outcome, Row, Rows, Table};
use unicode_width::UnicodeWidthStr;

use super::escape::terminal;
use super::sentences::{capitalised, count, list, prize, quoted, tally, verdict};
use super::{Answer, Scene, extras_in};

/// One long label does not push every other row apart.
const WIDEST_COLUMN: usize = 40;

pub fn write(out: &mut impl Write, answer: &Answer, scene: &Scene) -> io::Result<()> {
    match answer {
        Answer::Solution(solution) => writeln!(out, "{}", verdict(solution, scene).join("\n")),
        Answer::Moves(moves) => write_moves(out, moves, scene),
        Answer::Table(table) => write_table(out, table, scene),
        Answer::Strategy(strategy) => super::strategy::write_text(out, strategy, scene),
    }
}

fn write_moves(out: &mut impl Write, moves: &Moves, scene: &Scene) -> io::Result<()> {
    writeln!(out, "{}", verdict(&moves.solution, scene).join("\n"))?;
    let rows = &moves.rows;
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "Of {}, {}.", count(rows.len(), ["move", "moves"]), tally(rows))?;
    let killers = rows.iter().filter(|row| row.is_killer).count();
    if killers > 0 {
        writeln!(out, "{} no reply at all.", count(killers, ["killer word leaves", "killer words leave"]))?;
    }
    if scene.summary {
        return Ok(());
    }
    if rows.count(Outcome::Win) > 1 {
        writeln!(
            out,
            "The winning moves are {}.",
            list(rows.names(Outcome::Win).map(|name| quoted(&name)).collect())
        )?;
    }
    write_rows(out, rows, ["Move", "Who makes it"])
}

fn write_table(out: &mut impl Write, table: &Table, scene: &Scene) -> io::Result<()> {
    let (rows, noun) = (&table.rows, scene.wording.row);
    let stake = if scene.rounds == 1 { String::new() } else { format!(" in{}", prize(scene)) };
    writeln!(out, "Of {}, {} for the player about to move{stake}.", count(rows.len(), noun), tally(rows))?;
    if let Some(core) = table.core {
        let [winning, losing, open] = [
            (core.winning_keys, ["wins", "win"]),
            (core.losing_keys, ["loses", "lose"]),
            (core.open_keys, ["needs", "need"]),
        ]
        .map(|(keys, verbs)| count(keys, verbs));
        let (words, keys) = (count(core.words, ["word", "words"]), count(core.keys, noun));
        writeln!(
            out,
            "Without search, {winning} and {losing}; {open} it. The reductions leave a core of {words} on {keys}."
        )?;
    }
    if !table.is_complete {
        writeln!(out, "There are more {}: the time or the memory ran out before all were found.", noun[1])?;
    }
    if scene.summary { Ok(()) } else { write_rows(out, rows, [&capitalised(noun[0]), "Player to move"]) }
}

fn write_rows(out: &mut impl Write, rows: &Rows, titles: [&str; 2]) -> io::Result<()> {
    let extras = extras_in(rows);
    let header = titles.into_iter().chain(extras.iter().map(|extra| extra.title)).map(String::from).collect();
    let cells = |row: Row| {
        let result = match row.outcome {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            Outcome::Draw => "draws",
            Outcome::Unknown => "unknown",
        };
        let more: Vec<_> = extras.iter().map(|extra| (extra.value)(&row).unwrap_or_default()).collect();
        let name = if row.name.is_empty() { "(empty)".into() } else { row.name };
        [name, result.into()].into_iter().chain(more).collect()
    };
    writeln!(out)?;
    write_aligned(out, || std::iter::once(Vec::clone(&header)).chain(rows.iter().map(cells)))
}

/// Writes lines of cells in columns. `lines` is called twice, so that none need be kept.
pub fn write_aligned<I: Iterator<Item = Vec<String>>>(
    out: &mut impl Write,
    lines: impl Fn() -> I,
) -> io::Result<()> {
    let mut widths = Vec::new();
    for cells in lines() {
        widths.resize(widths.len().max(cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(&cells) {
            *width = terminal(cell).width().min(WIDEST_COLUMN).max(*width);
        }
    }
    let mut line = String::new();
    for cells in lines() {
        line.clear();
        for (width, cell) in widths.iter().zip(&cells) {
            let cell = terminal(cell);
            line.push_str(&cell);
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + 2));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
