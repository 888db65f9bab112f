//! The moves that trials have begun with, and how they have done.

use std::cmp::Reverse;
use std::ops::Range;

use crate::solve::trails::packed::layout::Hop;

const ROOT: usize = 0;

/// A move gets moves of its own after so many trials.
const TRIALS_BEFORE_GROWING: u32 = 2;

/// How much a move that the policy likes is tried in spite of its results.
const CURIOSITY: f32 = 1.5;

/// A move, judged for the player who makes it.
struct Node {
    hop: Hop,
    /// Its share of the policy's liking, among the moves that it could be.
    prior: f32,
    trials: u32,
    wins: u32,
    is_proved_to_win: Option<bool>,
    replies: Range<usize>,
}

impl Node {
    fn new(hop: Hop, prior: f32) -> Self {
        Self {
            hop,
            prior,
            trials: 0,
            wins: 0,
            is_proved_to_win: None,
            replies: 0..0,
        }
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The nodes of the trial that is being made, from the root.
    path: Vec<usize>,
}

impl Tree {
    /// The first moves, each with its weight.
    pub fn new(hops: Vec<(Hop, f32)>) -> Self {
        let mut tree = Self {
            nodes: vec![Node::new(Hop::from_step(0), 1.0)],
            path: Vec::new(),
        };
        tree.grow(ROOT, hops);
        tree
    }

    pub fn bytes(&self) -> usize {
        // The array may be about to double.
        3 * self.nodes.capacity() * size_of::<Node>()
    }

    /// Whether more trials could not change the choice.
    pub fn is_settled(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.is_proved_to_win.is_some() || root.replies.len() <= 1
    }

    /// The first moves: any that is proved to win, then by their trials, and last those proved to lose.
    pub fn ranking(&self) -> Vec<Hop> {
        let mut firsts: Vec<&Node> = self.nodes[self.nodes[ROOT].replies.clone()]
            .iter()
            .collect();
        firsts.sort_by_key(|node| {
            let standing = node.is_proved_to_win.map_or(1, |wins| 2 * u8::from(wins));
            Reverse((standing, node.trials, node.prior.to_bits()))
        });
        firsts.into_iter().map(|node| node.hop).collect()
    }

    pub fn begin(&mut self) {
        self.path.clear();
        self.path.push(ROOT);
    }

    /// The trial's next move, unless it has left the tree. `weigh` lists the moves that it has.
    pub fn descend(&mut self, weigh: impl FnOnce() -> Vec<(Hop, f32)>) -> Option<Hop> {
        let last = *self.path.last()?;
        if self.nodes[last].replies.is_empty() {
            if self.nodes[last].trials < TRIALS_BEFORE_GROWING {
                return None;
            }
            self.grow(last, weigh());
        }
        let next = self.most_promising_reply(last);
        self.path.push(next);
        Some(self.nodes[next].hop)
    }

    fn grow(&mut self, parent: usize, mut hops: Vec<(Hop, f32)>) {
        // The tree is to be more open-minded than a playout.
        for (_, weight) in &mut hops {
            *weight = weight.sqrt();
        }
        let total: f32 = hops.iter().map(|&(_, weight)| weight).sum();
        let first = self.nodes.len();
        let nodes = hops.into_iter();
        self.nodes
            .extend(nodes.map(|(hop, weight)| Node::new(hop, weight / total)));
        self.nodes[parent].replies = first..self.nodes.len();
    }

    fn most_promising_reply(&self, parent: usize) -> usize {
        let parent = &self.nodes[parent];
        // A reply that has had no trial counts as one of average luck.
        let average = 1.0 - (parent.wins as f32 + 0.5) / (parent.trials as f32 + 1.0);
        let curiosity = CURIOSITY * (parent.trials as f32 + 1.0).sqrt();
        let mut best = parent.replies.start;
        let mut highest = f32::MIN;
        for index in parent.replies.clone() {
            let reply = &self.nodes[index];
            let promise = (reply.wins as f32 + average + curiosity * reply.prior)
                / (reply.trials as f32 + 1.0);
            if reply.is_proved_to_win.is_none() && promise > highest {
                best = index;
                highest = promise;
            }
        }
        best
    }

    /// Notes who wins where the trial stands, and all that follows from it.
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
            node.trials += 1;
            node.wins += u32::from(first_mover_wins == (depth % 2 == 1));
        }
    }
}
