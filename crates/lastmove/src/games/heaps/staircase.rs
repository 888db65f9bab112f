//! Staircase Nim: stones go down one stair, and off from the first. It is Nim on the first stair, the
//! third and so on, also under misère, since stones that arrive on one of those can be passed on.

use super::nim::NimSum;
use super::position::Position;
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted};
use crate::answer::Convention;
use crate::question::Meter;

pub(super) struct Staircase(pub Convention);

/// The stairs after some stones have gone down from this one.
pub(super) fn moved(stairs: &[u64], stair: usize, stones: u64) -> Position {
    let mut stairs = stairs.to_vec();
    stairs[stair] -= stones;
    if let Some(below) = stair.checked_sub(1) {
        stairs[below] += stones;
    }
    stairs
}

pub(super) fn allows(from: &[u64], to: &[u64]) -> bool {
    let highest_changed = from.iter().zip(to).rposition(|(old, new)| old != new);
    highest_changed.is_some_and(|stair| {
        from[stair] > to[stair] && moved(from, stair, from[stair] - to[stair]) == to
    })
}

fn sum(stairs: &[u64]) -> NimSum {
    NimSum::of(stairs.iter().copied().step_by(2))
}

impl Theory for Staircase {
    fn method(&self, _: usize) -> &'static str {
        "closed form"
    }

    fn verdict(&mut self, stairs: &[u64], _: &Meter) -> HeapVerdict {
        sum(stairs).verdict(self.0)
    }

    fn promising_moves(&self, stairs: &[u64], wanted: Wanted) -> Option<Vec<Position>> {
        let sum = sum(stairs);
        let winning = (0..stairs.len()).step_by(2).filter_map(|stair| {
            let (stones, above) = (stairs[stair], *stairs.get(stair + 1).unwrap_or(&0));
            let wanted = sum.winning_value(stones, self.0);
            if wanted < stones {
                return Some(moved(stairs, stair, stones - wanted));
            }
            let lacking = wanted - stones;
            (1..=above)
                .contains(&lacking)
                .then(|| moved(stairs, stair + 1, lacking))
        });
        let mut moves = Vec::from_iter(winning.take(wanted.most()));
        let lowest = stairs.iter().position(|&stones| stones > 0);
        moves.extend(lowest.map(|stair| moved(stairs, stair, 1)));
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let convention = self.0;
        Box::new(move |stairs| sum(stairs).verdict(convention).grundy)
    }
}
