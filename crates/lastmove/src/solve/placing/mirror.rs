//! The strategy of answering each move with its mirror image.

use super::conflicts::Conflicts;
use crate::collections::bits::Bits;

/// A symmetry that swaps the sides, and is its own inverse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mirror<const W: usize> {
    pub symmetry: usize,
    /// The pieces that kill their own images.
    clashes: Bits<W>,
}

impl<const W: usize> Mirror<W> {
    pub fn all(conflicts: &Conflicts<W>) -> Vec<Self> {
        let mut mirrors = Vec::new();
        let pieces = conflicts.owners[0] | conflicts.owners[1];
        for (index, symmetry) in conflicts.symmetries.iter().enumerate() {
            let images = &symmetry.images;
            if symmetry.swaps
                && pieces
                    .into_iter()
                    .all(|piece| images[images[piece]] == piece)
            {
                let clashes = pieces.filter(|&piece| conflicts.kills[piece].has(images[piece]));
                mirrors.push(Self {
                    symmetry: index,
                    clashes: clashes.collect(),
                });
            }
        }
        mirrors
    }

    /// Whether it beats a mover who owns these pieces. `image` is that of the live pieces.
    #[inline(always)]
    pub fn beats(&self, live: Bits<W>, image: Bits<W>, own: Bits<W>) -> bool {
        ((image - own - live) | (live & own & self.clashes)).is_empty()
    }
}
