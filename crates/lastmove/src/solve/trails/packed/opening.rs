//! A reduced position, written out for another search.

use super::layout::{BitLayout, LayoutLink};
use super::play::Walked;
use super::position::PackedPosition;
use crate::collections::bits::{Bits, WIDEST};

/// What is in play after a step from the root, and the forced moves that follow it.
#[derive(Debug, Clone)]
pub(crate) struct Opening {
    pub token: usize,
    /// The forced moves are odd in number.
    pub is_flipped: bool,
    /// For each link of the layout.
    pub counts: Vec<u32>,
    pub misere_places: Bits<WIDEST>,
}

impl PackedPosition<WIDEST> {
    /// The position after a step from the root; or, if it needs no search, whether its mover wins.
    pub fn opening(&mut self, layout: &BitLayout, step: u32) -> Result<Opening, bool> {
        debug_assert!(self.is_at_root());
        let walked = self.walk(step);
        let count = |link: &LayoutLink| self.live_count(link.head, link.to);
        let opening = match walked {
            Walked::Decided { mover_wins } => Err(mover_wins),
            Walked::Open { flipped } => Ok(Opening {
                token: self.live.token,
                is_flipped: flipped,
                counts: layout.links.iter().map(count).collect(),
                misere_places: self.live.misere_places,
            }),
        };
        self.restore();
        opening
    }
}
