//! Where a matrix would stand in a table, and what speaks for there being one.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::input::decision::Clue;
use crate::input::table::Table;
use crate::input::table::fields::{column_key, field_at};
use crate::input::table::footer::{is_sum, value_of};
use crate::input::table::names::{end_columns, may_name_total};
use crate::input::table::separator::SAMPLE_ROWS;

/// A smaller square of numbers is a list of edges.
const LEAST_SIZE: usize = 3;

type Row<'t, 'a> = &'t [Cow<'a, str>];

pub(super) struct Frame<'t, 'a> {
    /// The first row of cells.
    pub top: usize,
    /// How many empty columns stand before the table.
    pub margin: usize,
    /// The first column of cells after those: 1 if the rows have labels.
    pub left: usize,
    pub size: usize,
    /// The labels of the columns.
    pub names: Option<Row<'t, 'a>>,
    /// The rows of cells that are in the sample.
    rows: Vec<Row<'t, 'a>>,
}

impl<'t, 'a> Frame<'t, 'a> {
    pub fn find(table: &'t Table<'a>) -> Self {
        let margin = margin(table);
        let all_rows = Vec::from_iter(table.sample.iter().map(|row| &row[margin..]));
        let mut rows = &all_rows[..];
        let mut header = table.header.as_ref().map(|names| &names[margin..]);
        while let (None, [first, below @ ..]) = (header, rows) {
            if !below.first().is_some_and(|next| is_title(first, next)) {
                if !is_header(first, below, table.is_whole) {
                    break;
                }
                header = Some(*first);
            }
            rows = below;
        }
        let widest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        // R leaves the corner out.
        let lacks_corner = header.is_some_and(|names| widest > names.len());
        let has_row_labels = lacks_corner
            || rows.iter().any(|row| is_text(&row[0]))
            || header.is_some_and(|names| has_corner(names, rows));
        let left = usize::from(has_row_labels);
        let names = header.map(|names| &names[if lacks_corner { 0 } else { left }..]);
        Self {
            top: table.sample.len() - rows.len(),
            margin,
            left,
            size: names.map_or(widest.saturating_sub(left), <[_]>::len),
            names,
            rows: rows.to_vec(),
        }
    }

    pub fn clue(&self, is_whole: bool) -> Clue {
        let has_labels = self.names.is_some() || self.left == 1;
        let has_both_labels = self.names.is_some() && self.left == 1;
        let named_rows = if has_both_labels {
            self.rows_named_as_columns()
        } else {
            0
        };
        // Such a table is no list of edges, so a stray cell or row in it must get its error.
        if named_rows >= LEAST_SIZE
            && 2 * named_rows > self.rows.len()
            && !is_mostly_text(self.cells())
        {
            return Clue::Stated;
        }
        if self.side() < 2 || self.cells().any(is_text) {
            return Clue::None;
        }
        if named_rows == self.rows.len() {
            return Clue::Stated;
        }
        let width = |row: Row| row.iter().filter(|cell| !cell.is_empty()).count();
        let is_full = has_labels || self.rows.iter().all(|row| width(row) >= LEAST_SIZE);
        let is_square = self.rows.len() == self.size || (!is_whole && self.size >= SAMPLE_ROWS / 2);
        let is_large = self.side() >= LEAST_SIZE;
        if !is_square
            && self
                .names
                .is_some_and(|names| end_columns(&names.into()).is_some())
        {
            return Clue::None;
        }
        // One of only 0 and 1 that is not square is no list of edges either, and gets its error.
        if self.cells().all(is_bit) && ((is_large && is_full) || (is_square && has_both_labels)) {
            return Clue::Stated;
        }
        // Two rows of two numbers are edges, unless they stand under the names of two vertices.
        if !is_square || (!is_large && (self.names.is_none() || self.left == 1)) {
            return Clue::None;
        }
        let has_no_loops = (0..self.side()).all(|at| is_edge(self.cell(at, at)) == Some(false));
        if has_no_loops && (self.is_symmetric() || self.size > LEAST_SIZE) {
            return Clue::Evident("it is a square with nothing on its diagonal");
        }
        let zeros = self.cells().filter(|cell| is_edge(cell) == Some(false));
        let is_sparse = zeros.count() > self.size;
        Clue::likely_if(is_large && (has_no_loops || is_sparse || self.size > 2 * LEAST_SIZE))
    }

    /// Of the largest square in the sample.
    fn side(&self) -> usize {
        self.size.min(self.rows.len())
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        field_at(self.rows[row], self.left + column)
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|row| &row[self.left..]);
        cells.map(|cell| &**cell)
    }

    fn is_symmetric(&self) -> bool {
        (0..self.side()).all(|a| (0..a).all(|b| self.cell(a, b) == self.cell(b, a)))
    }

    /// How many columns have a row of the same name.
    fn rows_named_as_columns(&self) -> usize {
        let names = HashSet::<_>::from_iter(self.names.unwrap_or_default());
        let labels = HashSet::from_iter(self.rows.iter().map(|row| &row[0]));
        names.intersection(&labels).count()
    }

    /// Whether the columns are the rows in order, spelled otherwise, as R writes "V1" for "1".
    pub fn has_respelled_names(&self) -> bool {
        let Some(names) = self.names.filter(|_| self.left == 1) else {
            return false;
        };
        let mut pairs = names.iter().zip(&self.rows);
        self.rows_named_as_columns() < self.side()
            && pairs.all(|(name, row)| column_key(name).ends_with(&column_key(&row[0])))
    }

    /// What this matrix has for "no edge" in place of 0: -1, or a cross all along its diagonal.
    pub fn own_blank(&self) -> Option<&str> {
        let diagonal = || (0..self.side()).map(|at| self.cell(at, at));
        let count = |mark: &str| self.cells().filter(|cell| *cell == mark).count();
        let zeros_on_diagonal = diagonal().filter(|cell| *cell == "0").count();
        let is_only_on_diagonal =
            |mark: &&str| diagonal().all(|cell| cell == *mark) && count(mark) == self.side();
        let blanks = self
            .cells()
            .filter(|cell| is_edge(cell) == Some(false))
            .count();
        let lacks_blanks = count("-1") > 0 && blanks == zeros_on_diagonal;
        ["x", "X"]
            .into_iter()
            .find(is_only_on_diagonal)
            .or(lacks_blanks.then_some("-1"))
    }

    /// Whether the last column has a total's name, and adds up the others.
    pub fn has_total_column(&self) -> bool {
        let name = self.names.and_then(<[_]>::last);
        let adds_up = |row: &Row| {
            let cells = row.iter().skip(self.left);
            let mut values = cells.map(|cell| value_of(cell).unwrap_or(0.0));
            let last = values.next_back().unwrap_or(0.0);
            is_sum(last, values.sum())
        };
        name.is_some_and(|name| may_name_total(name)) && self.rows.iter().all(adds_up)
    }
}

/// A table on a sheet need not begin in its first column.
fn margin(table: &Table) -> usize {
    let rows = || table.sample.iter().chain(&table.header);
    let is_blank_or_edge = |cell: &Cow<str>| cell.is_empty() || is_edge(cell) == Some(true);
    // Where only edges are marked, an empty column is a vertex that none leads to.
    if rows().flatten().all(is_blank_or_edge) {
        return 0;
    }
    let first_filled = rows().map(|row| row.iter().position(|cell| !cell.is_empty()));
    first_filled.min().flatten().unwrap_or(0)
}

/// Whether a cell stands for an edge, or `None` if it is nothing that a matrix has.
pub(super) fn is_edge(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" | "-" | "." | "NA" | "∞" | "×" | "no" | "No" | "false" | "False" | "FALSE"
        | "FALSCH" | "FAUX" | "ЛОЖЬ" => Some(false),
        "1" | "x" | "X" | "✓" | "○" | "yes" | "Yes" | "true" | "True" | "TRUE" | "WAHR"
        | "VRAI" | "ИСТИНА" => Some(true),
        _ => {
            let value: f64 = cell.replace(',', ".").parse().ok()?;
            Some(value != 0.0 && value.is_finite())
        }
    }
}

fn is_text(cell: &str) -> bool {
    is_edge(cell).is_none()
}

fn is_mostly_text<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (text, other): (Vec<_>, Vec<_>) = cells.partition(|cell| is_text(cell));
    !text.is_empty() && text.len() >= other.len()
}

fn has_text(cells: &[Cow<str>]) -> bool {
    cells.iter().any(|cell| is_text(cell))
}

/// Whether a cell is 0, 1, or a mark that stands for one of them.
fn is_bit(cell: &str) -> bool {
    let value = cell.parse::<f64>().ok();
    value.is_none_or(|value| value == 0.0 || value == 1.0)
}

/// A title or a count stands alone, or is a sentence above a header.
fn is_title(row: Row, next: Row) -> bool {
    let is_above_names = is_mostly_text(next[1..].iter().map(|cell| &**cell));
    (row.len() == 1 && next.len() > 1) || (has_text(row) && is_above_names)
}

fn is_header(row: Row, below: &[Row], is_whole: bool) -> bool {
    let has_empty_corner = row[0].is_empty() && below.iter().all(|other| !other[0].is_empty());
    let row_labels = below.iter().map(|other| &other[0]);
    let repeats_labels = is_text(&row[0]) && row[1..].iter().eq(row_labels);
    let counts_from = |first: u32| {
        (first..)
            .zip(row)
            .all(|(number, cell)| cell.parse() == Ok(number))
    };
    let is_numbered = counts_from(0)
        || (counts_from(1)
            && row.len() >= LEAST_SIZE
            && below
                .iter()
                .all(|other| other.iter().all(|cell| is_bit(cell))));
    let is_extra_row = is_numbered && (below.len() == row.len() || !is_whole);
    has_text(&row[1..]) || has_empty_corner || repeats_labels || is_extra_row
}

/// Whether a header's first cell stands above the rows' labels.
fn has_corner(header: Row, rows: &[Row]) -> bool {
    let first_label = rows.first().map(|row| &row[0]);
    let is_first_label_second = first_label.is_some() && first_label == header.get(1);
    header[0].is_empty() || (is_text(&header[0]) && is_first_label_second)
}
