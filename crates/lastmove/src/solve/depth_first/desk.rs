//! What one thread of a search works with during a shift.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::access::{Access, Note, Record};
use crate::question::meter::Pacer;
use crate::rules::{Features, Finish, MoveList, Rules, Seat};
use crate::solve::referee::{self, Stop};

/// A power of two, far above the positions that are marked at one time.
const MARKS: usize = 1 << 14;

/// Which positions some thread has been searching for a while, by their hashes. It only steers
/// the threads apart, so a collision does no harm.
#[derive(Debug, Default)]
pub(super) struct Marks(Vec<AtomicU8>);

impl Marks {
    pub fn new() -> Self {
        Self((0..MARKS).map(|_| AtomicU8::new(0)).collect())
    }

    /// `None` while one thread works alone.
    #[inline]
    fn of(&self, hash: u64) -> Option<&AtomicU8> {
        self.0.get(hash as usize % MARKS)
    }

    pub fn set(&self, hash: u64) {
        if let Some(mark) = self.of(hash) {
            mark.fetch_add(1, Relaxed);
        }
    }

    pub fn clear(&self, hash: u64) {
        if let Some(mark) = self.of(hash) {
            mark.fetch_sub(1, Relaxed);
        }
    }
}

/// What a thread has done in a shift.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    /// The positions that it added to the table, and the bytes that they own.
    pub added: usize,
    pub owned: usize,
    /// A unit for each position that it expanded, and one for each move.
    pub work: usize,
}

pub(crate) struct Desk<'a, R: Rules, N> {
    pub rules: &'a mut R,
    pub memo: Access<'a, R::Position, N>,
    /// The positions that this thread has expanded in all shifts.
    pub nodes: u64,
    pub pacer: Pacer<'a>,
    pub(super) known: Features,
    pub(super) marks: &'a Marks,
    pub(super) tally: Tally,
}

impl<R: Rules, N: Note> Desk<'_, R, N> {
    /// As [`referee::ask`], which counts as one node. It stops at a feature that is not known yet.
    #[inline]
    pub fn expand(
        &mut self,
        position: &R::Position,
        seat: Seat,
        moves: &mut MoveList<R::Position>,
    ) -> Result<Option<Finish>, Stop> {
        let finish = self.rules.result(position, seat)?;
        self.expand_with(position, seat, finish, moves)?;
        Ok(finish)
    }

    /// The same, where the position's result is known already.
    #[inline]
    pub fn expand_with(
        &mut self,
        position: &R::Position,
        seat: Seat,
        finish: Option<Finish>,
        moves: &mut MoveList<R::Position>,
    ) -> Result<(), Stop> {
        self.nodes += 1;
        self.pacer.count_node();
        referee::list(self.rules, position, seat, finish, moves)?;
        self.tally.work += 1 + moves.positions.len();
        if !self.known.has_all(moves.features) {
            return Err(Stop::Found(moves.features));
        }
        Ok(())
    }

    /// Keeps what was found since `nodes` stood at `began`.
    #[inline]
    pub fn store(&mut self, position: R::Position, seat: Seat, hash: u64, note: N, began: u64) {
        let owned = self.rules.heap_bytes(&position);
        let record = Record {
            position,
            seat,
            note,
            cost: (self.nodes - began + 1).ilog2() as u8,
        };
        if self.memo.put(record, hash) {
            self.tally.added += 1;
            self.tally.owned += owned;
        }
    }

    /// Whether another thread seems to be searching the position of this hash.
    #[inline]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.marks
            .of(hash)
            .is_some_and(|mark| mark.load(Relaxed) > 0)
    }
}
