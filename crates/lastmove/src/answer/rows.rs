//! The lines of an answer, which may be millions.

use std::fmt;
use std::sync::Arc;

use super::outcome::Outcome;
use super::row::Row;
use crate::collections::strings::Strings;

/// Moves or positions in natural order: integers by value, then text by code point.
///
/// A row is spelled out only when it is read, so counting millions costs little.
#[derive(Clone)]
pub struct Rows {
    pub(crate) outcomes: Vec<Outcome>,
    describe: Arc<dyn Fn(usize) -> Row + Send + Sync>,
}

impl Rows {
    /// `describe` gives all of a row but its outcome.
    pub(crate) fn new(
        outcomes: Vec<Outcome>,
        describe: impl Fn(usize) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self {
            outcomes,
            describe: Arc::new(describe),
        }
    }

    /// Rows that have only a name.
    pub(crate) fn unjudged(
        len: usize,
        name: impl Fn(usize) -> String + Send + Sync + 'static,
    ) -> Self {
        Self::new(vec![Outcome::Unknown; len], move |index| {
            Row::named(name(index))
        })
    }

    pub(crate) fn of(rows: Vec<Row>) -> Self {
        let outcomes = rows.iter().map(|row| row.outcome).collect();
        Self::new(outcomes, move |index| rows[index].clone())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    /// How many rows have this outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        // Counting in bytes vectorises well.
        let in_block = |block: &[Outcome]| {
            let matches = block.iter().map(|&other| u8::from(other == outcome));
            usize::from(matches.fold(0, u8::wrapping_add))
        };
        self.outcomes.chunks(128).map(in_block).sum()
    }

    /// The row at this place.
    pub fn get(&self, index: usize) -> Option<Row> {
        (index < self.len()).then(|| self.row(index))
    }

    /// The place of the first row with this outcome.
    pub fn position(&self, outcome: Outcome) -> Option<usize> {
        self.outcomes.iter().position(|&other| other == outcome)
    }

    /// All rows, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> + '_ {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The names of the rows with this outcome, in order.
    pub fn names(&self, outcome: Outcome) -> impl Iterator<Item = String> + '_ {
        (0..self.len())
            .filter(move |&index| self.outcomes[index] == outcome)
            .map(|index| self.row(index).name)
    }

    fn row(&self, index: usize) -> Row {
        let mut row = (self.describe)(index);
        row.outcome = self.outcomes[index];
        row.ending = row.ending.filter(|_| row.outcome == Outcome::Draw);
        row
    }

    pub(crate) fn first_with(&self, outcome: Outcome) -> Option<String> {
        self.names(outcome)
            .next()
            .filter(|_| outcome != Outcome::Unknown)
    }

    /// The same rows, where each that is unknown takes its outcome from these.
    pub(crate) fn completed(mut self, outcomes: impl IntoIterator<Item = Outcome>) -> Self {
        for (own, found) in self.outcomes.iter_mut().zip(outcomes) {
            if *own == Outcome::Unknown {
                *own = found;
            }
        }
        self
    }

    /// Sorts rows that could not be made in order.
    pub(crate) fn sorted(self) -> Self {
        let names: Strings = self.iter().map(|row| row.name).collect();
        self.picked(names.natural_order())
    }

    /// The rows at these places.
    pub(crate) fn picked(self, places: Vec<u32>) -> Self {
        let outcomes = places.iter().map(|&index| self.outcomes[index as usize]);
        Self::new(outcomes.collect(), move |index| {
            (self.describe)(places[index] as usize)
        })
    }

    /// The same rows without the figures that hold for a single round only.
    pub(crate) fn for_match(self) -> Self {
        let describe = self.describe;
        Self::new(self.outcomes, move |index| Row {
            grundy: None,
            plies: None,
            best: None,
            depth: None,
            value: None,
            ..describe(index)
        })
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
