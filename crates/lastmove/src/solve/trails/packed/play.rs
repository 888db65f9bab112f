//! Moves between packed positions, as the search makes them.

use super::layout::PackedStep;
use super::position::PackedPosition;
use super::reductions::Reduced;
use crate::collections::bits::Bits;
use crate::question::Meter;
use crate::solve::dfpn::space::{Probed, ProofNumbers, SearchSpace};
use crate::solve::trails::tuning;

/// Where a step and the forced moves after it have led.
#[derive(Debug, Clone, Copy)]
pub(super) enum Walked {
    /// To a choice, which is reduced and has its key. `flipped` says that the forced moves were
    /// odd in number.
    Open { flipped: bool },
    /// To a verdict for the player to move after the step. The position is only fit to be unmade.
    Decided { mover_wins: bool },
}

impl<const W: usize> PackedPosition<W> {
    /// Makes a step and the forced moves after it. One `unmake` takes them all back.
    #[inline(always)]
    pub(super) fn walk(&mut self, step: u32) -> Walked {
        let before = self.live;
        // Nothing is reduced at the root, where any link may be the one that is asked about. So the
        // first step from there has every head to look at.
        let mut unreduced = if self.is_at_root() {
            before.heads
        } else {
            Bits::EMPTY
        };
        self.save();
        let mut step = PackedStep::unpack(step);
        let mut flipped = false;
        loop {
            if let Reduced::Decided { mover_wins } = self.make_step(step, unreduced) {
                return Walked::Decided {
                    mover_wins: mover_wins != flipped,
                };
            }
            let Some(forced) = self.only_step_from(step.to) else {
                self.subtract_dropped_links(&before);
                return Walked::Open { flipped };
            };
            step = forced;
            flipped = !flipped;
            unreduced = Bits::EMPTY;
        }
    }

    /// Moves the token and reduces. No reduction has looked at the `unreduced` heads yet.
    #[inline(always)]
    pub(super) fn make_step(&mut self, step: PackedStep, unreduced: Bits<W>) -> Reduced {
        let mut weakened = unreduced;
        let uses_link = step.head < self.network.size;
        if uses_link {
            let is_used_up = self.take(step.head, step.to, 1);
            if is_used_up {
                weakened.set(step.head, true);
            }
        }
        // In a reduced position, all that is in play is in the token's reach.
        let came_from = unreduced.is_empty().then_some(self.live.token);
        self.live.token = step.to;
        self.reduce(weakened, unreduced, came_from)
    }

    #[inline(always)]
    fn only_step_from(&self, place: usize) -> Option<PackedStep> {
        let head = self.live_heads(place).single()?;
        let to = self.live_exits(head).single()?;
        Some(PackedStep { head, to })
    }

    /// The places that one move from a live place can lead to.
    #[inline(always)]
    fn targets(&self, place: usize) -> Bits<W> {
        if self.network.unpaired.has(place) {
            self.live_heads(place)
                .union_of(|head| self.live_exits(head))
        } else {
            self.live_exits(place)
        }
    }

    /// The first proof numbers. A win is as near as the move that leaves fewest replies, and the
    /// cost of proving a loss grows quickly with the number of moves.
    #[inline(always)]
    fn estimate(&self) -> ProofNumbers {
        let targets = self.targets(self.live.token);
        let moves = targets.size();
        let mut fewest_replies = u32::MAX;
        for to in targets {
            fewest_replies = fewest_replies.min(self.targets(to).size());
        }
        ProofNumbers {
            win: fewest_replies as f32,
            loss: (moves * moves) as f32,
        }
    }

    /// Traps are looked for at every position while that pays, and otherwise now and then.
    #[inline(always)]
    fn finds_trap(&mut self) -> bool {
        self.trap_credit -= 1;
        if self.trap_credit < 0 && self.trap_credit > -tuning::TRAP_PAUSE {
            return false;
        }
        let is_trapped = self.is_trapped();
        let earned = i32::from(is_trapped) * tuning::LOOKS_PER_TRAP;
        self.trap_credit = (self.trap_credit.max(0) + earned).min(tuning::MOST_TRAP_CREDIT);
        is_trapped
    }
}

impl<const W: usize> SearchSpace for PackedPosition<W> {
    #[inline(always)]
    fn probe(&mut self, step: u32) -> Probed {
        let probe = match self.walk(step) {
            Walked::Open { flipped } => Probed::Open {
                key: self.key(),
                flipped,
                estimate: self.estimate(),
            },
            Walked::Decided { mover_wins } => Probed::Known(mover_wins),
        };
        self.restore();
        probe
    }

    fn make(&mut self, step: u32) {
        let walked = self.walk(step);
        debug_assert!(matches!(walked, Walked::Open { .. }));
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.restore();
    }

    #[inline(always)]
    fn moves(&mut self, steps: &mut Vec<u32>) {
        if self.finds_trap() {
            return;
        }
        for head in self.live_heads(self.live.token) {
            for to in self.live_exits(head) {
                steps.push(PackedStep { head, to }.pack());
            }
        }
    }

    fn nodes_per_millisecond(&self) -> u64 {
        tuning::NODES_PER_MILLISECOND / W as u64
    }

    #[inline(always)]
    fn must_stop(&mut self, meter: &Meter) -> bool {
        if W <= 2 {
            return false;
        }
        self.unpolled_probes = (self.unpolled_probes + 1) % tuning::PROBES_BETWEEN_POLLS;
        self.unpolled_probes == 0 && meter.is_spent()
    }
}
