//! The clues that a table's last row is a total or a note.

use super::body::{Content, Rows, Table};
use super::column::Column;
use super::comments::{is_comment, is_rule};
use super::fields::{Fields, field_at, is_number, width};
use super::names::{is_total_name, may_name_total};
use super::rows::Separator;
use crate::answer::Result;
use crate::input::decision::Clue;

/// A total may differ from the sum by this part of it, as its numbers are rounded.
const ROUNDING: f64 = 1e-6;

const ADDS_UP: Clue = Clue::Evident("it adds up the rows above");

/// The last row and its offset, unless it is the only one.
pub(super) fn last_row<'a>(table: &Table<'a>) -> Option<(usize, Fields<'a>)> {
    let Rows::Text(rows) = &table.rows else {
        return None;
    };
    let second_row = *table.starts.get(1)?;
    let lines = table.text.body[second_row..rows.end].rsplit(['\n', '\r']);
    let mut lines = lines.filter(|line| !is_comment(line.trim()) && !is_rule(line));
    lines.find_map(|line| {
        // The end of a quoted cell of several lines is no row, and no footer either.
        let row = rows.fields_of(line).unwrap_or_else(|| vec![line.into()]);
        (width(&row) > 0).then(|| (table.text.offset_of(line), row))
    })
}

pub(super) fn clue(table: &Table, at: usize, row: &Fields) -> Result<Clue> {
    let above = &table.sample[..table.starts.partition_point(|&start| start < at)];
    let is_text = |cell: &str| !is_number(cell) && cell.contains(char::is_alphabetic);
    let usual_width = above.last().map_or(0, width);
    let is_narrow = width(row) < usual_width;
    // Such a row is no edge, and no word either, whatever it is called.
    let has_gap = is_narrow && row.len() > width(row);
    let has_no_word = table.content == Content::Edges || !row.iter().any(|cell| is_text(cell));
    if has_gap && has_no_word && adds_up(table, at, row)? {
        return Ok(ADDS_UP);
    }
    let Some(column) = row.iter().position(|cell| is_text(cell)) else {
        return Ok(Clue::None);
    };
    // What networkx writes in braces is an edge's data.
    if row.iter().skip(2).any(|cell| cell.starts_with('{')) {
        return Ok(Clue::None);
    }
    let texts = row.iter().filter(|cell| is_text(cell));
    let mut label = Vec::from_iter(texts.map(|cell| &**cell)).join(" ");
    let is_spaced = table.separator() == Some(Separator::Spaces);
    if (is_narrow || is_spaced) && is_note(&label) {
        return Ok(Clue::Evident("it is worded like a note"));
    }
    if is_spaced && row.len() == 2 && column == 1 {
        label = row.join(" ");
    }
    let is_vertex = || above.iter().flatten().any(|cell| *cell == row[column]);
    if !may_name_total(&label) || (table.content == Content::Edges && is_vertex()) {
        return Ok(Clue::None);
    }
    if adds_up(table, at, row)? {
        return Ok(ADDS_UP);
    }
    let mut is_greatest = false;
    let mut is_misplaced = label.contains(char::is_numeric) || label.contains(':');
    for (column, cell) in row.iter().enumerate() {
        let Some(value) = value_of(cell) else {
            continue;
        };
        let (_, greatest) = sum_and_greatest(table, at, column)?;
        is_greatest |= value >= greatest;
        is_misplaced |= !Column::of(above, column).is_numeric();
    }
    if !is_total_name(&label) {
        return Ok(Clue::None);
    }
    // In a list of "pear 80", every row has a number in its label.
    let has_digit = |cell: &str| cell.contains(char::is_numeric);
    let all_have_numbers = usual_width == 1 && Column::of_all(above).most(has_digit);
    let may_be_total = is_greatest || all_have_numbers;
    let is_unlike = Column(vec![&row[column]]).is_unlike(&Column::of(above, column));
    let stands_out =
        is_narrow || (is_misplaced && !all_have_numbers) || (is_unlike && may_be_total);
    Ok(match stands_out {
        true => Clue::Evident("it is called a total, and looks unlike the rows above"),
        false => Clue::likely_if(may_be_total),
    })
}

/// Whether a number of the row is the sum of several above it.
fn adds_up(table: &Table, at: usize, row: &Fields) -> Result<bool> {
    for (column, cell) in row.iter().enumerate() {
        if let Some(value) = value_of(cell) {
            let (sum, greatest) = sum_and_greatest(table, at, column)?;
            if is_sum(value, sum) && value > greatest && greatest > f64::MIN {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether a label is like "Source: a survey".
fn is_note(label: &str) -> bool {
    label.contains(": ") || label.starts_with(['*', '©'])
}

pub(crate) fn is_sum(total: f64, sum: f64) -> bool {
    (total - sum).abs() <= ROUNDING * sum.abs()
}

/// Marks between thousands are dropped, where they cannot be a decimal point.
pub(crate) fn value_of(cell: &str) -> Option<f64> {
    let mut digits = cell.replace([' ', '\u{a0}', '%'], "");
    if digits.split(',').skip(1).all(|group| group.len() >= 3) {
        digits.retain(|c| c != ',');
    }
    is_number(cell).then(|| digits.replace(',', ".").parse().ok())?
}

/// Of the numbers in a column, in all rows before an offset.
fn sum_and_greatest(table: &Table, before: usize, column: usize) -> Result<(f64, f64)> {
    let (mut sum, mut greatest) = (0.0, f64::MIN);
    let mut rows = table.rows.clone();
    let mut fields = Fields::new();
    while rows.next(&mut fields)?.is_some_and(|at| at < before) {
        if let Some(value) = value_of(field_at(&fields, column)) {
            sum += value;
            greatest = value.max(greatest);
        }
    }
    Ok((sum, greatest))
}
