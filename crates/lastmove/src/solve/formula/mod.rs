//! Searches for the shortest formula that fits a table. It is a guess from rows, and proves nothing.

mod bank;
mod cases;
mod direct;
mod expression;
mod judge;
mod notation;

use bank::Bank;
use cases::Cases;
use expression::Expression;
pub(crate) use judge::FormulaRow;
use judge::Judge;
pub(crate) use notation::{Language, Notation};

/// Fewer rows confirm nothing.
const LEAST_ROWS: usize = 9;

/// Formulas with cases are made from so many expressions, in each round of the search. A round also
/// has the rows that those before it have failed on.
const ROUNDS: [usize; 3] = [1500, 16_000, 16_000];

/// A formula as cheap as this ends the search after its first round.
const CHEAP: u32 = 8;

/// Formulas without cases are made from so many times as many, which are told apart on so many rows.
const DIRECT_FACTOR: usize = 6;
const DIRECT_ROWS: usize = 48;

/// The positions must be equally long. The values are 0 and 1 if they `are_truths`.
pub(crate) fn find(rows: Vec<FormulaRow>, are_truths: bool) -> Option<Expression> {
    if rows.len() < LEAST_ROWS {
        return None;
    }
    let mut judge = Judge::new(rows, are_truths);
    if are_truths {
        judge.consider(Expression::Truth(false), 0);
        judge.consider(Expression::Truth(true), 0);
    }
    for (round, size) in ROUNDS.into_iter().enumerate() {
        let sample = judge.sample(DIRECT_ROWS);
        let bank = bank_of(&sample, size * DIRECT_FACTOR);
        direct::try_remainders(&bank, are_truths, &mut judge);
        let try_all = if are_truths {
            direct::try_equations
        } else {
            direct::try_values
        };
        try_all(&bank, &sample, &mut judge);
        let sample = judge.sample(cases::MOST_ROWS);
        Cases::new(&bank_of(&sample, size), &sample, are_truths).try_all(&mut judge);
        let is_good_enough = round > 0 || judge.cost_to_beat <= CHEAP;
        if judge.best.is_some() && is_good_enough {
            break;
        }
    }
    judge.best
}

fn bank_of(sample: &[FormulaRow], most: usize) -> Bank {
    Bank::new(&Vec::from_iter(sample.iter().map(|row| row.position)), most)
}
