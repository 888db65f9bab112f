//! The search tree: the moves that playouts have begun with, and their results.

use std::cmp::Reverse;
use std::ops::Range;

use crate::solve::trails::packed::layout::PackedStep;
use crate::solve::trails::tuning;

const ROOT: usize = 0;

/// A move, judged for the player who makes it.
struct MctsNode {
    step: PackedStep,
    /// Its share of the policy's weights among its siblings.
    prior: f32,
    playouts: u32,
    wins: u32,
    is_proved_to_win: Option<bool>,
    replies: Range<usize>,
}

impl MctsNode {
    fn new(step: PackedStep, prior: f32) -> Self {
        Self {
            step,
            prior,
            playouts: 0,
            wins: 0,
            is_proved_to_win: None,
            replies: 0..0,
        }
    }
}

pub(super) struct MctsTree {
    nodes: Vec<MctsNode>,
    /// The nodes of the playout that is being made, from the root.
    path: Vec<usize>,
}

impl MctsTree {
    /// The first moves, each with its weight.
    pub fn new(moves: Vec<(PackedStep, f32)>) -> Self {
        let mut tree = Self {
            nodes: vec![MctsNode::new(PackedStep::unpack(0), 1.0)],
            path: Vec::new(),
        };
        tree.grow(ROOT, moves);
        tree
    }

    pub fn bytes(&self) -> usize {
        // The array may be about to double.
        3 * self.nodes.capacity() * size_of::<MctsNode>()
    }

    /// Whether more playouts could not change the choice.
    pub fn is_settled(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.is_proved_to_win.is_some() || root.replies.len() <= 1
    }

    /// The first moves: proved wins, then the others by their playouts, and last proved losses.
    pub fn ranking(&self) -> Vec<PackedStep> {
        let mut firsts: Vec<&MctsNode> = self.nodes[self.nodes[ROOT].replies.clone()]
            .iter()
            .collect();
        firsts.sort_by_key(|node| {
            let standing = node.is_proved_to_win.map_or(1, |wins| 2 * u8::from(wins));
            Reverse((standing, node.playouts, node.prior.to_bits()))
        });
        firsts.into_iter().map(|node| node.step).collect()
    }

    pub fn begin(&mut self) {
        self.path.clear();
        self.path.push(ROOT);
    }

    /// The playout's next move, unless it has left the tree. `weigh` lists the moves that it has.
    pub fn descend(
        &mut self,
        weigh: impl FnOnce() -> Vec<(PackedStep, f32)>,
    ) -> Option<PackedStep> {
        let last = *self.path.last()?;
        if self.nodes[last].replies.is_empty() {
            if self.nodes[last].playouts < tuning::PLAYOUTS_BEFORE_EXPANDING {
                return None;
            }
            self.grow(last, weigh());
        }
        let next = self.most_promising_reply(last);
        self.path.push(next);
        Some(self.nodes[next].step)
    }

    fn grow(&mut self, parent: usize, mut moves: Vec<(PackedStep, f32)>) {
        // The square root flattens the weights, so that the tree explores more than a playout does.
        for (_, weight) in &mut moves {
            *weight = weight.sqrt();
        }
        let total: f32 = moves.iter().map(|&(_, weight)| weight).sum();
        let first = self.nodes.len();
        let nodes = moves.into_iter();
        self.nodes
            .extend(nodes.map(|(step, weight)| MctsNode::new(step, weight / total)));
        self.nodes[parent].replies = first..self.nodes.len();
    }

    fn most_promising_reply(&self, parent: usize) -> usize {
        let parent = &self.nodes[parent];
        // A reply that has had no playout counts as an average one.
        let average = 1.0 - (parent.wins as f32 + 0.5) / (parent.playouts as f32 + 1.0);
        let exploration = tuning::EXPLORATION * (parent.playouts as f32 + 1.0).sqrt();
        let mut best = parent.replies.start;
        let mut highest = f32::MIN;
        for index in parent.replies.clone() {
            let reply = &self.nodes[index];
            let score = (reply.wins as f32 + average + exploration * reply.prior)
                / (reply.playouts as f32 + 1.0);
            if reply.is_proved_to_win.is_none() && score > highest {
                best = index;
                highest = score;
            }
        }
        best
    }

    /// Notes who wins where the playout stands, and all that follows from it.
    pub fn prove(&mut self, mover_wins: bool) {
        let mut wins = !mover_wins;
        for depth in (0..self.path.len()).rev() {
            self.nodes[self.path[depth]].is_proved_to_win = Some(wins);
            let Some(above) = depth.checked_sub(1) else {
                return;
            };
            let others = &self.nodes[self.nodes[self.path[above]].replies.clone()];
            if !wins && others.iter().any(|node| node.is_proved_to_win.is_none()) {
                return;
            }
            wins = !wins;
        }
    }

    pub fn record(&mut self, first_mover_wins: bool) {
        for (depth, &index) in self.path.iter().enumerate() {
            let node = &mut self.nodes[index];
            node.playouts += 1;
            node.wins += u32::from(first_mover_wins == (depth % 2 == 1));
        }
    }
}
