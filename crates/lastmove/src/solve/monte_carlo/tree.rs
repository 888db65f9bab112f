//! The tree of a Monte Carlo search, and what its leaves prove.
//!
//! Values, leads and estimates are for the player at the root. Bounds are for each node's mover.

use std::cmp::Ordering;
use std::ops::Range;

use crate::solve::alpha_beta::WorthBounds;
use crate::solve::successors::Successor;

pub(super) const ROOT: usize = 0;

#[derive(Debug)]
pub(super) struct TreeNode<P> {
    pub at: Successor<P>,
    /// 1 if the player at the root is to move, and else -1.
    pub sign: i8,
    pub lead: i64,
    pub bounds: WorthBounds,
    /// Its lead and `evaluate`, or the minimax of those below it.
    pub estimate: f64,
    pub visits: u32,
    pub total_value: f64,
    pub children: Range<usize>,
}

impl<P> TreeNode<P> {
    pub fn root(at: Successor<P>, lead: i64) -> Self {
        Self {
            at,
            sign: 1,
            lead,
            bounds: WorthBounds::ANY,
            estimate: lead as f64,
            visits: 0,
            total_value: 0.0,
            children: 0..0,
        }
    }

    pub fn child(&self, at: Successor<P>) -> Self {
        let lead = self.lead + i64::from(self.sign) * at.effect.points;
        Self {
            sign: if at.effect.again {
                self.sign
            } else {
                -self.sign
            },
            ..Self::root(at, lead)
        }
    }

    /// The final margin for the player at the root, if the mover gets this worth from here on.
    pub fn margin_with(&self, worth: i64) -> i64 {
        self.lead + i64::from(self.sign) * worth
    }

    /// The final margin that is proved for the player at the root, once the outcome is.
    pub fn proved_margin(&self) -> Option<i64> {
        let [one, other] = <[i64; 2]>::from(self.bounds).map(|worth| self.margin_with(worth));
        let nearer_to_tie = if one.abs() < other.abs() { one } else { other };
        (one.signum() == other.signum()).then_some(nearer_to_tie)
    }

    /// How its proved outcome compares with a tie, for the player of this sign.
    pub fn standing(&self, sign: i8) -> Option<Ordering> {
        Some((self.proved_margin()? * i64::from(sign)).cmp(&0))
    }

    pub fn mean_value(&self) -> f32 {
        (self.total_value / f64::from(self.visits.max(1))) as f32
    }
}

/// Works a node's bounds and its estimate out from its children.
pub(super) fn back_up<P>(nodes: &mut [TreeNode<P>], parent: usize) {
    let sign = f64::from(nodes[parent].sign);
    let mut bounds = WorthBounds::exactly(WorthBounds::ANY.lower);
    let mut best = f64::MIN;
    for child in &nodes[nodes[parent].children.clone()] {
        let worth = child.bounds.before(child.at.effect);
        bounds.lower = bounds.lower.max(worth.lower);
        bounds.upper = bounds.upper.max(worth.upper);
        if child.standing(nodes[parent].sign) != Some(Ordering::Less) {
            best = best.max(sign * child.estimate);
        }
    }
    nodes[parent].bounds = bounds;
    nodes[parent].estimate = sign * best;
}
