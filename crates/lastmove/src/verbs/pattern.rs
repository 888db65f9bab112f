//! The pattern that a table's rows seem to follow.

use serde::Serialize;

use crate::answer::{Coordinates, Error, Outcome, Result, Row, Table};
use crate::message;

const MOST_ROWS: usize = 1 << 23;

/// From `preperiod` on, row n + `period` is row n plus `saltus`, as far as the table goes. That is
/// only seen, and not proved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The least position from which the rows repeat.
    pub preperiod: i64,
    /// The least distance at which they do.
    pub period: u64,
    /// What each period adds to the Grundy values or the scores. For outcomes it is 0.
    pub saltus: i64,
}

impl Table {
    /// The simplest pattern that the rows follow at least twice, and through at least their last
    /// half: in their Grundy values or scores if they have those, and else in their outcomes and values.
    /// Rows from the first unknown one on are left out.
    ///
    /// Fails unless the rows are consecutive integers.
    pub fn pattern(&self) -> Result<Option<Pattern>> {
        if self.rows.len() > MOST_ROWS {
            return Err(Error::Limit(message!(
                "a pattern is looked for in {MOST_ROWS} rows at most"
            )));
        }
        let mut first = None;
        let mut figures = Vec::new();
        let mut outcomes = Vec::new();
        for row in self.rows.iter() {
            let position = position_of(&row)?;
            let first = *first.get_or_insert(position);
            if position != first.wrapping_add(outcomes.len() as i64) {
                return Err(not_consecutive());
            }
            if row.outcome == Outcome::Unknown {
                break;
            }
            outcomes.push((row.outcome, row.value));
            figures.extend(row.score.or(row.grundy.map(|grundy| grundy as i64)));
        }
        let found = if figures.len() == outcomes.len() {
            let steps: Vec<i64> = figures.windows(2).map(|pair| pair[1] - pair[0]).collect();
            simplest_period(&steps)
                .map(|(start, period)| (start, period, figures[start + period] - figures[start]))
        } else {
            simplest_period(&outcomes).map(|(start, period)| (start, period, 0))
        };
        Ok(found
            .zip(first)
            .map(|((start, period, saltus), first)| Pattern {
                preperiod: first + start as i64,
                period: period as u64,
                saltus,
            }))
    }
}

fn position_of(row: &Row) -> Result<i64> {
    match row.coordinates {
        Some(Coordinates::Single(position)) => Ok(position),
        _ => Err(not_consecutive()),
    }
}

fn not_consecutive() -> Error {
    Error::Rules(
        "a pattern needs positions that are single integers, one row for each and none left out"
            .into(),
    )
}

/// Where a period starts and how long it is, with the least sum of the two.
///
/// The borders of the reversed items give the least period of every suffix (Knuth, Morris and Pratt).
fn simplest_period<T: PartialEq>(items: &[T]) -> Option<(usize, usize)> {
    let from_end = |index: usize| &items[items.len() - 1 - index];
    let mut borders = vec![0; items.len() + 1];
    for len in 2..=items.len() {
        let mut border = borders[len - 1];
        while border > 0 && from_end(border) != from_end(len - 1) {
            border = borders[border];
        }
        borders[len] = border + usize::from(from_end(border) == from_end(len - 1));
    }
    let period_of = |len: usize| len - borders[len];
    let is_longest = |&len: &usize| len == items.len() || period_of(len + 1) != period_of(len);
    let is_seen_enough = |&len: &usize| len >= 2 * period_of(len) && 2 * len >= items.len();
    let lens = (2..=items.len()).filter(is_longest).filter(is_seen_enough);
    lens.map(|len| (items.len() - len, period_of(len)))
        .filter(|&(start, period)| !is_spacing_of_exceptions(&items[start..], period))
        .min_by_key(|&(start, period)| start + period)
}

/// Whether a shorter period holds but for a few exceptions, none of which shows three times.
/// Any two exceptions would make a period of their distance.
fn is_spacing_of_exceptions<T: PartialEq>(items: &[T], period: usize) -> bool {
    let most = period / 3;
    let mut divisors = (1..=period / 2).filter(|&shorter| period.is_multiple_of(shorter));
    divisors.any(|shorter| {
        let mut breaks = (0..period).filter(|&index| items[index] != items[index + shorter]);
        let shows_twice_only = |first: usize| first + shorter + 2 * period >= items.len();
        breaks.next().is_some_and(shows_twice_only) && breaks.take(most).count() < most
    })
}
