//! Formulas with cases: a cheap comparison splits the rows, and each side gets a formula of its own.

use hashbrown::HashSet;

use super::bank::Bank;
use super::expression::{Expression, Relation};
use super::judge::{FormulaRow, Judge};
use crate::collections::bits::Bits;

/// Some rows of the sample.
type RowSet = Bits<8>;

pub(super) const MOST_ROWS: usize = 512;

/// For each expression, so many pairs of them are compared, the cheapest first.
const PAIRS_PER_EXPRESSION: usize = 3;

/// So many of the cheapest comparisons may split all rows, and so many one side again.
const SPLITS: [usize; 2] = [120, 16];

/// So many sides are split again.
const MOST_SECOND_SPLITS: usize = 8;

/// So many comparisons are tried as the stronger of two that are joined.
const MOST_JOINED: usize = 24;

#[derive(Debug, Clone, Copy)]
struct Comparison {
    relation: Relation,
    operands: [u32; 2],
    cost: u32,
    rows: RowSet,
}

/// A formula and its cost.
type Fit = (Expression, u32);

pub(super) struct Cases<'a> {
    bank: &'a Bank,
    comparisons: Vec<Comparison>,
    all: RowSet,
    wanted: Wanted,
}

enum Wanted {
    /// The true rows.
    Truths(RowSet),
    /// For each expression, the rows whose values it has.
    Values(Vec<RowSet>),
}

#[inline(always)]
fn rows_where(one: &[i64], other: &[i64], holds: impl Fn(i64, i64) -> bool) -> RowSet {
    let mut rows = RowSet::EMPTY;
    for ((word, ones), others) in rows.0.iter_mut().zip(one.chunks(64)).zip(other.chunks(64)) {
        for (bit, (&a, &b)) in ones.iter().zip(others).enumerate() {
            *word |= u64::from(holds(a, b)) << bit;
        }
    }
    rows
}

fn comparisons(bank: &Bank, all: RowSet) -> Vec<Comparison> {
    let totals = 2..=2 * bank.costs[bank.len() - 1];
    let costs = totals.flat_map(|total| (1..=total / 2).map(move |less| (total - less, less)));
    let pairs = costs.flat_map(|(more, less)| {
        bank.costing(more).flat_map(move |one| {
            bank.costing(less)
                .filter(move |&other| other != one)
                .map(move |other| (one, other))
        })
    });
    // Zero is the likeliest thing to compare with, so it costs nothing, and all is compared with it.
    let zero = bank.find(bank.values(0).iter().map(|_| 0));
    let with_zero = zero
        .into_iter()
        .flat_map(|zero| (0..bank.len()).map(move |one| (one, zero)));
    // Next come the integers themselves, as in `n % (a + b) >= a`.
    let items = bank.costing(1).filter(|&index| !bank.is_constant(index));
    let share = bank.len() / items.clone().count().max(2);
    let with_items = items.flat_map(|item| (0..share).map(move |one| (one, item)));
    let mut pairs = Vec::from_iter(
        pairs
            .take(PAIRS_PER_EXPRESSION * bank.len())
            .chain(with_zero)
            .chain(with_items),
    );
    let cost = |(one, other): (usize, usize)| match Some(other) == zero {
        true => bank.costs[one] + 1,
        false => bank.costs[one] + bank.costs[other] + 1,
    };
    pairs.sort_by_key(|&pair| cost(pair));
    let mut seen = HashSet::<RowSet>::from_iter([RowSet::EMPTY]);
    let mut found = Vec::new();
    for (one, other) in pairs {
        let (ones, others) = (bank.values(one), bank.values(other));
        let (equal, less) = (
            rows_where(ones, others, |a, b| a == b),
            rows_where(ones, others, |a, b| a < b),
        );
        let kinds = [
            (Relation::Equal, [one, other], equal),
            (Relation::Less, [one, other], less),
            (Relation::Less, [other, one], all - equal - less),
        ];
        for (relation, operands, rows) in kinds {
            // A comparison stands for its opposite too.
            if seen.insert(if rows.has(0) { all - rows } else { rows }) {
                found.push(Comparison {
                    relation,
                    operands: operands.map(|index| index as u32),
                    cost: cost((one, other)),
                    rows,
                });
            }
        }
    }
    found
}

impl<'a> Cases<'a> {
    pub fn new(bank: &'a Bank, sample: &[FormulaRow], are_truths: bool) -> Self {
        let (all, values) = (
            (0..sample.len()).collect(),
            Vec::from_iter(sample.iter().map(|row| row.value)),
        );
        let agreeing = |index| rows_where(bank.values(index), &values, |a, b| a == b);
        Self {
            bank,
            comparisons: comparisons(bank, all),
            all,
            wanted: match are_truths {
                true => Wanted::Truths(rows_where(&values, &values, |value, _| value == 1)),
                false => Wanted::Values((0..bank.len()).map(agreeing).collect()),
            },
        }
    }

    pub fn try_all(&self, judge: &mut Judge) {
        if let Some((formula, cost)) = self.without_cases(self.all) {
            judge.consider(formula, cost);
        }
        let mut half_done = Vec::new();
        for &split in self.comparisons.iter().take(SPLITS[0]) {
            if split.cost + 3 >= judge.cost_to_beat {
                break;
            }
            match [split, self.opposite(split)].map(|side| (side, self.without_cases(side.rows))) {
                [(_, Some(with)), (_, Some(without))] => {
                    let (formula, cost) = self.joined(split, with, without);
                    judge.consider(formula, cost);
                }
                [(side, Some(fit)), _] | [_, (side, Some(fit))] => half_done.push((side, fit)),
                _ => {}
            }
        }
        // Those that settle most rows for their cost come first.
        half_done.sort_by_key(|(side, fit)| {
            MOST_ROWS * (side.cost + fit.1) as usize / (1 + side.rows.count())
        });
        for (side, fit) in half_done.into_iter().take(MOST_SECOND_SPLITS) {
            let rest = self.all - side.rows;
            for &split in self.comparisons.iter().take(SPLITS[1]) {
                if side.cost + fit.1 + split.cost + 4 < judge.cost_to_beat
                    && let Some(with) = self.without_cases(rest & split.rows)
                    && let Some(without) = self.without_cases(rest - split.rows)
                {
                    let (formula, cost) =
                        self.joined(side, fit.clone(), self.joined(split, with, without));
                    judge.consider(formula, cost);
                }
            }
        }
    }

    fn opposite(&self, comparison: Comparison) -> Comparison {
        Comparison {
            relation: comparison.relation.opposite(),
            rows: self.all - comparison.rows,
            ..comparison
        }
    }

    fn expression(&self, comparison: Comparison) -> Expression {
        let [a, b] = comparison
            .operands
            .map(|index| self.bank.expression(index as usize));
        Expression::compare(comparison.relation, a, b)
    }

    fn joined(&self, split: Comparison, with: Fit, without: Fit) -> Fit {
        let conditions = [split, self.opposite(split)].map(|side| self.expression(side));
        let formula = Expression::choice(conditions, with.0, without.0);
        (formula, split.cost + with.1 + without.1 + 1)
    }

    /// The cheapest formula for these rows that is one expression, or that joins two comparisons.
    fn without_cases(&self, rows: RowSet) -> Option<Fit> {
        match &self.wanted {
            Wanted::Truths(truths) => self.truth(rows & *truths, rows - *truths),
            Wanted::Values(agreeing) => {
                let index = agreeing.iter().position(|&own| (rows - own).is_empty())?;
                Some((self.bank.expression(index), self.bank.costs[index]))
            }
        }
    }

    fn truth(&self, trues: RowSet, falses: RowSet) -> Option<Fit> {
        if trues.is_empty() || falses.is_empty() {
            return Some((Expression::Truth(falses.is_empty()), 0));
        }
        // Those that hold on all true rows, and those that hold on all false ones.
        let mut covering = [Vec::new(), Vec::new()];
        let mut best: Option<Fit> = None;
        for comparison in &self.comparisons {
            let is_even =
                |rows: RowSet| !rows.meets(comparison.rows) || (rows - comparison.rows).is_empty();
            let [on_trues, on_falses] = [trues, falses].map(is_even);
            if !on_trues && !on_falses {
                continue;
            }
            let holding_on = |rows: RowSet| {
                if rows.meets(comparison.rows) {
                    *comparison
                } else {
                    self.opposite(*comparison)
                }
            };
            if on_trues && on_falses {
                if !holding_on(trues).rows.meets(falses) {
                    best = Some((self.expression(holding_on(trues)), comparison.cost));
                    break;
                }
            } else {
                covering[usize::from(on_falses)].push(holding_on(if on_trues {
                    trues
                } else {
                    falses
                }));
            }
        }
        for (is_conjunction, terms, others) in
            [(true, &covering[0], falses), (false, &covering[1], trues)]
        {
            // One of the two must rule out half of the other rows.
            let is_strong = |term: &&Comparison| 2 * (others & term.rows).count() <= others.count();
            for &one in terms.iter().filter(is_strong).take(MOST_JOINED) {
                let Some(&other) = terms
                    .iter()
                    .find(|other| !others.meets(one.rows & other.rows))
                else {
                    continue;
                };
                let cost = one.cost + other.cost + 1;
                if best.as_ref().is_none_or(|best| cost < best.1) {
                    let formula = match is_conjunction {
                        true => {
                            Expression::All([other, one].map(|term| self.expression(term)).into())
                        }
                        false => Expression::Any(
                            [other, one]
                                .map(|term| self.expression(self.opposite(term)))
                                .into(),
                        ),
                    };
                    best = Some((formula, cost));
                }
            }
        }
        best
    }
}
