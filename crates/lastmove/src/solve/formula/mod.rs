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

/// Formulas with cases are made from so many expressions, in a quick round and in a long one. A round
/// also has the rows that those before it have failed on.
const QUICK_ROUND: usize = 1500;
const LONG_ROUND: usize = 16_000;

/// A formula as cheap as this ends the search after its first round.
const CHEAP: u32 = 8;

/// Formulas without cases are made from so many times as many, which are told apart on so many rows.
const DIRECT_FACTOR: usize = 6;
const DIRECT_ROWS: usize = 48;

/// The positions must be equally long. The values are 0 and 1 if they `are_truths`. Once the budget
/// `is_spent`, only a quick round is made.
pub(crate) fn find(
    rows: Vec<FormulaRow>,
    are_truths: bool,
    is_spent: &dyn Fn() -> bool,
) -> Option<Expression> {
    let mut judge = search(rows, are_truths, is_spent)?;
    if judge.best.is_none() && !is_spent() {
        judge.best = apart_from_zeros(&judge.rows, are_truths, is_spent);
    }
    if judge.best.is_none() && !judge.failures.is_empty() && !is_spent() {
        make_round(&mut judge, LONG_ROUND);
    }
    judge.best
}

fn search<'a>(
    rows: Vec<FormulaRow<'a>>,
    are_truths: bool,
    is_spent: &dyn Fn() -> bool,
) -> Option<Judge<'a>> {
    if rows.len() < LEAST_ROWS {
        return None;
    }
    let mut judge = Judge::new(rows, are_truths);
    if are_truths {
        judge.consider(Expression::Truth(false), 0);
        judge.consider(Expression::Truth(true), 0);
    }
    make_round(&mut judge, QUICK_ROUND);
    let is_good_enough = judge.best.is_some() && judge.cost_to_beat <= CHEAP;
    if !is_good_enough && !is_spent() {
        make_round(&mut judge, LONG_ROUND);
    }
    Some(judge)
}

fn make_round(judge: &mut Judge, size: usize) {
    let are_truths = judge.are_truths;
    let sample = judge.sample(DIRECT_ROWS);
    let bank = bank_of(&sample, size * DIRECT_FACTOR);
    direct::try_remainders(&bank, are_truths, judge);
    if are_truths {
        direct::try_equations(&bank, &sample, judge);
    } else {
        direct::try_values(&bank, &sample, judge);
    }
    let sample = judge.sample(cases::MOST_ROWS);
    Cases::new(&bank_of(&sample, size), &sample, are_truths).try_all(judge);
}

/// An integer of 0 often makes a game of its own, and rules out dividing by it. So this finds a formula
/// for the rows without a 0, and then a case for each integer whose 0 that does not fit.
fn apart_from_zeros(
    rows: &[FormulaRow],
    are_truths: bool,
    is_spent: &dyn Fn() -> bool,
) -> Option<Expression> {
    let len = rows[0].position.len();
    let last_zero = |row: &FormulaRow| row.position.iter().rposition(|&item| item == 0);
    let with_last_zero =
        |index| Vec::from_iter(rows.iter().copied().filter(|row| last_zero(row) == index));
    let inner = with_last_zero(None);
    if len == 1 || inner.len() == rows.len() {
        return None;
    }
    let mut formula = search(inner, are_truths, is_spent)?.best?;
    for index in 0..len {
        let edge = with_last_zero(Some(index));
        if edge
            .iter()
            .any(|row| formula.value(row.position) != Some(row.value))
        {
            let conditions =
                [true, false].map(|is_zero| Expression::Item(index).among(vec![0], is_zero));
            formula = Expression::choice(
                conditions,
                search(edge, are_truths, is_spent)?.best?,
                formula,
            );
        }
    }
    Some(formula)
}

fn bank_of(sample: &[FormulaRow], most: usize) -> Bank {
    Bank::new(&Vec::from_iter(sample.iter().map(|row| row.position)), most)
}
