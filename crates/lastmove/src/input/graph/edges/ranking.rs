//! The likeliest ends among three or more columns that have no telling names.

use std::collections::HashSet;

use crate::input::decision::Clue;
use crate::input::graph::numbers::plain_number;
use crate::input::table::Table;
use crate::input::table::column::{Column, MANY_ROWS};
use crate::input::table::fields::{Fields, is_number};
use crate::input::table::rows::Separator;

/// Another way to read the rows.
pub(super) enum Rival {
    Ends(Vec<[usize; 2]>),
    Neighbours(Clue),
}

/// The ends, and what else the rows could be.
pub(super) fn rank(table: &Table, columns: &[usize]) -> ([usize; 2], Option<Rival>) {
    let is_numeric = |column: &usize| table.column(*column).is_numeric();
    let (numbers, texts): (Vec<_>, Vec<_>) = columns.iter().copied().partition(is_numeric);
    // In most graphs, some vertex stands at both ends.
    let are_joined = |&[a, b]: &[usize; 2]| table.column(a).overlaps(&table.column(b));
    let are_alike = |&[a, b]: &[usize; 2]| !table.column(a).is_unlike(&table.column(b));

    let first_two = [columns[0], columns[1]];
    let joined_texts = pairs(&texts).find(are_joined);
    if numbers.starts_with(&first_two) && (are_joined(&first_two) || joined_texts.is_none()) {
        return rank_numbers(table, &numbers);
    }
    let ends = joined_texts
        .or(Some(first_two).filter(are_joined))
        .or_else(|| pairs(&texts).find(are_alike))
        .or_else(|| pairs(&texts).next());
    match ends {
        Some(ends) => (ends, rival_text(table, ends, &texts, are_joined(&ends))),
        // Names beside numbers: the edges' own names, or one of their ends.
        None => {
            let joined = pairs(&numbers).find(are_joined);
            (first_two, joined.map(|other| Rival::Ends(vec![other])))
        }
    }
}

fn pairs(columns: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let firsts = columns.iter().enumerate();
    firsts.flat_map(|(index, &a)| columns[index + 1..].iter().map(move |&b| [a, b]))
}

/// A further column of text that could hold vertices too.
fn rival_text(table: &Table, ends: [usize; 2], texts: &[usize], are_joined: bool) -> Option<Rival> {
    let labels = Column(ends.map(|end| table.column(end).0).concat());
    let has_header = table.header.is_some();
    // Between spaces, a further field in some rows only may be a part of a label.
    let may_be_split = table.separator() == Some(Separator::Spaces) && ragged_row(table).is_some();
    let is_attribute = |column: usize| {
        let cells = table.column(column);
        let is_kind = cells.is_category() && (are_joined || cells.len() >= MANY_ROWS);
        let stands_apart = cells.is_unlike(&labels) || is_kind || (has_header && are_joined);
        stands_apart && !cells.overlaps(&labels) && !may_be_split
    };
    let mut further = texts.iter().filter(|column| !ends.contains(column));
    let other = *further.find(|&&column| !is_attribute(column))?;
    Some(match has_header {
        true => Rival::Ends(ends.map(|end| [end.min(other), end.max(other)]).to_vec()),
        false => Rival::Neighbours(Clue::Likely),
    })
}

/// Where the ends are numbers, further numbers are weights unless they look like neighbours.
fn rank_numbers(table: &Table, columns: &[usize]) -> ([usize; 2], Option<Rival>) {
    let is_fraction = |cell: &str| cell.parse::<f64>().is_ok_and(|value| value.fract() != 0.0);
    let mut whole = columns.to_vec();
    whole.retain(|&column| !table.column(column).0.into_iter().any(is_fraction));
    match whole[..] {
        [a, b, c, ..] if table.header.is_some() => {
            let numbers_rows =
                table.column(a).is_serial() && table.column(b).overlaps(&table.column(c));
            ([a, b], numbers_rows.then(|| Rival::Ends(vec![[b, c]])))
        }
        [a, b, ..] => ([a, b], Some(Rival::Neighbours(neighbours_clue(table)))),
        _ => ([columns[0], columns[1]], None),
    }
}

/// An adjacency list has one row for each vertex, and no label twice in a row.
fn neighbours_clue(table: &Table) -> Clue {
    let numbers_of = |row: &Fields| row.iter().map(|field| plain_number(field)).collect();
    let rows: Option<Vec<Vec<u32>>> = table.sample.iter().map(numbers_of).collect();
    let Some(rows) = rows.filter(|rows| table.column(0).distinct() == rows.len()) else {
        return Clue::None;
    };
    let widths = HashSet::<_>::from_iter(rows.iter().map(Vec::len));
    if widths.len() > 2 {
        return Clue::Evident("they are of many lengths");
    }
    let has_repeats = |row: &Vec<u32>| HashSet::<_>::from_iter(row).len() < row.len();
    let may_be_labels = share_one_range(table, &rows)
        && !rows.iter().any(has_repeats)
        && !table.column(2).is_category();
    Clue::likely_if(may_be_labels || ragged_row(table).is_some())
}

/// Whether the numbers of all columns could be the vertices of one graph.
fn share_one_range(table: &Table, rows: &[Vec<u32>]) -> bool {
    if table.is_whole {
        let mut numbers = rows.concat();
        numbers.sort_unstable();
        return numbers.windows(2).all(|pair| pair[1] - pair[0] <= 1);
    }
    let [second, third] = [1, 2].map(|column| {
        let numbers = rows.iter().filter_map(|row| row.get(column));
        numbers.copied().max().unwrap_or(0)
    });
    table.column(0).is_serial() && second.abs_diff(third) <= second / 4
}

/// The first row that is wider than another, and has a further field that could be a label.
pub(super) fn ragged_row(table: &Table) -> Option<usize> {
    let widths = table.sample.iter().map(Vec::len);
    let narrowest = widths.filter(|&width| width > 1).min()?;
    let is_label = |row: &Fields| !is_number(&row[narrowest]) || plain_number(&row[1]).is_some();
    let mut rows = table.sample.iter();
    rows.position(|row| row.len() > narrowest && is_label(row))
}
