//! A reduced position, written out for another search.

use super::layout::Layout;
use super::play::Walked;
use super::position::Packed;
use crate::solve::trails::bits::{Bits, WIDEST};

/// What is in play after a step from the root, and the forced moves that follow it.
#[derive(Debug, Clone)]
pub(crate) struct Opening {
    pub token: usize,
    /// The forced moves are odd in number.
    pub is_flipped: bool,
    /// For each link of the layout.
    pub counts: Vec<u32>,
    pub wild: Bits<WIDEST>,
}

impl Packed<WIDEST> {
    /// The position after a step from the root; or, if that needs no search, whether its mover wins.
    pub fn opening(&mut self, layout: &Layout, step: u32) -> Result<Opening, bool> {
        debug_assert!(self.is_at_root());
        let opening = match self.walk(step) {
            Walked::Decided { mover_wins } => Err(mover_wins),
            Walked::Open { flipped } => Ok(Opening {
                token: self.view.token,
                is_flipped: flipped,
                counts: layout
                    .links
                    .iter()
                    .map(|link| self.live_count(link.head, link.to))
                    .collect(),
                wild: self.view.wild,
            }),
        };
        self.restore();
        opening
    }
}
