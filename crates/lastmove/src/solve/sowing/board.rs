//! The moves of Kalah. A row has a byte for each pit, in the order of sowing.

use std::sync::Arc;

pub(crate) const MOST_PITS: usize = 16;
pub(crate) const MOST_SEEDS: usize = 255;

const ONE_IN_EACH: u128 = u128::MAX / 255;

#[derive(Debug, Clone)]
pub(crate) struct SowingBoard {
    pub pits: usize,
    has_empty_captures: bool,
    /// For each pit and each number of seeds in it.
    spreads: Arc<[Spread]>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Spread {
    /// What the mover's row and the other gain.
    gains: [u128; 2],
    stored: u8,
    /// Where the last seed falls: in the mover's pits, then the store, then the other's pits.
    last: u8,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sown {
    /// The row of the move's maker, and the other.
    pub rows: [u128; 2],
    /// The seeds that its maker stores. The opponent stores any others that have left the rows.
    pub stored: i32,
    pub again: bool,
}

/// The sum fits a byte, so multiplying adds all pits up in the last one.
#[inline(always)]
pub(crate) fn seeds_in(row: u128) -> i32 {
    (row.wrapping_mul(ONE_IN_EACH) >> 120) as i32
}

#[inline(always)]
pub(crate) fn pit_of(row: u128, pit: usize) -> u8 {
    (row >> (8 * (pit % MOST_PITS))) as u8
}

impl SowingBoard {
    pub fn new(pits: usize, has_empty_captures: bool) -> Self {
        let mut spreads = Vec::new();
        for pit in 0..pits {
            let mut spread = Spread::default();
            for place in (pit + 1..).take(MOST_SEEDS + 1) {
                spreads.push(spread);
                let place = place % (2 * pits + 1);
                spread.last = place as u8;
                match place.checked_sub(pits) {
                    None => spread.gains[0] += 1 << (8 * place),
                    Some(0) => spread.stored += 1,
                    Some(beyond) => spread.gains[1] += 1 << (8 * (beyond - 1)),
                }
            }
        }
        Self {
            pits,
            has_empty_captures,
            spreads: spreads.into(),
        }
    }

    /// The mover's row is the first, and the pit has seeds.
    #[inline(always)]
    pub fn sow(&self, [own, other]: [u128; 2], pit: usize) -> Sown {
        let emptied = |row: u128, pit: usize| row & !(255 << (8 * (pit % MOST_PITS)));
        let spread = &self.spreads[pit * (MOST_SEEDS + 1) + usize::from(pit_of(own, pit))];
        let (mut own, mut other) = (emptied(own, pit) + spread.gains[0], other + spread.gains[1]);
        let (mut stored, last) = (i32::from(spread.stored), usize::from(spread.last));
        if last < self.pits && pit_of(own, last) == 1 {
            let opposite = self.pits - 1 - last;
            if self.has_empty_captures || pit_of(other, opposite) > 0 {
                stored += 1 + i32::from(pit_of(other, opposite));
                (own, other) = (emptied(own, last), emptied(other, opposite));
            }
        }
        if own == 0 || other == 0 {
            return Sown {
                rows: [0, 0],
                stored: stored + seeds_in(own),
                again: false,
            };
        }
        Sown {
            rows: [own, other],
            stored,
            again: last == self.pits,
        }
    }
}
