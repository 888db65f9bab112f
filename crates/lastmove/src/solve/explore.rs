//! Writes out a game's graph of positions, as far as a budget allows.

use std::hash::Hash;

use super::retrograde::Retrograde;
use super::source::{Source, Stop};
use crate::collections::numbering::Numbering;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::Convention;

/// Positions and moves stay countable in 30 bits.
const MOST_MOVES: usize = 1 << 29;

/// A move takes 8 bytes here, and as many again in the analysis.
const BYTES_PER_MOVE: usize = 16;

/// A report takes a lock, so it is made only once for this many positions.
const POSITIONS_PER_REPORT: usize = 1024;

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

    /// Goes on until all is written out or the budget ends. Each position expanded is one node.
    pub fn extend(&mut self, source: &mut impl Source<Position = P>, meter: &Meter) -> Result<()> {
        let mut next = Vec::new();
        let mut pacer = meter.pacer();
        let mut last_work = 0;
        while !self.is_complete() {
            if !self.has_room(source, meter) || pacer.is_spent_after(last_work) {
                break;
            }
            last_work = match self.expand(source, &mut next) {
                Ok(work) => work,
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Budget | Stop::Cycle) => break,
            };
            pacer.count_node();
            if self.expanded.is_multiple_of(POSITIONS_PER_REPORT) {
                meter.report(self.expanded, self.numbering.items.len());
            }
        }
        Ok(())
    }

    #[inline]
    fn has_room(&self, source: &impl Source<Position = P>, meter: &Meter) -> bool {
        meter.allows_memory(self.bytes + source.own_bytes()) && self.moves.len() <= MOST_MOVES
    }

    /// Lists the moves of the first position that has none listed. Returns the work done: a unit
    /// for the position, and one for each move. `next` is scratch space.
    #[inline]
    fn expand(
        &mut self,
        source: &mut impl Source<Position = P>,
        next: &mut Vec<P>,
    ) -> std::result::Result<usize, Stop> {
        source.moves(&self.numbering.items[self.expanded], next)?;
        let work = 1 + next.len();
        for position in next.drain(..) {
            let bytes = source.heap_bytes(&position) + Numbering::<Vec<P>>::OVERHEAD;
            let (number, is_new) = self.numbering.insert(position);
            self.moves.push([self.expanded as u32, number]);
            self.bytes += BYTES_PER_MOVE + if is_new { bytes } else { 0 };
        }
        self.expanded += 1;
        Ok(work)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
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
