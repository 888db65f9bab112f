//! A table of the values of single heaps, and the theorem that it goes on for ever.
//!
//! Under normal play a value is a Grundy value. Under misère no heap may split, and a value is 1
//! for a win and 0 for a loss.

use super::rules::BareTakes;
use crate::examiner::{CheckBudget, Result, require};

const HEAPS_BETWEEN_POLLS: usize = 64;

pub struct ValueTable {
    takes: BareTakes,
    misere: bool,
    values: Vec<u16>,
    /// The preperiod and the period.
    period: Option<[u64; 2]>,
    mask: u32,
    /// The heaps of either colour, without the empty one.
    by_colour: [Vec<usize>; 2],
}

/// A heap's colour is the parity of some bits of its value and of its size's lowest. So the colours
/// of two heaps add up to that of their total size and the XOR of their values.
fn colour(mask: u32, size: usize, value: u16) -> usize {
    let bits = u32::from(value) << 1 | (size % 2) as u32;
    (bits & mask).count_ones() as usize % 2
}

impl ValueTable {
    pub fn new(takes: BareTakes, misere: bool) -> Self {
        Self {
            takes,
            misere,
            values: Vec::new(),
            period: None,
            mask: 0,
            by_colour: Default::default(),
        }
    }

    pub fn value(&self, heap: u64) -> Option<u16> {
        let heap = match self.period {
            Some([preperiod, period]) if heap >= preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        self.values.get(usize::try_from(heap).ok()?).copied()
    }

    pub fn extend(&mut self, values: &[u16], mask: u32, budget: &CheckBudget) -> Result<()> {
        require!(
            !values.is_empty() && self.period.is_none(),
            "the step adds nothing"
        );
        require!(
            !self.misere || !self.takes.splits(),
            "under misère, no heap of a table may split"
        );
        require!(
            self.values.is_empty() || mask == self.mask,
            "the mask has changed"
        );
        self.mask = mask;
        let most_heaps = self.takes.most_heaps();
        budget.hold(values.len() * 2 * (size_of::<u16>() + size_of::<usize>()));
        for &value in values {
            let heap = self.values.len();
            if heap.is_multiple_of(HEAPS_BETWEEN_POLLS) || most_heaps > 2 {
                budget.poll()?;
            }
            let is_right = if self.misere {
                value == self.misere_value(heap)
            } else {
                !self.has_move_to(heap, value) && self.has_moves_below(heap, value)
            };
            require!(is_right, "a heap of {heap} does not have the value {value}");
            self.values.push(value);
            if heap > 0 && most_heaps > 1 {
                self.by_colour[colour(mask, heap, value)].push(heap);
            }
        }
        Ok(())
    }

    fn single_values(&self, heap: usize) -> impl Iterator<Item = u16> {
        let rests = self.takes.singles(heap as u64);
        rests.map(|rest| self.values[rest as usize])
    }

    /// The values of the moves that leave one heap or none, and of those that leave three.
    fn odd_values(&self, heap: usize) -> impl Iterator<Item = u16> {
        let triples = self.takes.triples(heap as u64);
        let values = triples.map(|heaps| heaps.map(|heap| self.values[heap as usize]));
        self.single_values(heap)
            .chain(values.map(|[a, b, c]| a ^ b ^ c))
    }

    fn doubles(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let doubles = self.takes.doubles(heap as u64);
        doubles.map(|(rest, most)| (rest as usize, most as usize))
    }

    /// The values of the splits of so many stones whose smaller heap has at most `most`.
    fn split_values(&self, rest: usize, most: usize) -> impl Iterator<Item = u16> {
        let smaller = self.values.get(1..=most).unwrap_or_default().iter();
        let larger = self.values[rest - most..rest].iter().rev();
        smaller.zip(larger).map(|(a, b)| a ^ b)
    }

    /// The same, of the splits in which one heap has the rarer colour.
    fn rare_split_values(&self, rest: usize, most: usize) -> impl Iterator<Item = u16> {
        let rare = self.by_colour.iter().min_by_key(|heaps| heaps.len());
        let heaps = rare.into_iter().flatten();
        heaps
            .take_while(move |&&heap| heap < rest)
            .filter(move |&&heap| heap.min(rest - heap) <= most)
            .map(move |&heap| self.values[heap] ^ self.values[rest - heap])
    }

    fn misere_value(&self, heap: usize) -> u16 {
        let least = self.single_values(heap).min();
        u16::from(least != Some(1))
    }

    fn has_move_to(&self, heap: usize, value: u16) -> bool {
        let splits_into_it = |(rest, most): (usize, usize)| {
            // If the colours of the two heaps must differ, one of them has the rarer.
            if colour(self.mask, rest, value) == 1 {
                self.rare_split_values(rest, most)
                    .any(|other| other == value)
            } else {
                self.split_values(rest, most)
                    .filter(|&other| other == value)
                    .count()
                    > 0
            }
        };
        self.odd_values(heap).any(|other| other == value) || self.doubles(heap).any(splits_into_it)
    }

    fn has_moves_below(&self, heap: usize, value: u16) -> bool {
        let mut is_missing = vec![true; value.into()];
        let mut missing = is_missing.len();
        let mut is_all_found_with = |other: u16| {
            if let Some(slot) = is_missing.get_mut(usize::from(other)) {
                missing -= usize::from(std::mem::take(slot));
            }
            missing == 0
        };
        if value == 0 || self.odd_values(heap).any(&mut is_all_found_with) {
            return true;
        }
        for (rest, most) in self.doubles(heap) {
            let mut values = self.rare_split_values(rest, most);
            if values.any(&mut is_all_found_with) {
                return true;
            }
        }
        // The takes go side by side, since each value may be common for one of them alone.
        let mut splits = Vec::from_iter(
            self.doubles(heap)
                .map(|(rest, most)| self.split_values(rest, most)),
        );
        for _ in 0..heap.div_ceil(2 * 256) {
            for values in &mut splits {
                if values.take(256).any(&mut is_all_found_with) {
                    return true;
                }
            }
        }
        false
    }

    /// Guy and Smith's theorem, or without splits a window that repeats.
    pub fn set_period(&mut self, preperiod: u64, period: u64) -> Result<()> {
        require!(period > 0 && self.period.is_none(), "the step adds nothing");
        let is_finite = self.takes.takes.iter().all(|take| take.period.is_none());
        require!(
            is_finite && !self.takes.unequal,
            "no theorem gives this game a period"
        );
        let most_taken = self.takes.takes.iter().map(|take| take.stones).max();
        let copies = self.takes.most_heaps() as u128;
        let needed = copies * (u128::from(preperiod.max(1)) + u128::from(period))
            + u128::from(most_taken.unwrap_or(0));
        require!(
            needed <= self.values.len() as u128,
            "this period needs the values of {needed} heaps"
        );
        let tail = &self.values[preperiod as usize..];
        let repeats = tail.starts_with(&tail[period as usize..]);
        require!(repeats, "the values do not repeat so");
        self.period = Some([preperiod, period]);
        Ok(())
    }
}
