//! Answers for a person: sentences, then an aligned table.

use std::io::{self, Write};

use lastmove::{Moves, Outcome, Row, Rows, Table};
use unicode_width::UnicodeWidthStr;

use super::escape::terminal;
use super::grid::{Cell, Grid};
use super::sentences::{
    SOME_MOVES, capitalised, count, list, number, prize, quoted, tally, verdict,
};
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
    if !moves.lists_all && moves.solution.outcome != Outcome::Unknown {
        writeln!(out, "{SOME_MOVES}")?;
    }
    if rows.is_empty() {
        return Ok(());
    }
    if moves.lists_all {
        writeln!(
            out,
            "Of {}, {}.",
            count(rows.len(), ["move", "moves"]),
            tally(rows)
        )?;
    }
    let killers = rows.iter().filter(|row| row.is_killer).count();
    if killers > 0 {
        writeln!(
            out,
            "{} no reply at all.",
            count(killers, ["killer word leaves", "killer words leave"])
        )?;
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
    let stake = if scene.rounds == 1 {
        String::new()
    } else {
        format!(" in{}", prize(scene.rounds))
    };
    writeln!(
        out,
        "Of {}, {} for the player about to move{stake}.",
        count(rows.len(), noun),
        tally(rows)
    )?;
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
    if let Some(period) = table.period {
        writeln!(
            out,
            "From a heap of {} on, the values repeat every {} for ever.",
            number(period.preperiod),
            number(period.period)
        )?;
    }
    if !table.is_complete {
        writeln!(
            out,
            "This is not all: the time or the memory ran out first."
        )?;
    }
    if let Some(grid) = (!scene.summary && scene.wording.has_numeric_positions())
        .then(|| Grid::of(rows))
        .flatten()
    {
        return write_grid(out, &grid, table);
    }
    if scene.summary {
        Ok(())
    } else {
        write_rows(out, rows, [&capitalised(noun[0]), "Player to move"])
    }
}

/// Lays positions out so that a pattern shows: in rows as long as the period, or by their two numbers.
fn write_grid(out: &mut impl Write, grid: &Grid, table: &Table) -> io::Result<()> {
    let legend = if grid.has_values {
        "Grundy values; 0 loses for the player to move."
    } else {
        "For the player to move: W wins, L loses, D draws, ? is unknown."
    };
    let by_period = table
        .period
        .map(|period| period.period as i64)
        .filter(|period| (4..=36).contains(period));
    let grid = if grid.is_row {
        grid.wrapped(by_period.unwrap_or(20))
    } else {
        grid.clone()
    };
    writeln!(
        out,
        "{legend} {}\n",
        if grid.is_row {
            "A position is its row plus its column."
        } else {
            "A position is its row, then its column."
        }
    )?;
    let (labels, width) = (
        grid.rows()
            .map(|row| row.to_string().len())
            .max()
            .unwrap_or(0),
        grid.columns().map(|column| column.to_string().len()),
    );
    let width = width
        .chain(grid.cells.values().map(|cell| cell.mark().len()))
        .max()
        .unwrap_or(0)
        + 1;
    writeln!(
        out,
        "{:labels$} |{}",
        "",
        grid.columns()
            .map(|column| format!("{column:>width$}"))
            .collect::<String>()
    )?;
    writeln!(
        out,
        "{}-+{}",
        "-".repeat(labels),
        "-".repeat(width * grid.columns().count())
    )?;
    grid.rows().try_for_each(|row| {
        let cells: String = grid
            .columns()
            .map(|column| {
                format!(
                    "{:>width$}",
                    grid.cells
                        .get(&[row, column])
                        .map(Cell::mark)
                        .unwrap_or_default()
                )
            })
            .collect();
        writeln!(out, "{row:>labels$} |{}", cells.trim_end())
    })
}

fn write_rows(out: &mut impl Write, rows: &Rows, titles: [&str; 2]) -> io::Result<()> {
    let extras = extras_in(rows);
    let header = titles
        .into_iter()
        .chain(extras.iter().map(|extra| extra.title))
        .map(String::from)
        .collect();
    let cells = |row: Row| {
        let result = match row.outcome {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            Outcome::Draw => "draws",
            Outcome::Unknown => "unknown",
        };
        let more: Vec<_> = extras
            .iter()
            .map(|extra| (extra.value)(&row).unwrap_or_default())
            .collect();
        let name = if row.name.is_empty() {
            "(empty)".into()
        } else {
            row.name
        };
        [name, result.into()].into_iter().chain(more).collect()
    };
    writeln!(out)?;
    write_aligned(out, || {
        std::iter::once(Vec::clone(&header)).chain(rows.iter().map(cells))
    })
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
            line.extend(std::iter::repeat_n(
                ' ',
                width.saturating_sub(cell.width()) + 2,
            ));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
