//! Finding the row that names a table's columns.

use super::comments::is_comment;
use super::fields::{Fields, field_at, is_number};
use super::rows::{RowReader, Separator};
use crate::answer::Result;

/// A header stands among so many first rows. Those above it are a title and its notes.
const HEADER_ROWS: usize = 20;

/// How many columns are tried as one of numbers. Each try may read the whole table.
const NUMBER_COLUMNS: usize = 16;

/// How much a row's own words say that it is a header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    None,
    /// Enough for the first full row.
    Likely,
    /// Enough whatever stands above it.
    Certain,
}

/// The header's index in `sample`, the first rows. `rest` reads those that follow.
pub(super) fn find_header(
    sample: &[Fields],
    rest: &RowReader,
    evidence: impl Fn(&Fields) -> Evidence,
) -> Result<Option<usize>> {
    let stated = rest.text.header;
    if stated == Some(false) {
        return Ok(None);
    }
    if let Some(index) = named_header(sample, evidence) {
        return Ok(Some(index));
    }
    if stated == Some(true) {
        return Ok(first_full_row(sample));
    }
    header_above_numbers(sample, rest)
}

/// A header that begins with `#`, as in `#,source,target` or `# source,target`, and its line.
pub(super) fn commented_header<'a>(
    sample: &[Fields],
    rows: &RowReader<'a>,
    evidence: impl Fn(&Fields, &[Fields]) -> Evidence,
) -> Option<(&'a str, Fields<'a>)> {
    let first_row = sample.first()?;
    let is_ruled_out = rows.separator == Separator::Spaces
        || rows.has_tags
        || rows.text.header == Some(false)
        || evidence(first_row, sample) != Evidence::None;
    if is_ruled_out {
        return None;
    }
    let above = rows.text.body[rows.at..].split(['\n', '\r']).map(str::trim);
    let line = above
        .filter(|line| !line.is_empty())
        .take_while(|line| is_comment(line))
        .last()?;
    let names = rows.uncommented(line)?;
    let data_width = sample.iter().map(Vec::len).max()?;
    if width(&names) == 0 || names.len() < 2 || names.len() != data_width {
        return None;
    }
    // A lone `#` heads the rows' numbers.
    let heads_numbers = names[0].is_empty() && is_number(&first_row[0]);
    let is_header = heads_numbers || evidence(&names, sample) == Evidence::Certain;
    is_header.then_some((line, names))
}

/// How many fields hold anything.
fn width(row: &Fields) -> usize {
    row.iter().filter(|field| !field.is_empty()).count()
}

/// The first row that is as wide as most are.
fn first_full_row(sample: &[Fields]) -> Option<usize> {
    let mut widths: Vec<usize> = sample.iter().map(width).collect();
    widths.sort_unstable();
    let median = *widths.get(widths.len() / 2)?;
    sample.iter().position(|row| width(row) >= median)
}

/// A row whose words say that it is the header.
fn named_header(sample: &[Fields], evidence: impl Fn(&Fields) -> Evidence) -> Option<usize> {
    let mut top = sample.iter().take(HEADER_ROWS);
    if let Some(certain) = top.position(|row| evidence(row) == Evidence::Certain) {
        return Some(certain);
    }
    first_full_row(sample).filter(|&index| evidence(&sample[index]) == Evidence::Likely)
}

/// A row without numbers, right above a column that holds nothing else to the end of the table.
fn header_above_numbers(sample: &[Fields], rest: &RowReader) -> Result<Option<usize>> {
    let Some(last) = sample.last() else {
        return Ok(None);
    };
    // Headers are rare between spaces, so there it takes more rows to believe in one.
    let least_rows_below = match rest.separator {
        Separator::Spaces => 8,
        Separator::Byte(_) => 2,
    };
    for (column, field) in last.iter().enumerate().take(NUMBER_COLUMNS) {
        if is_number(field)
            && let Some(index) = sample.iter().rposition(|row| has_words(row, column))
            && index < HEADER_ROWS
            && sample.len() - (index + 1) >= least_rows_below
            && stands_apart(sample, index)
            && !any_has_words(rest.clone(), column)?
        {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Whether a row has something other than a number in a column.
fn has_words(row: &Fields, column: usize) -> bool {
    let field = field_at(row, column);
    !field.is_empty() && !is_number(field)
}

fn any_has_words(mut rows: RowReader, column: usize) -> Result<bool> {
    let mut fields = Fields::new();
    while rows.next(&mut fields)?.is_some() {
        if has_words(&fields, column) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a row names several columns, and neither it nor a row above is like the data below.
fn stands_apart(sample: &[Fields], index: usize) -> bool {
    let above = &sample[..index];
    let header = &sample[index];
    let below = &sample[index + 1..];
    let recurs = |field: &str| below.iter().flatten().any(|other| other == field);
    let is_data = |field: &str| is_number(field) || (!field.is_empty() && recurs(field));
    let has_data = |row: &Fields| row.iter().any(|field| is_data(field));
    let data_width = below.last().map_or(0, width);
    let is_title = |row: &Fields| width(row) != data_width || !has_data(row);
    width(header) >= 2 && !has_data(header) && above.iter().all(is_title)
}
