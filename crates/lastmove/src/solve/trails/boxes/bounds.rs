//! The bounds of a box, and whether a position is inside them.

use super::board::{BoxBoard, LinkId, Threshold};
use super::position::BoxPosition;
use super::tuning;
use crate::collections::bits::Bits;

/// The positions, for one place of the token, on which one strategy wins.
#[derive(Debug, Clone, Copy)]
pub(super) struct BoxBounds<'a, const W: usize> {
    /// Thresholds that must not be met: the loser lacks a move that the strategy cannot answer.
    pub highs: &'a [Threshold],
    /// Thresholds that must be met: the strategy may need so many copies.
    pub lows: &'a [Threshold],
    /// Where the loser may move, and so may have no rare link that `highs` does not name.
    pub losers_heads: Bits<W>,
}

impl<const W: usize> BoxBounds<'_, W> {
    #[inline]
    pub fn holds(&self, position: &BoxPosition<W>) -> bool {
        let is_met = |&threshold: &Threshold| position.is_met[usize::from(threshold)];
        let is_forbidden =
            |&link: &LinkId| position.count(link) > 0 && self.forbids(&position.board, link);
        !self.highs.iter().any(is_met)
            && self.lows.iter().all(is_met)
            && !position.rare.iter().any(is_forbidden)
    }

    /// Whether a rare link must have no copy, though no bound names it.
    #[inline]
    pub fn forbids(&self, board: &BoxBoard<W>, link: LinkId) -> bool {
        let info = board.link(link);
        let own = info.first..=info.first + info.most;
        self.losers_heads.has(info.head.into()) && !self.highs.iter().any(|high| own.contains(high))
    }

    /// An estimate of how few positions it holds, on a logarithmic scale.
    pub fn narrowness(&self, board: &BoxBoard<W>) -> f32 {
        let mut narrowness = tuning::NARROWNESS_OF_HIGH * self.highs.len() as f32;
        for &low in self.lows {
            let info = board.link(board.link_of[usize::from(low)]);
            let slack = f32::from(info.first + info.most - low);
            narrowness += 1.0 / (slack * slack);
        }
        narrowness
    }
}
