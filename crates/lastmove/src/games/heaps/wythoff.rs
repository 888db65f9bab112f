//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! The mover loses exactly at the pairs (⌊kφ⌋, ⌊kφ⌋ + k) (Wythoff, 1907). Under misère, (0, 1) and
//! (2, 2) take the place of (0, 0) and (1, 2). They fill the same rows, columns and diagonals, so
//! no other pair changes.

use std::sync::Arc;

use super::position::{Position, pair, position};
use super::rules::Rule;
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted, cuts_to_the_end};
use crate::answer::{Convention, Outcome};
use crate::question::Meter;

/// The largest heap for which Grundy values are found. No closed form is known for those.
pub(super) const MOST_VALUED: u64 = 2000;

const SMALL_MISERE_LOSSES: [[u64; 2]; 2] = [[0, 1], [2, 2]];

pub(super) struct Wythoff {
    convention: Convention,
    /// Grundy values, by the smaller heap and then the larger.
    values: Arc<Vec<Vec<u16>>>,
}

impl Wythoff {
    pub fn new(convention: Convention) -> Self {
        Self {
            convention,
            values: Arc::default(),
        }
    }
}

impl Theory for Wythoff {
    fn method(&self, _: usize) -> &'static str {
        "closed form"
    }

    fn prepare(&mut self, heaps: &[u64], meter: &Meter) -> bool {
        let [small, large] = pair(heaps);
        if self.convention.is_misere()
            || large > MOST_VALUED
            || look_up(&self.values, heaps).is_some()
        {
            return true;
        }
        self.values = Arc::new(grundy_values(small as usize, large as usize, meter));
        look_up(&self.values, heaps).is_some()
    }

    fn verdict(&mut self, heaps: &[u64], _: &Meter) -> HeapVerdict {
        let [small, large] = pair(heaps);
        let loses = if self.convention.is_misere() && large <= 2 {
            SMALL_MISERE_LOSSES.contains(&[small, large])
        } else {
            golden(large - small) == small
        };
        HeapVerdict {
            outcome: Outcome::win_if(!loses),
            grundy: look_up(&self.values, heaps),
        }
    }

    fn promising_moves(&self, heaps: &[u64], _: Wanted) -> Option<Vec<Position>> {
        let mut moves = cuts_to_the_end(heaps);
        for target in nearby_losses(pair(heaps)) {
            let target = position(target);
            if Rule::Wythoff.allows(heaps, &target) {
                moves.push(target);
            }
        }
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let values = Arc::clone(&self.values);
        Box::new(move |heaps| look_up(&values, heaps))
    }

    fn bytes(&self) -> usize {
        self.values.iter().map(|row| size_of_val(&row[..])).sum()
    }
}

fn look_up(values: &[Vec<u16>], heaps: &[u64]) -> Option<u64> {
    let [small, large] = pair(heaps).map(|heap| usize::try_from(heap).ok());
    let value = *values.get(small?)?.get(large?)?;
    Some(value.into())
}

/// ⌊kφ⌋, exactly.
fn golden(k: u64) -> u64 {
    let k = u128::from(k);
    ((k + (5 * k * k).isqrt()) / 2) as u64
}

/// Losing pairs of either convention, among which are all that one move can reach.
fn nearby_losses([small, large]: [u64; 2]) -> Vec<[u64; 2]> {
    let mut indices = vec![large - small];
    for heap in [small, large] {
        // A heap x is the lower of pair number x / φ, or the upper of pair number x / φ², give or take one.
        let over_phi = golden(heap) - heap;
        let over_phi_squared = heap - over_phi;
        indices.extend([
            over_phi,
            over_phi + 1,
            over_phi_squared,
            over_phi_squared.saturating_sub(1),
        ]);
    }
    let losses = indices.into_iter().map(|k| [golden(k), golden(k) + k]);
    losses.chain(SMALL_MISERE_LOSSES).collect()
}

/// The values of the pairs up to these heaps, row by row, as far as the budget goes. A pair's value
/// is the least that its row, its column and its diagonal do not hold yet.
fn grundy_values(small: usize, large: usize, meter: &Meter) -> Vec<Vec<u16>> {
    // A value is at most the number of moves.
    let no_values = vec![0u64; (2 * small + large) / 64 + 2];
    let lines = small + 2 * large + 2;
    let bytes = lines * size_of_val(&no_values[..]) + (small + 1) * (large + 1) * size_of::<u16>();
    let mut values = Vec::new();
    if !meter.allows_memory(bytes) {
        return values;
    }
    let mut columns = vec![no_values.clone(); large + 1];
    let mut diagonals = vec![no_values.clone(); small + large + 1];
    for first in 0..=small {
        // The first rows take no time, and a small position has its value even when the time is up.
        if first % 32 == 31 && meter.is_spent() {
            break;
        }
        let mut row = no_values.clone();
        let cells = (0..=large).map(|second| {
            let diagonal = &mut diagonals[small + second - first];
            take_least([&mut row, &mut columns[second], diagonal])
        });
        values.push(cells.collect());
    }
    values
}

/// Finds the least value that is in none of three bit sets, and adds it to each.
fn take_least(mut lines: [&mut Vec<u64>; 3]) -> u16 {
    let mut word = 0;
    loop {
        let taken = lines[0][word] | lines[1][word] | lines[2][word];
        if taken != u64::MAX {
            for line in &mut lines {
                line[word] |= 1 << taken.trailing_ones();
            }
            return 64 * word as u16 + taken.trailing_ones() as u16;
        }
        word += 1;
    }
}
