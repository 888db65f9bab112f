//! The bare rules of heap games.

use crate::examiner::{Result, require};
use crate::positions::rules::{BareOptions, BareRules};

/// No proof lists more moves than this, or moves that leave more heaps in all.
const MOST_MOVES: usize = 1 << 20;
const MOST_HEAPS: usize = 1 << 25;

/// Taking so many stones from a heap, and whether that may leave no heap, one or two.
#[derive(Debug, Clone, Copy)]
pub struct BareTake {
    pub stones: u64,
    pub leaves: [bool; 3],
}

#[derive(Debug, Clone)]
pub struct BareTakes {
    pub takes: Vec<BareTake>,
    /// The two heaps of a split must differ.
    pub unequal: bool,
}

impl BareTakes {
    pub fn splits(&self) -> bool {
        self.takes.iter().any(|take| take.leaves[2])
    }

    /// The single heaps that a move can leave of one. No heap is a heap of 0.
    pub fn singles(&self, heap: u64) -> impl Iterator<Item = u64> {
        self.takes.iter().filter_map(move |take| {
            let rest = heap.checked_sub(take.stones)?;
            take.leaves[usize::from(rest > 0)].then_some(rest)
        })
    }

    /// The stones that a move can leave in two heaps, each with the most that the smaller can have.
    pub fn doubles(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let splitting = self.takes.iter().filter(|take| take.leaves[2]);
        let rests = splitting.filter_map(move |take| heap.checked_sub(take.stones));
        rests.map(|rest| (rest, rest.saturating_sub(self.unequal.into()) / 2))
    }
}

#[derive(Debug, Clone)]
pub enum BareHeapRule {
    Nim,
    Wythoff,
    Takes(BareTakes),
}

#[derive(Debug, Clone)]
pub struct BareHeapGame {
    pub rule: BareHeapRule,
    pub misere: bool,
}

/// Ascending, and without the empty heaps.
pub fn tidy(mut heaps: Vec<u64>) -> Vec<u64> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    heaps
}

impl BareHeapGame {
    /// What a move can leave of one heap.
    fn leftovers(&self, heap: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
        let BareHeapRule::Takes(takes) = &self.rule else {
            return Box::new((0..heap).map(|left| [0, left]));
        };
        let splits = |(rest, most)| (1..=most).map(move |smaller| [smaller, rest - smaller]);
        let singles = takes.singles(heap).map(|rest| [0, rest]);
        Box::new(singles.chain(takes.doubles(heap).flat_map(splits)))
    }

    /// Each position that a move leads to, once.
    pub fn moves(&self, heaps: &[u64]) -> Result<Vec<Vec<u64>>> {
        let most = MOST_MOVES.min(MOST_HEAPS / heaps.len().max(1));
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            if index > 0 && heaps[index - 1] == heap {
                continue;
            }
            for left in self.leftovers(heap) {
                require!(moves.len() < most, "the moves are too many to list");
                moves.push(tidy([&heaps[..index], &left, &heaps[index + 1..]].concat()));
            }
        }
        if let (BareHeapRule::Wythoff, &[small, large]) = (&self.rule, heaps) {
            moves.extend((1..=small).map(|taken| tidy(vec![small - taken, large - taken])));
        }
        moves.sort_unstable();
        moves.dedup();
        Ok(moves)
    }
}

impl BareRules for BareHeapGame {
    type Position = Vec<u64>;

    fn size(&self) -> usize {
        MOST_MOVES
    }

    fn name(&mut self, heaps: &Vec<u64>) -> Result<String> {
        Ok(Vec::from_iter(heaps.iter().map(u64::to_string)).join(","))
    }

    fn options(&mut self, heaps: &Vec<u64>) -> Result<BareOptions<Vec<u64>>> {
        Ok(BareOptions::plain(self.moves(heaps)?, self.misere))
    }
}
