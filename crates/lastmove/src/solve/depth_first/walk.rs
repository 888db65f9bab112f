//! What a method must provide for the depth-first search to run it.

use super::access::Knowledge;
use super::context::SearchContext;
use super::tuning;
use crate::rules::{Rules, Seat};
use crate::solve::expansion::Stop;

/// A line of positions from the root down, and the method that extends it. It keeps its own stack,
/// so it can pause between any two steps.
pub(crate) trait DepthFirstWalk<P>: Send + Sized {
    type Knowledge: Knowledge;

    /// An empty line for another thread, unless the method works on one alone.
    fn fork(&self) -> Option<Self>;

    /// Puts a position on the line, with its moves.
    fn enter<R: Rules<Position = P>>(
        &mut self,
        visit: Visit<P, Self::Knowledge>,
        context: &mut SearchContext<R, Self::Knowledge>,
    ) -> Result<(), Stop>;

    /// Enters or leaves one position. On leaving the root, it returns the answer.
    fn step<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, Self::Knowledge>,
    ) -> Result<Option<Self::Knowledge>, Stop>;

    fn depth(&self) -> usize;

    /// The position at a depth, as the table knows it.
    fn key_at(&self, depth: usize) -> (&P, Seat);

    /// Takes another thread's result for the position at a depth, if that answers its question, and
    /// drops the line below it.
    fn adopt(&mut self, depth: usize, knowledge: Self::Knowledge);

    /// Empties the line.
    fn clear(&mut self);

    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize;
}

/// A position that must be searched, until what is known of it answers the question.
#[derive(Clone)]
pub(crate) struct Visit<P, N: Knowledge> {
    /// In its canonical image.
    pub position: P,
    pub seat: Seat,
    pub hash: u64,
    pub known: Option<N>,
    pub question: N::Question,
}

/// Empties one of a line's stacks. If it was large, its memory goes back, for the table to use.
pub(crate) fn clear_stack<T>(stack: &mut Vec<T>) {
    stack.clear();
    stack.shrink_to(tuning::KEPT_STACK_BYTES / size_of::<T>());
}
