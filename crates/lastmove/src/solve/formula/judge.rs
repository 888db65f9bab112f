//! The rows that a formula must fit, and the best formula so far.
//!
//! The rows are sorted by size. Formulas are made from the smaller two thirds, and only confirmed on the rest.

use fastrand::Rng;
use hashbrown::HashMap;

use super::expression::Expression;

/// Exceptions must lie in the first quarter of the rows. A formula has at most so many.
const MOST_EXCEPTIONS: usize = 16;

/// A unit of cost is about so many bits. A formula must be shorter than the rows written out.
const BITS_PER_COST: f64 = 3.0;

/// A formula as cheap as this needs no such evidence: one loss in many rows says little.
const ALWAYS_CHEAP: u32 = 3;

/// Samples leave out so many of the smallest rows, where exceptions are likeliest.
const SMALLEST_ROWS: usize = 6;

/// They are drawn from so many, since special cases grow rarer with the integers.
const MOST_SAMPLED: usize = 1200;

#[derive(Debug, Clone, Copy)]
pub(crate) struct FormulaRow<'a> {
    pub position: &'a [i64],
    pub value: i64,
}

pub(super) struct Judge<'a> {
    pub rows: Vec<FormulaRow<'a>>,
    pub are_truths: bool,
    /// A formula must cost less than this.
    pub cost_to_beat: u32,
    pub best: Option<Expression>,
    /// Rows that formulas have failed on, and that later ones may be made from.
    pub failures: Vec<FormulaRow<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(mut rows: Vec<FormulaRow<'a>>, are_truths: bool) -> Self {
        let sizes = |row: &FormulaRow<'a>| {
            row.position
                .iter()
                .map(|item| u128::from(item.unsigned_abs()))
        };
        rows.sort_by_cached_key(|row| (sizes(row).max(), sizes(row).sum::<u128>()));
        let bits = bits_to_write(&rows);
        Self {
            rows,
            are_truths,
            cost_to_beat: 1 + ALWAYS_CHEAP.max((bits / BITS_PER_COST) as u32),
            best: None,
            failures: Vec::new(),
        }
    }

    /// Those that formulas are made from.
    pub fn known(&self) -> &[FormulaRow<'a>] {
        &self.rows[..self.rows.len() * 2 / 3]
    }

    /// Up to so many known rows: the failures, and then each value in turn, so that rare ones are there.
    pub fn sample(&self, most: usize) -> Vec<FormulaRow<'a>> {
        let small = &self.known()[..self.known().len().min(MOST_SAMPLED)];
        let mut rest = small[SMALLEST_ROWS.min(self.rows.len() / 8)..].to_vec();
        Rng::with_seed(0).shuffle(&mut rest);
        let mut seen = HashMap::<i64, usize>::new();
        let turn = |row: FormulaRow<'a>| {
            (
                *seen
                    .entry(row.value)
                    .and_modify(|turn| *turn += 1)
                    .or_default(),
                row,
            )
        };
        let mut turns = Vec::from_iter(rest.into_iter().map(turn));
        turns.sort_by_key(|&(turn, _)| turn);
        let failures = self.failures.iter().copied().take(most / 2);
        failures
            .chain(turns.into_iter().map(|(_, row)| row))
            .take(most)
            .collect()
    }

    /// Keeps a formula if it fits, with its exceptions, and is the cheapest so far.
    pub fn consider(&mut self, formula: Expression, mut cost: u32) {
        let mut exceptions = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if cost >= self.cost_to_beat {
                return;
            }
            if formula.value(row.position) == Some(row.value) {
                continue;
            }
            if index >= self.rows.len() / 4 || exceptions.len() == MOST_EXCEPTIONS {
                let is_known = index < self.known().len();
                let is_new = self
                    .failures
                    .iter()
                    .all(|other| other.position != row.position);
                self.failures.extend((is_known && is_new).then_some(*row));
                return;
            }
            exceptions.push(*row);
            cost += 1 + row.position.len() as u32;
        }
        self.cost_to_beat = cost;
        self.best = Some(self.with_exceptions(formula, exceptions));
    }

    /// The positions that have one value stand together.
    fn with_exceptions(
        &self,
        mut formula: Expression,
        mut exceptions: Vec<FormulaRow>,
    ) -> Expression {
        exceptions.sort_by_key(|row| row.value);
        for alike in exceptions.chunk_by(|a, b| a.value == b.value).rev() {
            let value = match self.are_truths {
                true => Expression::Truth(alike[0].value == 1),
                false => Expression::Number(alike[0].value),
            };
            formula = Expression::choice(
                [true, false].map(|is_in| among(alike, is_in)),
                value,
                formula,
            );
        }
        formula
    }
}

/// Whether the position is that of one of these rows; or, with false, whether it is not.
fn among(rows: &[FormulaRow], is_in: bool) -> Expression {
    if rows[0].position.len() == 1 {
        return Expression::Item(0).among(rows.iter().map(|row| row.position[0]).collect(), is_in);
    }
    let joined = |mut terms: Vec<Expression>, needs_all| match terms.len() {
        1 => terms.remove(0),
        _ if needs_all => Expression::All(terms),
        _ => Expression::Any(terms),
    };
    let at = |row: &FormulaRow| {
        let items = row.position.iter().enumerate();
        let terms = items.map(|(index, &item)| Expression::Item(index).among(vec![item], is_in));
        joined(terms.collect(), is_in)
    };
    joined(rows.iter().map(at).collect(), !is_in)
}

/// The length of the values written out: one by one, or as the places where they change.
fn bits_to_write(rows: &[FormulaRow]) -> f64 {
    let len = rows.len() as f64;
    let mut counts = HashMap::<i64, f64>::new();
    for row in rows {
        *counts.entry(row.value).or_default() += 1.0;
    }
    let one_by_one: f64 = counts
        .values()
        .map(|count| count * (len / count).log2())
        .sum();
    let runs = rows.chunk_by(|a, b| a.value == b.value).count();
    one_by_one.min(runs as f64 * len.log2())
}
