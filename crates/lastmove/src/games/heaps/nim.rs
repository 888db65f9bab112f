//! Nim, by Bouton's rule (1901): the mover loses when the XOR of the heaps is 0. Misère Nim is the
//! same until only single stones are left.

use super::position::{Position, distinct, replaced};
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted, cuts_to_the_end};
use crate::answer::{Convention, Outcome};
use crate::question::Meter;

pub(super) struct Nim(pub Convention);

/// All that Bouton's rule needs of some heaps.
#[derive(Debug, Clone, Copy)]
pub(super) struct NimSum {
    pub xor: u64,
    /// How many heaps have more than one stone.
    pub large: u64,
}

impl NimSum {
    pub fn of(heaps: impl IntoIterator<Item = u64>) -> Self {
        let mut sum = Self { xor: 0, large: 0 };
        for heap in heaps {
            sum.xor ^= heap;
            sum.large += u64::from(heap > 1);
        }
        sum
    }

    pub fn verdict(self, convention: Convention) -> HeapVerdict {
        if convention == Convention::Normal {
            return HeapVerdict::of_value(Some(self.xor));
        }
        let is_endgame = self.large == 0;
        HeapVerdict::without_value(Outcome::win_if((self.xor != 0) != is_endgame))
    }

    /// The one size which, in place of this heap, would make the position lost.
    pub fn winning_value(self, heap: u64, convention: Convention) -> u64 {
        let others_are_small = self.large == u64::from(heap > 1);
        self.xor ^ heap ^ u64::from(convention.is_misere() && others_are_small)
    }
}

fn sum(heaps: &[u64]) -> NimSum {
    NimSum::of(heaps.iter().copied())
}

impl Theory for Nim {
    fn method(&self, _: usize) -> &'static str {
        "closed form"
    }

    fn verdict(&mut self, heaps: &[u64], _: &Meter) -> HeapVerdict {
        sum(heaps).verdict(self.0)
    }

    fn promising_moves(&self, heaps: &[u64], wanted: Wanted) -> Option<Vec<Position>> {
        let sum = sum(heaps);
        let winning = distinct(heaps).filter_map(|index| {
            let rest = sum.winning_value(heaps[index], self.0);
            (rest < heaps[index]).then(|| replaced(heaps, index, [rest]))
        });
        let mut moves = cuts_to_the_end(heaps);
        moves.extend(winning.take(wanted.most()));
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let convention = self.0;
        Box::new(move |heaps| sum(heaps).verdict(convention).grundy)
    }
}
