//! Writes out a game's graph of positions, as far as a budget allows.

use std::hash::Hash;

use super::retrograde::Retrograde;
use super::source::{Source, Stop};
use crate::collections::numbering::Numbering;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::Convention;

/// Positions and moves stay countable in 30 bits.
const MOST: usize = 1 << 29;

/// The positions that play can reach from the first, breadth first.
#[derive(Debug)]
pub(crate) struct Explored<P> {
    pub numbering: Numbering<Vec<P>>,
    pub moves: Vec<[u32; 2]>,
    /// How many positions have their moves listed.
    expanded: usize,
    bytes: usize,
}

impl<P: Eq + Hash> Explored<P> {
    pub fn new(start: P) -> Self {
        let mut numbering = Numbering::<Vec<P>>::default();
        numbering.insert(start);
        Self {
            numbering,
            moves: Vec::new(),
            expanded: 0,
            bytes: 0,
        }
    }

    /// Goes on until all is written out or the budget ends.
    pub fn extend(&mut self, source: &mut impl Source<Position = P>, meter: &Meter) -> Result<()> {
        let mut next = Vec::new();
        let mut pacer = meter.pacer();
        let mut work = 0;
        let has_room = |own: &Self, rules_bytes: usize| {
            meter.allows_memory(own.bytes + rules_bytes) && own.moves.len() <= MOST
        };
        while !self.is_complete()
            && has_room(self, source.own_bytes())
            && !pacer.is_spent_after(work)
        {
            match source.moves(&self.numbering.items[self.expanded], &mut next) {
                Ok(()) => {}
                Err(Stop::Failed(error)) => return Err(error),
                Err(_) => break,
            }
            work = 1 + next.len();
            for position in next.drain(..) {
                let bytes = source.heap_bytes(&position) + Numbering::<Vec<P>>::OVERHEAD;
                let (number, is_new) = self.numbering.insert(position);
                self.moves.push([self.expanded as u32, number]);
                // A move is kept once here, and twice more by the analysis.
                self.bytes += 16 + if is_new { bytes } else { 0 };
            }
            self.expanded += 1;
            pacer.count_node();
            if self.expanded.is_multiple_of(1024) {
                meter.report(self.expanded, self.numbering.items.len());
            }
        }
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.numbering.items.len()
    }

    pub fn analyse(&self, convention: Convention) -> Retrograde {
        Retrograde::new(
            self.numbering.items.len(),
            self.expanded,
            &self.moves,
            convention,
        )
    }
}
