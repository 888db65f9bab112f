//! The formulas that a table's rows seem to follow.

use crate::answer::{Coordinates, Error, Outcome, Result, Row, Table, with_options};
use crate::message;
use crate::question::{Budget, Meter};
use crate::solve::formula::{self, FormulaRow, Language, Notation};

const MOST_ROWS: usize = 1 << 20;
const MOST_INTEGERS: usize = 32;

/// An expression in the position `p`, which is an integer or a list of them. It fits every decided
/// row of a table. That is only seen, and not proved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula {
    /// In Python. It may use `math`.
    pub python: String,
    /// In C++20, where the integers are `long long`.
    pub cpp: String,
}

/// What [`Table::formulas`] has found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formulas {
    /// True where the player to move wins.
    pub wins: Option<Formula>,
    /// The Grundy value. The outer `None` says that the rows have none.
    pub grundy: Option<Option<Formula>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NumberedRow {
    integers: Vec<i64>,
    is_list: bool,
    is_win: bool,
    grundy: Option<i64>,
}

impl Table {
    /// The shortest formulas that are found to fit the decided rows. They are made from the smaller
    /// rows and confirmed on the larger ones, in a second or two. Past the budget's time, only a
    /// quick search is made.
    ///
    /// Fails unless every position is an integer, or a list of equally many.
    pub fn formulas(&self, budget: &Budget) -> Result<Formulas> {
        let rows = self.numbered_rows()?;
        let meter = Meter::new(budget);
        let has_grundy = !rows.is_empty() && rows.iter().all(|row| row.grundy.is_some());
        Ok(Formulas {
            wins: fitting(&rows, true, &meter, |row| row.is_win.into()),
            grundy: has_grundy
                .then(|| fitting(&rows, false, &meter, |row| row.grundy.unwrap_or(0))),
        })
    }

    fn numbered_rows(&self) -> Result<Vec<NumberedRow>> {
        if self.rows.len() > MOST_ROWS {
            return Err(Error::Limit(message!(
                "a formula is looked for in {MOST_ROWS} rows at most"
            )));
        }
        let first_turn = self.rows.get(0).and_then(|row| row.turn);
        let mut rows = Vec::<NumberedRow>::new();
        for row in self
            .rows
            .iter()
            .filter(|row| row.outcome != Outcome::Unknown)
        {
            if row.turn != first_turn {
                return Err(Error::Rules(with_options(
                    "a formula needs the same player to move in all rows, as [up_to] gives",
                )));
            }
            let shape = |row: &NumberedRow| (row.is_list, row.integers.len());
            let is_alike =
                |new: &NumberedRow| rows.first().is_none_or(|first| shape(first) == shape(new));
            let Some(numbered) = numbered(&row).filter(is_alike) else {
                let name = row.name;
                return Err(Error::Rules(message!(
                    "a formula needs positions that all have equally many integers, from 1 to \
                     {MOST_INTEGERS}, and {name:?} does not"
                )));
            };
            rows.push(numbered);
        }
        // A row that is given twice must not confirm itself.
        rows.sort_unstable();
        rows.dedup();
        Ok(rows)
    }
}

fn numbered(row: &Row) -> Option<NumberedRow> {
    let integers = match row.coordinates {
        Some(Coordinates::Single(integer)) => vec![integer],
        Some(Coordinates::Pair(pair) | Coordinates::Unordered(pair)) => pair.to_vec(),
        None => Coordinates::integers_of_name(&row.name)?,
    };
    (integers.len() <= MOST_INTEGERS).then(|| NumberedRow {
        is_list: integers.len() > 1 || row.name.starts_with('['),
        integers,
        is_win: row.outcome == Outcome::Win,
        grundy: row.grundy.and_then(|grundy| grundy.try_into().ok()),
    })
}

fn fitting(
    rows: &[NumberedRow],
    are_truths: bool,
    meter: &Meter,
    value: fn(&NumberedRow) -> i64,
) -> Option<Formula> {
    let first = rows.first()?;
    let len = first.is_list.then_some(first.integers.len());
    let valued = rows.iter().map(|row| FormulaRow {
        position: &row.integers,
        value: value(row),
    });
    let found = formula::find(valued.collect(), are_truths, &|| meter.is_spent())?;
    let written = |language| Notation { language, len }.write(&found);
    Some(Formula {
        python: written(Language::Python),
        cpp: written(Language::Cpp),
    })
}
