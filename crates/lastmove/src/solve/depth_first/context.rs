//! What one thread of a search works with: its rules, its access to the table, and its counters.

use super::access::{Knowledge, TableAccess, TableEntry};
use crate::question::Pacer;
use crate::rules::{Features, Finish, MoveList, Rules, Seat};
use crate::solve::busy::BusyCounts;
use crate::solve::expansion::{self, Stop};

/// What a thread has done in an epoch.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WorkDone {
    /// The positions that it added to the table, and the bytes that they own.
    pub added: usize,
    pub owned: usize,
    /// One unit for each position that it expanded, and one for each move.
    pub work: usize,
}

pub(crate) struct SearchContext<'a, R: Rules, N: Knowledge> {
    pub rules: &'a mut R,
    pub table: TableAccess<'a, R::Position, N>,
    /// The positions that this thread has expanded in all epochs.
    pub nodes: u64,
    pub pacer: Pacer<'a>,
    pub(super) known: Features,
    pub busy: &'a BusyCounts,
    pub(super) done: WorkDone,
}

impl<R: Rules, N: Knowledge> SearchContext<'_, R, N> {
    /// As [`expansion::expand_with`], which counts as one node. It stops at a feature that is not
    /// known yet.
    #[inline]
    pub fn expand(
        &mut self,
        position: &R::Position,
        seat: Seat,
        finish: Option<Finish>,
        moves: &mut MoveList<R::Position>,
    ) -> Result<(), Stop> {
        self.nodes += 1;
        self.pacer.count_node();
        expansion::expand_with(self.rules, position, seat, finish, moves)?;
        self.done.work += 1 + moves.positions.len();
        if !self.known.has_all(moves.features) {
            return Err(Stop::Found(moves.features));
        }
        Ok(())
    }

    /// Stores a result in the table. Its cost is the nodes expanded since `began`.
    #[inline]
    pub fn store(
        &mut self,
        position: R::Position,
        seat: Seat,
        hash: u64,
        knowledge: N,
        began: u64,
    ) {
        let owned = self.rules.heap_bytes(&position);
        let cost = (self.nodes - began + 1).ilog2() as u8;
        let entry = TableEntry::new(position, seat, knowledge, cost);
        if self.table.put(entry, hash) {
            self.done.added += 1;
            self.done.owned += owned;
        }
    }
}
