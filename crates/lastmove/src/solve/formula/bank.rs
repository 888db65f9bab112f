//! The cheapest expressions, built bottom up. Of those that agree on some rows, only the first is kept.

use hashbrown::HashMap;

use super::expression::{Binary, Expression, Unary, cost_of_number};
use crate::collections::hash::mix;

const MOST_COST: u32 = 12;

enum Origin {
    Given(Expression),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

pub(super) struct Bank {
    rows: usize,
    most: usize,
    origins: Vec<Origin>,
    /// They ascend.
    pub costs: Vec<u32>,
    values: Vec<i64>,
    by_hash: HashMap<u64, usize>,
}

pub(super) fn hash_of(values: impl Iterator<Item = i64>) -> u64 {
    mix(values.fold(1, |hash: u64, value| {
        (hash.rotate_left(23) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }))
}

/// What expressions are built from, each with its cost: the integers, what is usual to make of them all,
/// and small numbers.
fn terminals(len: usize) -> Vec<(u32, Expression)> {
    let item = Expression::Item;
    let over = |operation, indices: &mut dyn Iterator<Item = usize>| {
        indices
            .map(item)
            .reduce(|all, next| Expression::binary(operation, all, next))
    };
    let mut terminals = Vec::from_iter((0..len).map(|index| (1, item(index))));
    terminals.extend((0..=10).map(|number| (cost_of_number(number), Expression::Number(number))));
    if len > 1 {
        let of_all = [Binary::Xor, Binary::Add].map(|operation| over(operation, &mut (0..len)));
        terminals.extend(of_all.into_iter().flatten().map(|all| (2, all)));
        terminals.extend((0..len).map(|index| (2, Expression::Sorted(index))));
    }
    if len == 2 {
        terminals.push((2, Expression::binary(Binary::Distance, item(0), item(1))));
    }
    if len == 3 {
        let sums = [[0, 1], [0, 2], [1, 2]]
            .map(|[a, b]| Expression::binary(Binary::Add, item(a), item(b)));
        terminals.extend(sums.map(|sum| (2, sum)));
    }
    for first in (0..2).filter(|_| len > 3) {
        terminals.extend(over(Binary::Xor, &mut (first..len).step_by(2)).map(|some| (3, some)));
    }
    terminals
}

impl Bank {
    pub fn new(positions: &[&[i64]], most: usize) -> Self {
        let mut bank = Self {
            rows: positions.len(),
            most,
            origins: Vec::new(),
            costs: Vec::new(),
            values: Vec::new(),
            by_hash: HashMap::new(),
        };
        let terminals = terminals(positions[0].len());
        for cost in 1..=MOST_COST {
            for (_, terminal) in terminals.iter().filter(|(own, _)| *own == cost) {
                let origin = Origin::Given(terminal.clone());
                bank.add(origin, cost, |_, row| terminal.value(positions[row]));
            }
            bank.add_with_numbers(cost);
            bank.add_unary(cost);
            bank.add_binary(cost);
        }
        bank
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn values(&self, index: usize) -> &[i64] {
        &self.values[index * self.rows..][..self.rows]
    }

    /// The indices of those of this cost.
    pub fn costing(&self, cost: u32) -> std::ops::Range<usize> {
        let first = |cost| self.costs.partition_point(|&own| own < cost);
        first(cost)..first(cost + 1)
    }

    pub fn is_constant(&self, index: usize) -> bool {
        self.values(index).windows(2).all(|pair| pair[0] == pair[1])
    }

    /// The one that seems to have these values.
    pub fn find(&self, values: impl Iterator<Item = i64>) -> Option<usize> {
        self.by_hash.get(&hash_of(values)).copied()
    }

    pub fn expression(&self, index: usize) -> Expression {
        match self.origins[index] {
            Origin::Given(ref given) => given.clone(),
            Origin::Unary(operation, inner) => {
                Expression::Unary(operation, Box::new(self.expression(inner)))
            }
            Origin::Binary(operation, a, b) => {
                Expression::binary(operation, self.expression(a), self.expression(b))
            }
        }
    }

    /// `value_at` gets the values so far, and a row.
    #[inline(always)]
    fn add(&mut self, origin: Origin, cost: u32, value_at: impl Fn(&[i64], usize) -> Option<i64>) {
        let first = self.values.len();
        for row in 0..self.rows {
            match value_at(&self.values, row) {
                Some(value) => self.values.push(value),
                None => return self.values.truncate(first),
            }
        }
        let (hash, index) = (hash_of(self.values[first..].iter().copied()), self.len());
        if *self.by_hash.entry(hash).or_insert(index) != index {
            return self.values.truncate(first);
        }
        self.origins.push(origin);
        self.costs.push(cost);
    }

    /// The usual operations with a small number, such as `+ 1` and `% 3`, cost no more than the number.
    fn add_with_numbers(&mut self, cost: u32) {
        let usual = [
            (Binary::Remainder, 2..=10),
            (Binary::Add, 1..=1),
            (Binary::Subtract, 1..=1),
            (Binary::Divide, 2..=2),
        ];
        for (operation, numbers) in usual {
            for number in numbers {
                if let Some(b) = self.find((0..self.rows).map(|_| number)) {
                    self.add_with(operation, cost.saturating_sub(self.costs[b]), b, cost);
                }
            }
        }
    }

    fn add_unary(&mut self, cost: u32) {
        for operation in Unary::ALL {
            for inner in self.costing(cost.saturating_sub(operation.cost())) {
                if self.len() < self.most && !self.is_constant(inner) {
                    let first = inner * self.rows;
                    let origin = Origin::Unary(operation, inner);
                    self.add(origin, cost, |values, row| {
                        operation.apply(values[first + row])
                    });
                }
            }
        }
    }

    /// Those with a cheap second operand come first, in case the bank fills up.
    fn add_binary(&mut self, cost: u32) {
        for second_cost in 1..cost {
            for operation in Binary::ALL {
                let first_cost = cost.saturating_sub(operation.cost() + second_cost);
                if operation.commutes() && first_cost < second_cost {
                    continue;
                }
                for b in self.costing(second_cost) {
                    self.add_with(operation, first_cost, b, cost);
                }
            }
        }
    }

    fn add_with(&mut self, operation: Binary, first_cost: u32, b: usize, cost: u32) {
        let (rows, is_constant) = (self.rows, self.is_constant(b));
        for a in self.costing(first_cost) {
            if self.len() >= self.most {
                return;
            }
            if !(is_constant && self.is_constant(a)) {
                self.add(Origin::Binary(operation, a, b), cost, |values, row| {
                    operation.apply(values[a * rows + row], values[b * rows + row])
                });
            }
        }
    }
}
