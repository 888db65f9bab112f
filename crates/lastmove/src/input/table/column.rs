//! What the cells of a column have in common.

use std::collections::HashSet;

use super::fields::{Fields, field_at, is_number};

/// So many rows that agree in something are no accident.
pub(crate) const MANY_ROWS: usize = 8;

/// What stands in a column of numbers where one is missing.
const MISSING: [&str; 8] = ["-", "?", "NA", "N/A", "n/a", "NaN", "null", "None"];

/// Ways in which cells can look unlike each other.
const TRAITS: [fn(&str) -> bool; 4] = [
    |cell| cell.starts_with(char::is_uppercase),
    |cell| cell.chars().any(|c| c.is_alphabetic() && c < '\u{250}'),
    |cell| cell.contains(char::is_numeric),
    |cell| cell.len() == 1,
];

/// The cells that hold anything.
#[derive(Debug, Clone, Default)]
pub(crate) struct Column<'a>(pub Vec<&'a str>);

impl<'a> Column<'a> {
    pub fn of(rows: &'a [Fields], column: usize) -> Self {
        let cells = rows.iter().map(|row| field_at(row, column));
        Self(cells.filter(|cell| !cell.is_empty()).collect())
    }

    /// Those of all columns.
    pub fn of_all(rows: &'a [Fields]) -> Self {
        let cells = rows.iter().flatten().map(|cell| &**cell);
        Self(cells.filter(|cell| !cell.is_empty()).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are cells, and all pass.
    pub fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.0.is_empty() && self.0.iter().all(|cell| test(cell))
    }

    /// Whether more than half of the cells pass.
    pub fn most(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.0.iter().filter(|cell| test(cell)).count() > self.len()
    }

    pub fn is_numeric(&self) -> bool {
        self.all(is_number_or_missing) && self.0.iter().any(|cell| is_number(cell))
    }

    /// Whether the cells count up by one.
    pub fn is_serial(&self) -> bool {
        let follows = |pair: &[&str]| match (pair[0].parse::<u32>(), pair[1].parse::<u64>()) {
            (Ok(number), Ok(next)) => next == u64::from(number) + 1,
            _ => false,
        };
        self.len() > 1 && self.0.windows(2).all(follows)
    }

    pub fn is_sorted(&self) -> bool {
        self.0.is_sorted_by_key(|cell| cell.to_lowercase())
    }

    pub fn distinct(&self) -> usize {
        HashSet::<_>::from_iter(&self.0).len()
    }

    /// Whether it repeats a few values, as a column of colours does.
    pub fn is_category(&self) -> bool {
        2 * self.distinct() <= self.len()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let own = HashSet::<_>::from_iter(&self.0);
        other.0.iter().any(|cell| own.contains(cell))
    }

    /// Whether all cells of one have a trait, such as a capital, that no cell of the other has.
    pub fn is_unlike(&self, other: &Self) -> bool {
        TRAITS.iter().any(|has| {
            let lacks = |cell: &str| !has(cell);
            (self.all(has) && other.all(lacks)) || (self.all(lacks) && other.all(has))
        })
    }
}

pub(super) fn is_number_or_missing(cell: &str) -> bool {
    is_number(cell) || MISSING.contains(&cell)
}
