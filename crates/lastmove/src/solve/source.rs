//! Rules as the searches over whole positions see them.

use std::hash::Hash;

use crate::error::Error;

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Stop {
    Budget,
    /// Play can return to a position.
    Cycle,
    #[cfg_attr(not(feature = "lua"), expect(dead_code, reason = "only scripts fail"))]
    Failed(Error),
}

/// Rules that may fail or be interrupted.
pub(crate) trait Source {
    type Position: Clone + Eq + Hash;

    fn moves(
        &mut self,
        position: &Self::Position,
        next: &mut Vec<Self::Position>,
    ) -> Result<(), Stop>;

    fn parts(
        &mut self,
        position: Self::Position,
        parts: &mut Vec<Self::Position>,
    ) -> Result<(), Stop> {
        parts.push(position);
        Ok(())
    }

    fn effort(&self, _position: &Self::Position) -> u64 {
        0
    }

    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Promises that play never returns to a position.
    fn always_ends(&self) -> bool {
        false
    }

    /// Memory that the rules hold themselves.
    fn own_bytes(&self) -> usize {
        0
    }
}
