//! Which columns are the ends of an edge, unless each row is a vertex and its neighbours.

use super::ranking::{Rival, ragged_row, rank};
use crate::answer::{Error, Result, with_options};
use crate::input::decision::{Clue, Decision};
use crate::input::graph::format::{Asked, GraphFormat};
use crate::input::table::Table;
use crate::input::table::fields::{Fields, is_number};
use crate::input::table::names::{end_columns, is_detail_name};
use crate::message;

#[derive(Debug, Clone, Copy)]
pub(super) enum Layout {
    /// A row with more than `widest` fields would put that in doubt.
    Ends {
        ends: [usize; 2],
        widest: usize,
    },
    Neighbours,
}

fn sure(ends: [usize; 2]) -> Layout {
    let widest = usize::MAX;
    Layout::Ends { ends, widest }
}

/// `is_list` if the file has shown that each row is one edge.
pub(super) fn decide(table: &mut Table, asked: Asked, is_list: bool) -> Result<Layout> {
    if let Some([from, to]) = asked.columns {
        return Ok(sure([table.find_column(from)?, table.find_column(to)?]));
    }
    if let Some(ends) = table.header.as_ref().and_then(end_columns) {
        return named_ends(table, ends);
    }
    // What networkx writes in braces may take several fields.
    for row in &mut table.sample {
        let braces = row.iter().skip(2).position(|field| field.starts_with('{'));
        row.truncate(braces.map_or(row.len(), |further| 2 + further));
    }
    let columns = possible_ends(table)?;
    let first = columns.first().copied().unwrap_or(0);
    let first_two = [first, columns.get(1).copied().unwrap_or(first + 1)];
    let has_header = table.header.is_some();
    let is_stated = match asked.format {
        Some(GraphFormat::Edges) => ragged_row(table).is_none(),
        None if table.text.hints.has_edge_values => true,
        format => is_list || format == Some(GraphFormat::Csv),
    };
    if is_stated && !has_header {
        return Ok(sure(first_two));
    }
    let (ends, rival) = match columns.len() {
        0..=2 => (first_two, None),
        _ => rank(table, &columns),
    };
    let widest = match has_header {
        true => usize::MAX,
        false => table.sample.iter().map(Vec::len).fold(2, usize::max),
    };
    let as_ends = |decision, ends| or_ends(decision, table, ends, widest);
    let mut decision = as_ends(Decision::about("the rows"), ends);
    let mut at = None;
    match rival {
        Some(Rival::Ends(others)) => decision = others.into_iter().fold(decision, as_ends),
        Some(Rival::Neighbours(clue)) => {
            at = ragged_row(table).map(|row| table.starts[row]);
            decision = or_neighbours(decision, clue);
        }
        None => {}
    }
    decision.settle(table.text, at, &mut table.notices)
}

/// An arc leads from its tail to its head, but a knowledge graph's triple from its head to its tail.
fn named_ends(table: &mut Table, [from, to]: [usize; 2]) -> Result<Layout> {
    if from < to || table.column_named(&["head"]) != Some(to) {
        return Ok(sure([from, to]));
    }
    let decision = or_ends(Decision::about("the rows"), table, [to, from], usize::MAX);
    or_ends(decision, table, [from, to], usize::MAX).settle(table.text, None, &mut table.notices)
}

fn or_ends(
    decision: Decision<Layout>,
    table: &Table,
    ends: [usize; 2],
    widest: usize,
) -> Decision<Layout> {
    let [from, to] = ends.map(|column| table.column_choice(column));
    let description = format!("edges from column {from} to {to}");
    let choice = format!("columns={from},{to}");
    decision.or(
        Layout::Ends { ends, widest },
        Clue::Likely,
        &description,
        &choice,
    )
}

fn or_neighbours(decision: Decision<Layout>, clue: Clue) -> Decision<Layout> {
    let description = "a vertex and its neighbours each";
    decision.or(
        Layout::Neighbours,
        clue,
        description,
        "input_format=adjacency",
    )
}

/// The refusal of a row past the sample that is wider than all in it, unless that is a weight.
pub(super) fn check_wide_row(table: &Table, at: usize, row: &Fields, widest: usize) -> Result<()> {
    let is_weight = |field: &str| is_number(field) || field.starts_with('{');
    if row[2..=widest].iter().any(|field| field.starts_with('{')) || is_weight(&row[widest]) {
        return Ok(());
    }
    let subject = "this row, which has more fields than those above,";
    let as_edge = "an edge from column 1 to 2";
    let decision = Decision::about(subject).or(sure([0, 1]), Clue::Likely, as_edge, "columns=1,2");
    let decision = or_neighbours(decision, Clue::Likely);
    let settled = decision.settle(table.text, Some(at), &mut Vec::new());
    settled.map(drop)
}

/// The columns that hold anything, less the rows' numbers and those named as weights or notes are.
fn possible_ends(table: &Table) -> Result<Vec<usize>> {
    let mut columns = table.filled_columns();
    let is_detail = |column: usize| match table.column_name(column) {
        Some("" | "#" | "Unnamed: 0") => table.column(column).is_numeric(),
        Some(name) => is_detail_name(name),
        None => false,
    };
    let numbers_rows = |&column: &usize| table.column_name(column) == Some("");
    if columns.len() == 2 && numbers_rows(&columns[0]) && !is_detail(columns[1]) {
        return Ok(columns);
    }
    let filled = columns.len();
    columns.retain(|&column| !is_detail(column));
    if columns.len() < filled.min(2) {
        return Err(no_targets(table));
    }
    Ok(columns)
}

fn no_targets(table: &Table) -> Error {
    let names = table.first_row_in_quotes();
    table.text.error(message!(
        "there is no column of targets among {names}; ",
        with_options("[columns] names the two that edges lead from and to")
    ))
}
