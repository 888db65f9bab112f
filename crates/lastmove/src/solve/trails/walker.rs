//! Walks through the positions of any network. It is the fallback where bit sets do not fit.

use super::keys;
use super::network::Network;
use super::tuning;
use crate::answer::Convention;
use crate::collections::NONE;
use crate::question::Meter;
use crate::solve::dfpn::space::{Probed, ProofNumbers, SearchSpace};

/// A position's key covers all that the token can still reach, so it takes one pass over that.
#[derive(Debug, Clone)]
pub(super) struct Walker<'a> {
    pub network: &'a Network,
    pub stock: Vec<u32>,
    /// Arcs into decided nodes, which the search need not try.
    pub cut: Vec<bool>,
    /// Nodes that have a move among those arcs. It loses, but under misère it must be made.
    pub has_losing_move: Vec<bool>,
    pub misere: bool,
    /// The bits of a stock that matter.
    stock_mask: u32,
    /// Where the token is, or `NONE` before the first step.
    place: u32,
    /// The stocks that the line of play has drawn on.
    used: Vec<u32>,
    /// For each step made, the place and the length of `used` before it.
    made: Vec<(u32, usize)>,
    /// Scratch space for `key_at`.
    visited: Vec<bool>,
    reached: Vec<u32>,
    /// The arcs that keys were summed over since the last poll.
    unpolled_arcs: usize,
}

impl<'a> Walker<'a> {
    pub fn new(network: &'a Network, stock: &[u32], convention: Convention) -> Self {
        let nodes = network.arcs.len();
        let misere = convention.is_misere();
        // Two parallel undirected edges cancel under normal play: whoever wins without them
        // answers a move along one by going back along the other.
        let pairs_cancel = network.two_way && !misere;
        Self {
            network,
            stock: stock.to_vec(),
            cut: vec![false; network.arcs.items.len()],
            has_losing_move: vec![false; nodes],
            misere,
            stock_mask: if pairs_cancel { 1 } else { u32::MAX },
            place: NONE,
            used: Vec::new(),
            made: Vec::new(),
            visited: vec![false; nodes],
            reached: Vec::new(),
            unpolled_arcs: 0,
        }
    }

    /// How many times an arc can still be taken.
    pub fn count(&self, arc: usize) -> u32 {
        let stock = self.network.arcs.items[arc].stock;
        // An arc with no stock is never used up.
        let left = self.stock.get(stock as usize);
        let left = left.map_or(1, |left| left & self.stock_mask);
        if self.cut[arc] { 0 } else { left }
    }

    pub fn live_arcs(&self, node: u32) -> impl Iterator<Item = usize> {
        let arcs = self.network.arcs.range(node);
        arcs.filter(|&arc| self.count(arc) > 0)
    }

    /// Whether a player could win by being stuck on a place: no move from it is known to lose.
    pub fn is_misere_place(&self, place: u32) -> bool {
        let mut nodes = self.targets(place).chain([place]);
        self.misere && !nodes.any(|node| self.has_losing_move[node as usize])
    }

    /// The nodes that a node's live arcs lead to.
    pub fn targets(&self, node: u32) -> impl Iterator<Item = u32> {
        self.live_arcs(node).map(|arc| self.network.target(arc))
    }

    fn links(&self) -> impl Iterator<Item = usize> {
        let heads = self.targets(self.place);
        heads.flat_map(|head| self.live_arcs(head))
    }

    /// Makes a step and the forced moves after it. Returns whether those were odd in number.
    fn walk(&mut self, mut step: u32) -> bool {
        self.made.push((self.place, self.used.len()));
        let mut flipped = false;
        loop {
            let arc = self.network.arc_of(step);
            self.place = arc.to;
            if arc.stock != NONE {
                self.stock[arc.stock as usize] -= 1;
                self.used.push(arc.stock);
            }
            let mut links = self.links();
            let (Some(only), None) = (links.next(), links.next()) else {
                return flipped;
            };
            step = only as u32;
            flipped = !flipped;
        }
    }

    /// The key of all that a token on this place can reach.
    pub fn key_at(&mut self, place: u32) -> u128 {
        let mut key = keys::token(place, self.misere);
        let mut reached = std::mem::take(&mut self.reached);
        reached.push(place);
        self.visited[place as usize] = true;
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            next += 1;
            if self.misere && self.has_losing_move[node as usize] {
                key = key.wrapping_add(keys::losing_move(node));
            }
            self.unpolled_arcs += self.network.arcs.range(node).len();
            for arc in self.network.arcs.range(node) {
                let count = self.count(arc);
                if count == 0 {
                    continue;
                }
                key = key.wrapping_add(keys::arc(arc, count));
                let to = self.network.target(arc);
                if !self.visited[to as usize] {
                    self.visited[to as usize] = true;
                    reached.push(to);
                }
            }
        }
        for node in reached.drain(..) {
            self.visited[node as usize] = false;
        }
        self.reached = reached;
        key
    }
}

impl SearchSpace for Walker<'_> {
    fn probe(&mut self, step: u32) -> Probed {
        let flipped = self.walk(step);
        let probe = match self.links().count() {
            0 => Probed::Known(self.is_misere_place(self.place) != flipped),
            moves => Probed::Open {
                key: self.key_at(self.place),
                flipped,
                estimate: ProofNumbers {
                    win: 1.0,
                    loss: moves as f32,
                },
            },
        };
        self.unmake();
        probe
    }

    fn make(&mut self, step: u32) {
        self.walk(step);
    }

    fn unmake(&mut self) {
        let Some((place, used)) = self.made.pop() else {
            return;
        };
        self.place = place;
        for stock in self.used.drain(used..) {
            self.stock[stock as usize] += 1;
        }
    }

    fn moves(&mut self, steps: &mut Vec<u32>) {
        steps.extend(self.links().map(|arc| arc as u32));
    }

    fn nodes_per_millisecond(&self) -> u64 {
        (tuning::ARCS_PER_MILLISECOND / (self.cut.len() as u64 + 1)).max(1)
    }

    fn must_stop(&mut self, meter: &Meter) -> bool {
        if self.unpolled_arcs < tuning::ARCS_BETWEEN_POLLS {
            return false;
        }
        self.unpolled_arcs = 0;
        meter.is_spent()
    }
}
