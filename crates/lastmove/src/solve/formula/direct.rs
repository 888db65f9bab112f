//! Formulas without cases: one expression, one equation, or a list that a remainder is the index of.

use hashbrown::HashMap;

use super::bank::{Bank, hash_of};
use super::expression::{Binary, Expression, Relation, cost_of_number};
use super::judge::{FormulaRow, Judge};

/// Remainders are tried of so many of the cheapest expressions, by divisors up to this.
const MOST_DIVIDED: usize = 200;
const MOST_DIVISOR: i64 = 12;

/// For a position of one integer, periods up to this are tried. Each must show so many times.
const MOST_PERIOD: i64 = 400;
const LEAST_REPEATS: usize = 2;

/// So many expressions that agree are paired with each other.
const MOST_PAIRED: usize = 8;

/// The values as one expression, or as the sum, the difference or the exclusive or of two.
pub(super) fn try_values(bank: &Bank, sample: &[FormulaRow], judge: &mut Judge) {
    let wanted = || sample.iter().map(|row| row.value);
    if let Some(index) = bank.find(wanted()) {
        judge.consider(bank.expression(index), bank.costs[index]);
    }
    let inverses = [
        (Binary::Add, Binary::Subtract),
        (Binary::Subtract, Binary::Add),
        (Binary::Xor, Binary::Xor),
    ];
    for second in 0..bank.len() {
        for (operation, inverse) in inverses {
            let pairs = wanted().zip(bank.values(second));
            if let Some(first) =
                bank.find(pairs.filter_map(|(value, &part)| inverse.apply(value, part)))
            {
                let formula =
                    Expression::binary(operation, bank.expression(first), bank.expression(second));
                judge.consider(formula, bank.costs[first] + bank.costs[second] + 1);
            }
        }
    }
}

/// Two expressions that are equal just on the true rows, or just on the false ones.
pub(super) fn try_equations(bank: &Bank, sample: &[FormulaRow], judge: &mut Judge) {
    for (truth, relation) in [(0, Relation::Unequal), (1, Relation::Equal)] {
        let mut agreeing = HashMap::<u64, Vec<usize>>::new();
        for one in 0..bank.len() {
            let values = || bank.values(one).iter().zip(sample);
            let own = values()
                .filter(|(_, row)| row.value == truth)
                .map(|(&value, _)| value);
            let others = agreeing.entry(hash_of(own)).or_default();
            for &other in &*others {
                let cost = bank.costs[one] + bank.costs[other] + 1;
                let fits =
                    |((a, row), b): ((&i64, &FormulaRow), &i64)| (a == b) == (row.value == truth);
                if cost < judge.cost_to_beat && values().zip(bank.values(other)).all(fits) {
                    judge.consider(
                        Expression::compare(relation, bank.expression(one), bank.expression(other)),
                        cost,
                    );
                }
            }
            others.extend((others.len() < MOST_PAIRED).then_some(one));
        }
    }
}

/// Values that depend only on a remainder. They are read from the largest known rows.
pub(super) fn try_remainders(bank: &Bank, are_truths: bool, judge: &mut Judge) {
    let known = judge.known();
    let rows = Vec::from_iter(
        known[known.len() * 3 / 8..]
            .iter()
            .rev()
            .copied()
            .take(1 << 12),
    );
    let is_single = rows[0].position.len() == 1;
    for index in (0..bank.len().min(MOST_DIVIDED)).filter(|&index| !bank.is_constant(index)) {
        let divided = bank.expression(index);
        let Some(values) = rows
            .iter()
            .map(|row| divided.value(row.position).filter(|&value| value >= 0))
            .collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let most = if is_single && index == 0 {
            MOST_PERIOD
        } else {
            MOST_DIVISOR
        };
        for divisor in 1..=most.min((judge.rows.len() * 3 / 4 / LEAST_REPEATS) as i64) {
            if let Some(entries) = entries_by_remainder(&values, &rows, divisor) {
                let remainder = Expression::binary(
                    Binary::Remainder,
                    divided.clone(),
                    Expression::Number(divisor),
                );
                let (formula, cost) = listed(remainder, entries, are_truths);
                judge.consider(formula, cost + bank.costs[index] + cost_of_number(divisor));
            }
        }
    }
}

fn entries_by_remainder(values: &[i64], rows: &[FormulaRow], divisor: i64) -> Option<Vec<i64>> {
    let mut entries = vec![None; divisor as usize];
    for (value, row) in values.iter().zip(rows) {
        if *entries[(value % divisor) as usize].get_or_insert(row.value) != row.value {
            return None;
        }
    }
    entries.into_iter().collect()
}

/// The formula that looks a remainder up, and what its list costs.
fn listed(remainder: Expression, entries: Vec<i64>, are_truths: bool) -> (Expression, u32) {
    if !are_truths {
        let cost = 1 + entries.len() as u32 * 2 / 3;
        return (Expression::Entry(Box::new(remainder), entries), cost);
    }
    let with = |truth| {
        Vec::from_iter((0..entries.len() as i64).filter(|&index| entries[index as usize] == truth))
    };
    let is_in = with(1).len() < with(0).len();
    let values = with(is_in.into());
    let cost = 1 + values.len() as u32;
    (remainder.among(values, is_in), cost)
}
