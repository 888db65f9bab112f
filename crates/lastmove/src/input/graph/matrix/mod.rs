//! Adjacency matrices in a table. An edge leads from a cell's row to its column.
//!
//! Vertices without labels count from 0, as in numpy and networkx.

mod frame;

use std::collections::HashSet;

use frame::{Frame, is_edge};

use super::builder::{Builder, Label, Listing};
use super::mirrored::is_mirrored;
use crate::answer::{Result, count, quote};
use crate::input::decision::{Clue, Decision};
use crate::input::table::Table;
use crate::input::table::fields::Fields;

/// Whether a table is a matrix.
pub(super) fn decide(table: &mut Table) -> Result<bool> {
    let clue = Frame::find(table).clue(table.is_whole);
    Decision::about("the table")
        .or(false, Clue::Likely, "a list of edges", "input_format=csv")
        .or(true, clue, "an adjacency matrix", "input_format=matrix")
        .settle(table.text, None, &mut table.notices)
}

pub(super) fn read(table: &mut Table, graph: &mut Builder) -> Result<()> {
    let text = table.text;
    let frame = Frame::find(table);
    let (top, margin, left) = (frame.top, frame.margin, frame.left);
    let has_totals = frame.has_total_column();
    let size = frame.size - usize::from(has_totals);
    let has_names = frame.names.is_some();
    let names = frame.names.filter(|_| !frame.has_respelled_names());
    let names = names.unwrap_or_default().iter().take(size);
    let names = Vec::from_iter(names.map(|name| graph.label(name)));
    let blank = frame.own_blank().map(str::to_owned);
    if let Some(blank) = &blank {
        graph.notice(format!("read {} as no edge", quote(blank)));
    }
    for _ in 0..top {
        table.take_row()?;
    }
    if has_totals {
        graph.notice("left out the last column, since it adds up the others");
    }
    table.trim_footer()?;
    let mut fields = Fields::new();
    let mut row_labels = Vec::new();
    while let Some(at) = table.rows.next(&mut fields)? {
        if fields
            .drain(..margin.min(fields.len()))
            .any(|cell| !cell.is_empty())
        {
            return Err(text.error_at(at, "this row begins to the left of the matrix"));
        }
        let row = row_labels.len() as u32;
        row_labels.push(match left {
            1 => graph.label(&fields[0]),
            _ => names.get(row as usize).copied().unwrap_or(row),
        });
        // Only labels can show where empty cells at the end of a row have been.
        let mut cells = &fields[left..];
        if has_totals && cells.len() == size + 1 {
            cells = &cells[..size];
        }
        if cells.len() > size || (cells.len() < size && !has_names) {
            let found = count(cells.len(), "cell", "cells");
            let cause = format!("this row of the matrix has {found}, not {size}");
            return Err(text.error_at(at, cause));
        }
        for (cell, column) in cells.iter().zip(0..) {
            let not_number = || text.error_at(at, format!("{} is not a number", quote(cell)));
            if is_edge(cell).ok_or_else(not_number)? && blank.as_deref() != Some(cell) {
                graph.edges.push([row, column]);
                graph.describe_edge(|| vec![("weight".into(), cell.to_string())]);
            }
        }
    }
    let column_labels = if names.is_empty() {
        &row_labels
    } else {
        &names
    };
    check_square(&row_labels, column_labels, size).map_err(|cause| text.error(cause))?;
    for [from, to] in &mut graph.edges {
        *from = row_labels[*from as usize];
        *to = column_labels[*to as usize];
    }
    graph.lone = row_labels;
    state_symmetry(graph);
    Ok(())
}

/// For formats in which only a lack of symmetry shows that edges have a direction.
pub(super) fn state_symmetry(graph: &mut Builder) {
    graph.listing = Listing::Matrix;
    graph.directed = (!is_mirrored(&graph.edges)).then_some(true);
}

fn check_square(rows: &[Label], columns: &[Label], size: usize) -> Result<(), String> {
    if rows.len() != size {
        let rows = count(rows.len(), "row", "rows");
        let columns = count(size, "column", "columns");
        return Err(format!(
            "an adjacency matrix is square, and this one has {rows} and {columns}"
        ));
    }
    let labels = HashSet::<_>::from_iter(rows);
    if labels.len() < size || labels != HashSet::from_iter(columns) {
        return Err(
            "the rows and the columns of a matrix must have the same labels, once each".into(),
        );
    }
    Ok(())
}
