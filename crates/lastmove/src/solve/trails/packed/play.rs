//! Moves between packed positions, as the search makes them.

use super::layout::Hop;
use super::position::Packed;
use super::reductions::Reduced;
use crate::question::meter::Meter;
use crate::solve::dfpn::space::{Numbers, Probe, Space};
use crate::solve::trails::bits::Bits;

/// Positions expanded in about a millisecond with sets of one word. Wider sets take longer in
/// proportion.
pub(super) const ONE_WORD_PACE: u64 = 1024;

/// On wide sets, a probe among many tangled heads may take a good part of a millisecond.
const PROBES_BETWEEN_POLLS: u32 = 256;

/// Where a step and the forced moves after it have led.
#[derive(Debug, Clone, Copy)]
pub(super) enum Walked {
    /// To a choice, which is reduced and has its key. `flipped` says that the forced moves were
    /// odd in number.
    Open { flipped: bool },
    /// To a verdict for the player to move after the step. The position is only fit to be unmade.
    Decided { mover_wins: bool },
}

impl<const W: usize> Packed<W> {
    /// Makes a step and the forced moves after it. One `unmake` takes them all back.
    #[inline(always)]
    pub(super) fn walk(&mut self, step: u32) -> Walked {
        let before = self.view;
        // Nothing is reduced at the root, where any link may be the one that is asked about. So
        // the first hop from there has every head to look at.
        let mut unreduced = if self.is_at_root() {
            before.heads
        } else {
            Bits::EMPTY
        };
        self.save();
        let mut hop = Hop::from_step(step);
        let mut flipped = false;
        loop {
            if let Reduced::Decided { mover_wins } = self.make_hop(hop, unreduced) {
                return Walked::Decided {
                    mover_wins: mover_wins != flipped,
                };
            }
            let Some(forced) = self.only_hop_from(hop.to) else {
                self.subtract_dropped_links(&before);
                return Walked::Open { flipped };
            };
            hop = forced;
            flipped = !flipped;
            unreduced = Bits::EMPTY;
        }
    }

    /// Moves the token and reduces. No reduction has looked at the `unreduced` heads yet.
    #[inline(always)]
    pub(super) fn make_hop(&mut self, hop: Hop, unreduced: Bits<W>) -> Reduced {
        let mut weakened = unreduced;
        let uses_link = hop.head < self.shape.size;
        if uses_link {
            let is_used_up = self.take(hop.head, hop.to, 1);
            if is_used_up {
                weakened.set(hop.head, true);
            }
        }
        // In a reduced position, all that is in play is in the token's reach.
        let came_from = unreduced.is_empty().then_some(self.view.token);
        self.view.token = hop.to;
        self.reduce(weakened, unreduced, came_from)
    }

    #[inline(always)]
    fn only_hop_from(&self, place: usize) -> Option<Hop> {
        let head = self.live_heads(place).single()?;
        let to = self.live_exits(head).single()?;
        Some(Hop { head, to })
    }

    /// The places that one move from a live place can lead to.
    #[inline(always)]
    fn targets(&self, place: usize) -> Bits<W> {
        if self.shape.tangled.has(place) {
            self.live_heads(place)
                .union_of(|head| self.live_exits(head))
        } else {
            self.live_exits(place)
        }
    }

    /// A win is as near as the move that leaves fewest replies. A loss gets far quickly with more
    /// moves.
    #[inline(always)]
    fn guess(&self) -> Numbers {
        let targets = self.targets(self.view.token);
        let moves = targets.size();
        let mut fewest_replies = u32::MAX;
        for to in targets {
            fewest_replies = fewest_replies.min(self.targets(to).size());
        }
        Numbers {
            win: fewest_replies as f32,
            loss: (moves * moves) as f32,
        }
    }

    #[inline(always)]
    fn finds_trap(&mut self) -> bool {
        if !self.trap_credit.allows_look() {
            return false;
        }
        let is_trapped = self.is_trapped();
        self.trap_credit.note_look(is_trapped);
        is_trapped
    }
}

impl<const W: usize> Space for Packed<W> {
    #[inline(always)]
    fn probe(&mut self, step: u32) -> Probe {
        let probe = match self.walk(step) {
            Walked::Open { flipped } => Probe::Open {
                key: self.key(),
                flipped,
                guess: self.guess(),
            },
            Walked::Decided { mover_wins } => Probe::Known(mover_wins),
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
        for head in self.live_heads(self.view.token) {
            for to in self.live_exits(head) {
                steps.push(Hop { head, to }.step());
            }
        }
    }

    fn pace(&self) -> u64 {
        ONE_WORD_PACE / W as u64
    }

    #[inline(always)]
    fn must_stop(&mut self, meter: &Meter) -> bool {
        if W <= 2 {
            return false;
        }
        self.unpolled_probes = (self.unpolled_probes + 1) % PROBES_BETWEEN_POLLS;
        self.unpolled_probes == 0 && meter.is_spent()
    }
}
