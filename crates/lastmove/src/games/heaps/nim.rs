//! Nim, by Bouton's rule (1901): the mover loses when the XOR of the heaps is 0. Misère Nim is the
//! same until only single stones are left.

use super::rules::{Position, distinct, replaced};
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted, cuts_to_the_end};
use crate::answer::{Convention, Outcome};
use crate::question::Meter;

pub(super) struct Nim(pub Convention);

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

impl Theory for Nim {
    fn method(&self, _: usize) -> &'static str {
        "closed form"
    }

    fn verdict(&mut self, heaps: &[u64], _: &Meter) -> HeapVerdict {
        let sum = nim_sum(heaps);
        if self.0 == Convention::Normal {
            return HeapVerdict::of_value(Some(sum));
        }
        let is_endgame = heaps.iter().all(|&heap| heap == 1);
        HeapVerdict::without_value(Outcome::win_if((sum != 0) != is_endgame))
    }

    fn promising_moves(&self, heaps: &[u64], wanted: Wanted) -> Option<Vec<Position>> {
        let most = match wanted {
            Wanted::All => usize::MAX,
            Wanted::Some(most) => most,
        };
        let sum = nim_sum(heaps);
        let reducible = distinct(heaps).filter(|&index| sum ^ heaps[index] < heaps[index]);
        // Under misère, the last large heap is cut to one stone or none.
        let mut moves = cuts_to_the_end(heaps);
        for index in reducible.take(most) {
            moves.push(replaced(heaps, index, [0, sum ^ heaps[index]]));
        }
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let is_normal = self.0 == Convention::Normal;
        Box::new(move |heaps| is_normal.then(|| nim_sum(heaps)))
    }
}
