//! The bare rules of heap games: their positions, and which moves are legal.

use std::ops::RangeInclusive;

use super::leftovers::{count_leftovers, leftovers};
use super::position::{Position, is_first_of_size, name, pair, position, replaced, surplus};
use super::range::TakeRange;
use super::runs::Runs;
use super::staircase;
use crate::answer::{Error, Result};
use crate::message;
use crate::solve::octal::{Take, Takes};

pub(super) const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

/// The most digits of a code, and the most numbers in a subtraction set.
pub(super) const MAX_TAKES: usize = 10_000;

/// Ranges are written out while they add at most so many heaps.
const MOST_HEAPS_IN_RANGES: u64 = 1_000_000;

/// Moves are listed while they, and the heaps that they leave in all, are no more than these.
const MOST_MOVES: u64 = 100_000;
const MOST_HEAPS: u64 = 4_000_000;

#[derive(Debug, Clone)]
pub(super) enum Rule {
    Nim,
    Wythoff,
    Staircase,
    Range(TakeRange),
    Takes(Takes),
}

pub(super) enum Start {
    Heaps(Position),
    Runs(Runs),
}

impl Rule {
    /// The same for all spellings of one rule.
    pub fn description(&self) -> String {
        let takes = match self {
            Self::Nim => return "nim".into(),
            Self::Wythoff => return "wythoff".into(),
            Self::Staircase => return "staircase".into(),
            Self::Range(range) if range.most - range.least >= MAX_TAKES as u64 => {
                return format!("subtract {}-{}", range.least, range.most);
            }
            Self::Range(range) => &Takes::subtracting(range.least..=range.most),
            Self::Takes(takes) if takes.unequal => return "grundy".into(),
            Self::Takes(takes) => takes,
        };
        let spell = |take: &Take| {
            let [empty, one, two, three] = take.leaves.map(u8::from);
            format!("{}:{}", take.stones, empty + 2 * one + 4 * two + 8 * three)
        };
        let mut words = Vec::from_iter(takes.takes.iter().map(spell));
        if let Some(repetition) = takes.repetition {
            words.push(format!(
                "every {} from {}",
                repetition.period, repetition.first
            ));
        }
        format!("octal digits {}", words.join(" "))
    }

    /// The start that has one heap of each size in each range.
    pub fn start(&self, ranges: &[RangeInclusive<u64>]) -> Result<Start> {
        if let Some(range) = ranges.iter().find(|range| *range.end() > MAX_HEAP) {
            let cause = "a heap has at most 10^18 stones";
            return Err(Error::start(&range.end().to_string(), cause, Vec::new()));
        }
        let added = ranges.iter().map(|range| range.end() - range.start());
        if added.fold(0, u64::saturating_add) > MOST_HEAPS_IN_RANGES {
            return match self {
                Self::Nim => Ok(Start::Runs(Runs::new(ranges))),
                _ => Err(Error::Limit(message!(
                    "except in nim, ranges have at most {MOST_HEAPS_IN_RANGES} heaps"
                ))),
            };
        }
        let heaps = ranges.iter().cloned().flatten();
        let heaps = match self {
            Self::Staircase => heaps.collect(),
            _ => position(heaps),
        };
        let refuse = |cause: &str| Err(Error::start(&name(&heaps), cause, Vec::new()));
        match self {
            Self::Wythoff if heaps.len() > 2 => refuse("Wythoff's game has two heaps"),
            Self::Staircase if heaps.iter().copied().fold(0, u64::saturating_add) > MAX_HEAP => {
                refuse("a staircase has at most 10^18 stones")
            }
            _ => Ok(Start::Heaps(heaps)),
        }
    }

    /// How many moves change this heap alone, or some number above `most`.
    fn move_count(&self, heap: u64, most: u64) -> u64 {
        match self {
            Self::Takes(takes) => count_leftovers(takes, heap, most),
            Self::Range(range) => range.rests(heap).end - range.rests(heap).start,
            Self::Nim | Self::Wythoff | Self::Staircase => heap,
        }
    }

    pub fn can_move(&self, heap: u64) -> bool {
        self.move_count(heap, 0) > 0
    }

    /// The indices of the heaps whose moves differ.
    fn unlike(&self, heaps: &[u64]) -> impl Iterator<Item = usize> {
        let has_order = matches!(self, Self::Staircase);
        (0..heaps.len()).filter(move |&index| has_order || is_first_of_size(heaps, index))
    }

    /// Whether at most this many moves change a single heap.
    pub fn has_at_most(&self, moves: u64, heaps: &[u64]) -> bool {
        let mut total = 0u64;
        for index in self.unlike(heaps) {
            total = total.saturating_add(self.move_count(heaps[index], moves));
            if total > moves {
                return false;
            }
        }
        true
    }

    pub fn has_few_moves(&self, heaps: &[u64]) -> bool {
        let most = MOST_MOVES.min(MOST_HEAPS / heaps.len().max(1) as u64);
        self.has_at_most(most, heaps)
    }

    /// Every move, perhaps with repeats; or `None` if they are too many to list.
    pub fn all_moves(&self, heaps: &[u64]) -> Option<Vec<Position>> {
        if !self.has_few_moves(heaps) {
            return None;
        }
        let mut moves = Vec::new();
        for index in self.unlike(heaps) {
            let heap = heaps[index];
            let leaving = |rest| replaced(heaps, index, [rest]);
            match self {
                Self::Takes(takes) => {
                    let all = leftovers(takes, heap, u64::MAX);
                    moves.extend(all.map(|left| replaced(heaps, index, left)));
                }
                Self::Range(range) => moves.extend(range.rests(heap).map(leaving)),
                Self::Nim | Self::Wythoff => moves.extend((0..heap).map(leaving)),
                Self::Staircase => {
                    moves.extend((1..=heap).map(|stones| staircase::moved(heaps, index, stones)));
                }
            }
        }
        if let (Self::Wythoff, &[small, large]) = (self, heaps) {
            moves.extend((1..=small).map(|taken| position([small - taken, large - taken])));
        }
        Some(moves)
    }

    pub fn allows(&self, from: &[u64], to: &[u64]) -> bool {
        match self {
            Self::Wythoff => return to.len() <= 2 && wythoff_allows(pair(from), pair(to)),
            Self::Staircase => return staircase::allows(from, to),
            _ => {}
        }
        let [heap] = surplus(from, to)[..] else {
            return false;
        };
        let left = surplus(to, from);
        if left.len() > 3 {
            return false;
        }
        let Some(taken) = heap.checked_sub(left.iter().sum()) else {
            return false;
        };
        match self {
            Self::Takes(takes) => {
                let is_barred = takes.unequal && left.len() == 2 && left[0] == left[1];
                !is_barred && takes.leaves(taken)[left.len()]
            }
            Self::Range(range) => left.len() < 2 && (range.least..=range.most).contains(&taken),
            _ => left.len() < 2,
        }
    }
}

fn wythoff_allows([a, b]: [u64; 2], [small, large]: [u64; 2]) -> bool {
    let reaches = |c: u64, d: u64| {
        let takes_some = c <= a && d <= b && c + d < a + b;
        takes_some && (c == a || d == b || a - c == b - d)
    };
    reaches(small, large) || reaches(large, small)
}
