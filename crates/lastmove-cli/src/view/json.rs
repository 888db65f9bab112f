//! Answers as one JSON object. Rows are streamed, one a line.

use std::io::{self, Write};

use lastmove::{RoundGoal, Rows, Solution};

use super::escape::json as string;
use super::{Answer, OUTCOMES};

pub fn write(out: &mut impl Write, answer: &Answer, summary: bool) -> io::Result<()> {
    write!(out, "{{")?;
    match answer {
        Answer::Solution(solution) => write_solution(out, solution)?,
        Answer::Moves(moves) => {
            write_solution(out, &moves.solution)?;
            write!(out, ", \"complete\": {}", moves.lists_all)?;
            write_rows(out, &moves.rows, ["moves", "move"], summary)?;
        }
        Answer::Strategy(strategy) => {
            write_solution(out, &strategy.solution)?;
            super::strategy::write_json(out, strategy)?;
        }
        Answer::Table(table) => {
            write!(
                out,
                "\"method\": {}, \"complete\": {}",
                string(table.method),
                table.is_complete
            )?;
            if let Some(period) = table.period {
                write!(
                    out,
                    ", \"period\": {{\"preperiod\": {}, \"period\": {}}}",
                    period.preperiod, period.period
                )?;
            }
            if let Some(core) = table.core {
                let settled = format!(
                    "\"winning_keys\": {}, \"losing_keys\": {}, \"open_keys\": {}",
                    core.winning_keys, core.losing_keys, core.open_keys
                );
                write!(
                    out,
                    ", \"core\": {{{settled}, \"keys\": {}, \"words\": {}}}",
                    core.keys, core.words
                )?;
            }
            write_rows(out, &table.rows, ["rows", "position"], summary)?;
        }
    }
    writeln!(out, "}}")
}

fn write_solution(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let best = solution.best.as_deref().map_or("null".into(), string);
    write!(
        out,
        "\"outcome\": \"{}\", \"best\": {best}, \"method\": {}",
        solution.outcome,
        string(solution.method)
    )?;
    write_figures(out, solution.grundy, solution.plies)?;
    match solution.round {
        Some(RoundGoal::Win) => write!(out, ", \"round\": \"win\""),
        Some(RoundGoal::Throw) => write!(out, ", \"round\": \"throw\""),
        Some(_) => write!(out, ", \"round\": \"either\""),
        None => Ok(()),
    }
}

fn write_figures(out: &mut impl Write, grundy: Option<u64>, plies: Option<u64>) -> io::Result<()> {
    grundy
        .iter()
        .try_for_each(|grundy| write!(out, ", \"grundy\": {grundy}"))?;
    plies
        .iter()
        .try_for_each(|plies| write!(out, ", \"plies\": {plies}"))
}

fn write_rows(
    out: &mut impl Write,
    rows: &Rows,
    [list, key]: [&str; 2],
    summary: bool,
) -> io::Result<()> {
    let counts = OUTCOMES.map(|outcome| format!("\"{outcome}\": {}", rows.count(outcome)));
    write!(out, ", \"counts\": {{{}}}", counts.join(", "))?;
    if summary {
        return Ok(());
    }
    write!(out, ", \"{list}\": [")?;
    for (index, row) in rows.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(
            out,
            "{comma}\n  {{\"{key}\": {}, \"outcome\": \"{}\"",
            string(&row.name),
            row.outcome
        )?;
        write_figures(out, row.grundy, row.plies)?;
        row.example
            .iter()
            .try_for_each(|example| write!(out, ", \"example\": {}", string(example)))?;
        for (key, _) in [
            ("killer", row.is_killer),
            ("needs_search", row.needs_search),
        ]
        .into_iter()
        .filter(|&(_, is_set)| is_set)
        {
            write!(out, ", \"{key}\": true")?;
        }
        write!(out, "}}")?;
    }
    write!(out, "{}]", if rows.is_empty() { "" } else { "\n" })
}
