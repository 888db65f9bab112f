//! Writes out a game's graph of positions, as far as a budget allows.
//!
//! In the graph the players alternate and who is stuck loses, so that plain retrograde analysis
//! judges any game without points. An extra turn is a move after which the opponent must pass; a
//! win is a move that leaves the opponent stuck; and a tie is a move to the same position.

use std::hash::Hash;

use super::expansion;
use crate::answer::{Error, Result};
use crate::collections::numbering::Numbering;
use crate::question::Meter;
use crate::rules::{Effect, Features, Finish, MoveList, Rules, Seat, Terms};

/// Positions and moves stay countable in 30 bits.
const MOST_MOVES: usize = 1 << 29;

/// A move takes 8 bytes here, and as many again in the analysis.
const BYTES_PER_MOVE: usize = 16;

/// A report takes a lock, so it is made only once for this many positions.
const POSITIONS_PER_REPORT: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NodeKind {
    /// The player in this seat is to move.
    Turn(Seat),
    /// The same, once the opponent has passed.
    Pass(Seat),
    Beaten,
}

/// A vertex of the graph.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct GraphNode<P> {
    pub position: P,
    pub kind: NodeKind,
}

impl<P> GraphNode<P> {
    pub fn turn(position: P, seat: Seat) -> Self {
        let kind = NodeKind::Turn(seat);
        Self { position, kind }
    }

    /// Where a move leads, after which the player in this seat is to move.
    pub fn after(position: P, seat: Seat, effect: Effect) -> Self {
        let kind = if effect.again {
            NodeKind::Pass(seat)
        } else {
            NodeKind::Turn(seat)
        };
        Self { position, kind }
    }
}

/// The nodes that play can reach from the roots, breadth first. A move that leaves a sum counts as
/// a move to each of its parts, so such a graph lists positions and cannot judge them.
#[derive(Debug)]
pub(crate) struct Explored<P> {
    pub numbering: Numbering<Vec<GraphNode<P>>>,
    /// The roots have the first numbers.
    pub roots: usize,
    pub moves: Vec<[u32; 2]>,
    /// In ascending order.
    pub ties: Vec<u32>,
    /// All but cycles.
    pub features: Features,
    /// How many nodes have their moves listed.
    pub expanded: usize,
    bytes: usize,
}

impl<P: Clone + Eq + Hash> Explored<P> {
    pub fn new(roots: impl IntoIterator<Item = GraphNode<P>>) -> Self {
        let mut numbering = Numbering::<Vec<GraphNode<P>>>::default();
        for root in roots {
            numbering.insert(root);
        }
        Self {
            roots: numbering.len(),
            numbering,
            moves: Vec::new(),
            ties: Vec::new(),
            features: Features::default(),
            expanded: 0,
            bytes: 0,
        }
    }

    /// Goes on until all is written out or the budget ends. Each node expanded is one node.
    pub fn extend(&mut self, rules: &mut impl Rules<Position = P>, meter: &Meter) -> Result<()> {
        let terms = rules.terms();
        let mut listed = MoveList::new();
        let mut pacer = meter.pacer();
        let mut last_work = 0;
        while !self.is_complete() {
            let has_room = meter.allows_memory(self.bytes + rules.own_bytes());
            if !has_room || self.moves.len() > MOST_MOVES || pacer.is_spent_after(last_work) {
                break;
            }
            let moves_before = self.moves.len();
            match self.expand(rules, &terms, &mut listed) {
                Err(Error::Budget(_)) => break,
                expanded => expanded?,
            }
            self.expanded += 1;
            last_work = 1 + self.moves.len() - moves_before;
            pacer.count_node();
            if self.expanded.is_multiple_of(POSITIONS_PER_REPORT) {
                meter.report(self.expanded, self.numbering.items.len());
            }
        }
        Ok(())
    }

    /// Lists the moves of the first node that has none listed. `listed` is scratch space.
    #[inline]
    fn expand(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        terms: &Terms,
        listed: &mut MoveList<P>,
    ) -> Result<()> {
        let GraphNode { position, kind } = &self.numbering.items[self.expanded];
        let seat = match *kind {
            NodeKind::Turn(seat) => seat,
            NodeKind::Pass(seat) => {
                self.add_move(GraphNode::turn(position.clone(), seat), rules);
                return Ok(());
            }
            NodeKind::Beaten => return Ok(()),
        };
        match expansion::expand(rules, position, seat, listed)? {
            Some(Finish::Win) => {
                let (position, kind) = (position.clone(), NodeKind::Beaten);
                self.add_move(GraphNode { position, kind }, rules);
            }
            Some(Finish::Tie) => {
                self.moves.push([self.expanded as u32; 2]);
                self.ties.push(self.expanded as u32);
            }
            Some(Finish::Loss) | None => {}
        }
        self.features.add_all(listed.features);
        let (details, mut positions) = listed.drain();
        for detail in details {
            let next = if detail.effect.again {
                seat
            } else {
                terms.opposite(seat)
            };
            for position in positions.by_ref().take(detail.parts) {
                // Play in another part may give either player the turn in this one.
                if detail.parts > 1 && terms.has_sides() {
                    self.add_node(GraphNode::turn(position.clone(), next.other()), rules);
                }
                self.add_move(GraphNode::after(position, next, detail.effect), rules);
            }
        }
        Ok(())
    }

    #[inline]
    fn add_move(&mut self, to: GraphNode<P>, rules: &impl Rules<Position = P>) {
        let number = self.add_node(to, rules);
        self.moves.push([self.expanded as u32, number]);
        self.bytes += BYTES_PER_MOVE;
    }

    #[inline]
    fn add_node(&mut self, node: GraphNode<P>, rules: &impl Rules<Position = P>) -> u32 {
        let bytes = rules.heap_bytes(&node.position) + Numbering::<Vec<GraphNode<P>>>::OVERHEAD;
        let (number, is_new) = self.numbering.insert(node);
        if is_new {
            self.bytes += bytes;
        }
        number
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.numbering.items.len()
    }
}
