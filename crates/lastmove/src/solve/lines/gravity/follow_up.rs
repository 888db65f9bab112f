//! What the waiting side gets by answering each move in the cell over it: Allis's claimeven,
//! baseinverse and aftereven (1988). The manual's page on proofs argues the rule.

use super::columns::{Columns, Position};
use super::lanes::Lanes;
use crate::collections::cells::Cells;

/// A follow-up against which the mover completes no set.
#[derive(Debug, Clone, Copy)]
pub(super) struct FollowUp<C> {
    /// The follower's threats at which play in their columns ends.
    pub ends: C,
    /// At least so many cells are empty before the follower completes a set. 0 promises no set.
    pub empties_at_win: u32,
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> Columns<L, SIZE> {
    /// The follower must have no threat that is playable now.
    #[inline(always)]
    pub fn follow_up(&self, position: &Position<C>) -> Option<FollowUp<C>> {
        let threats = position.threats[!position.mover & 1];
        let mut ends = threats & self.even;
        ends &= !self.over(ends);
        if position.empty.count().is_multiple_of(2) {
            return self.follow_up_to(position, ends, self.even);
        }
        // Ending one column at an odd threat leaves an even number of cells.
        for odd in (threats & !self.even & !self.over(ends)).singles() {
            let column = self.column_of[odd.first()];
            let found = self.follow_up_to(position, ends & !column | odd, self.even ^ column);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// `upper` has every second cell, counted down from the end of each column. The follower claims
    /// those that are not playable now. The playable ones answer each other in pairs.
    #[inline(always)]
    fn follow_up_to(&self, position: &Position<C>, ends: C, upper: C) -> Option<FollowUp<C>> {
        let (beyond, playable) = (self.over(ends), self.playable(position.empty));
        let claimed = upper & position.empty & !playable & !beyond;
        let followers = position.stones[!position.mover & 1] | claimed;
        let mut empties_at_win = beyond.count() + u32::from(ends.any());
        for shapes in self.shapes() {
            let mut dangers = shapes.avoiding(followers | beyond);
            for own in self.shapes() {
                let completed = own.avoiding(!followers);
                if !completed.any() {
                    continue;
                }
                // A set comes too late if it has a cell over each missing cell of the follower's.
                for (form, starts) in own.forms.into_iter().zip(completed.lanes()) {
                    for start in starts.singles() {
                        let missing = form << C::narrow(start.first() as u128) & position.empty;
                        let mut early = shapes.none();
                        let mut least_left = u32::MAX;
                        for cell in missing.singles() {
                            early = early | shapes.avoiding(self.over(cell));
                            least_left = least_left.min((beyond | self.over(cell)).count());
                        }
                        empties_at_win = empties_at_win.max(least_left + 1);
                        dangers = dangers & early;
                    }
                }
            }
            let mut paired = (upper & playable).singles();
            while let Some((one, other)) = paired.next().zip(paired.next()) {
                dangers = dangers & (shapes.avoiding(one) | shapes.avoiding(other));
            }
            if dangers.any() {
                return None;
            }
        }
        Some(FollowUp {
            ends,
            empties_at_win,
        })
    }
}
