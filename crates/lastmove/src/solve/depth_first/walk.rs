//! One thread's way down and up the game, as the search that runs it sees it.

use super::access::Note;
use super::desk::Desk;
use crate::rules::{Rules, Seat};
use crate::solve::referee::Stop;

const KEPT_BYTES: usize = 1 << 16;

/// A line of positions from the root down, and the method that extends it. It does not recurse, so
/// it can rest between any two steps.
pub(crate) trait Walk<P>: Send + Sized {
    type Note: Note;
    type Question: Copy + Send;

    fn answers(note: Self::Note, question: Self::Question) -> bool;

    /// An empty line for another thread, unless the method works on one alone.
    fn fork(&self) -> Option<Self>;

    /// Puts the root on the empty line.
    fn begin<R: Rules<Position = P>>(
        &mut self,
        root: Root<P, Self::Question>,
        desk: &mut Desk<R, Self::Note>,
    ) -> Result<(), Stop>;

    /// Enters or leaves one position. On leaving the root, it returns the answer.
    fn step<R: Rules<Position = P>>(
        &mut self,
        desk: &mut Desk<R, Self::Note>,
    ) -> Result<Option<Self::Note>, Stop>;

    fn depth(&self) -> usize;

    /// The position at a depth, as the table knows it.
    fn place(&self, depth: usize) -> (&P, Seat);

    /// If another thread's note answers the question at a depth, takes it and drops all below.
    fn adopt(&mut self, depth: usize, note: Self::Note);

    /// Empties the line.
    fn clear(&mut self);

    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize;
}

/// What a search is asked.
#[derive(Debug, Clone)]
pub(crate) struct Root<P, Q> {
    /// In its canonical image.
    pub position: P,
    pub seat: Seat,
    pub question: Q,
}

/// Empties one of a line's stacks. If it was large, its memory goes back, for the table to use.
pub(crate) fn empty<T>(stack: &mut Vec<T>) {
    stack.clear();
    stack.shrink_to(KEPT_BYTES / size_of::<T>());
}
