//! The bare rules of heap games.

use crate::examiner::{Result, require};
use crate::positions::rules::{BareOptions, BareRules};

/// No proof lists more moves than this, or moves that leave more heaps in all.
const MOST_MOVES: usize = 1 << 20;
const MOST_HEAPS: usize = 1 << 25;

/// Taking so many stones from a heap, and whether that may leave no heap, one, two or three.
#[derive(Debug, Clone, Copy)]
pub struct BareTake {
    pub stones: u64,
    /// Any multiple of this may be taken besides.
    pub period: Option<u64>,
    pub leaves: [bool; 4],
}

#[derive(Debug, Clone)]
pub struct BareTakes {
    pub takes: Vec<BareTake>,
    /// The two heaps of a split must differ.
    pub unequal: bool,
}

impl BareTakes {
    /// The most heaps that a move can leave of one, and at least 1.
    pub fn most_heaps(&self) -> usize {
        let is_allowed = |&heaps: &usize| self.takes.iter().any(|take| take.leaves[heaps]);
        [3, 2].into_iter().find(is_allowed).unwrap_or(1)
    }

    pub fn splits(&self) -> bool {
        self.most_heaps() > 1
    }

    /// The stones that a move can leave of a heap, where it may leave them in so many heaps.
    fn rests(&self, heap: u64, heaps: usize) -> impl Iterator<Item = u64> {
        let allowed = self.takes.iter().filter(move |take| take.leaves[heaps]);
        allowed.flat_map(move |take| {
            let next = |rest: &u64| rest.checked_sub(take.period?);
            std::iter::successors(heap.checked_sub(take.stones), next)
        })
    }

    /// The single heaps that a move can leave of one. No heap is a heap of 0.
    pub fn singles(&self, heap: u64) -> impl Iterator<Item = u64> {
        let clears = |take: &BareTake| match (heap.checked_sub(take.stones), take.period) {
            (Some(rest), Some(period)) => rest % period == 0,
            (rest, _) => rest == Some(0),
        };
        let can_clear = self.takes.iter().any(|take| take.leaves[0] && clears(take));
        let rests = self.rests(heap, 1).filter(|&rest| rest > 0);
        rests.chain(can_clear.then_some(0))
    }

    /// The stones that a move can leave in two heaps, each with the most that the smaller can have.
    pub fn doubles(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let rests = self.rests(heap, 2);
        rests.map(|rest| (rest, rest.saturating_sub(self.unequal.into()) / 2))
    }

    /// The three heaps that a move can leave of one.
    pub fn triples(&self, heap: u64) -> impl Iterator<Item = [u64; 3]> {
        self.rests(heap, 3).flat_map(|rest| {
            (1..=rest / 3).flat_map(move |least| {
                let middles = least..=(rest - least) / 2;
                middles.map(move |middle| [least, middle, rest - least - middle])
            })
        })
    }
}

#[derive(Debug, Clone)]
pub enum BareHeapRule {
    Nim,
    Wythoff,
    /// The heaps are stairs, from the lowest.
    Staircase,
    /// The least and the most that a move takes.
    Range([u64; 2]),
    Takes(BareTakes),
}

impl BareHeapRule {
    /// The rule as a list, if a table of values can be about it.
    pub fn takes(&self) -> Option<BareTakes> {
        match *self {
            Self::Takes(ref takes) => Some(takes.clone()),
            Self::Range([least, most]) if most - least < MOST_MOVES as u64 => {
                let takes = (least..=most).map(|stones| BareTake {
                    stones,
                    period: None,
                    leaves: [true, true, false, false],
                });
                Some(BareTakes {
                    takes: takes.collect(),
                    unequal: false,
                })
            }
            _ => None,
        }
    }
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
    fn leftovers(&self, heap: u64) -> Box<dyn Iterator<Item = [u64; 3]> + '_> {
        let single = |rest| [0, 0, rest];
        match self.rule {
            BareHeapRule::Takes(ref takes) => {
                let splits = |(rest, most)| (1..=most).map(move |less| [0, less, rest - less]);
                let doubles = takes.doubles(heap).flat_map(splits);
                let singles = takes.singles(heap).map(single);
                Box::new(singles.chain(doubles).chain(takes.triples(heap)))
            }
            BareHeapRule::Range([least, most]) => {
                Box::new((least..=most.min(heap)).map(move |taken| single(heap - taken)))
            }
            _ => Box::new((0..heap).map(single)),
        }
    }

    /// The position in which this is left of the heap at an index.
    fn after(&self, heaps: &[u64], index: usize, left: [u64; 3]) -> Vec<u64> {
        let BareHeapRule::Staircase = self.rule else {
            return tidy([&heaps[..index], &left, &heaps[index + 1..]].concat());
        };
        let mut stairs = heaps.to_vec();
        stairs[index] = left[2];
        if index > 0 {
            stairs[index - 1] += heaps[index] - left[2];
        }
        stairs
    }

    /// Each position that a move leads to, once.
    pub fn moves(&self, heaps: &[u64]) -> Result<Vec<Vec<u64>>> {
        let most = MOST_MOVES.min(MOST_HEAPS / heaps.len().max(1));
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            let has_order = matches!(self.rule, BareHeapRule::Staircase);
            if !has_order && index > 0 && heaps[index - 1] == heap {
                continue;
            }
            for left in self.leftovers(heap) {
                require!(moves.len() < most, "the moves are too many to list");
                moves.push(self.after(heaps, index, left));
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
