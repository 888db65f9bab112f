//! Answers as CSV with a header row.

use std::io::{self, Write};

use lastmove::{Rows, Solution};

use super::escape::csv as field;
use super::{Answer, OUTCOMES, extras_in};

pub fn write(out: &mut impl Write, answer: &Answer, summary: bool) -> io::Result<()> {
    match answer {
        Answer::Solution(solution) => write_solution(out, solution),
        Answer::Moves(moves) => write_rows(out, &moves.rows, "move", summary),
        Answer::Table(table) => write_rows(out, &table.rows, "position", summary),
        Answer::Strategy(strategy) => super::strategy::write_csv(out, strategy),
    }
}

fn write_solution(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let mut header = "outcome,best,method".to_owned();
    let mut row = format!(
        "{},{},{}",
        solution.outcome,
        field(solution.best.as_deref().unwrap_or_default()),
        solution.method
    );
    for (key, value) in [("grundy", solution.grundy), ("plies", solution.plies)] {
        if let Some(value) = value {
            header += &format!(",{key}");
            row += &format!(",{value}");
        }
    }
    writeln!(out, "{header}\n{row}")
}

fn write_rows(out: &mut impl Write, rows: &Rows, key: &str, summary: bool) -> io::Result<()> {
    if summary {
        let counts = OUTCOMES.map(|outcome| rows.count(outcome).to_string());
        return writeln!(
            out,
            "{}\n{}",
            OUTCOMES.map(|outcome| outcome.as_str()).join(","),
            counts.join(",")
        );
    }
    let extras = extras_in(rows);
    writeln!(
        out,
        "{key},outcome{}",
        extras
            .iter()
            .map(|extra| format!(",{}", extra.key))
            .collect::<String>()
    )?;
    for row in rows.iter() {
        write!(out, "{},{}", field(&row.name), row.outcome)?;
        extras.iter().try_for_each(|extra| {
            write!(out, ",{}", field(&(extra.value)(&row).unwrap_or_default()))
        })?;
        writeln!(out)?;
    }
    Ok(())
}
