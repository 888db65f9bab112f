//! A good move in any game that is too large to prove: Monte Carlo tree search.
//!
//! It is UCT (Kocsis and Szepesvári, 2006) with random playouts. The tree also proves what its
//! leaves decide (Winands and others' MCTS-Solver, 2008). Points so far and `evaluate` are backed
//! up by minimax beside the playouts' mean (Lanctot and others, 2014), and `evaluate` replaces the
//! playouts.

mod scale;
mod tree;
mod tuning;

use std::cmp::Ordering;
use std::ops::Range;

use fastrand::Rng;

use scale::Scale;
use tree::{ROOT, TreeNode, back_up};

use super::alpha_beta::{ProvedBounds, WorthBounds, margin};
use super::expansion::Stop;
use super::successors::{Successor, Successors};
use crate::rules::Rules;

pub(crate) struct MonteCarlo<P> {
    nodes: Vec<TreeNode<P>>,
    /// The bytes that the nodes' positions own.
    owned: usize,
    /// Of the first moves, by the index of the caller's list: whether it may be chosen.
    is_candidate: Vec<bool>,
    /// The estimate of the first position, if the rules have `evaluate`.
    root_evaluation: Option<f64>,
    root_lead: i64,
    estimates: Scale,
    margins: Scale,
    /// Some playout has ended with a result that names a winner.
    has_winners: bool,
    rng: Rng,
    /// Scratch space: the nodes from the root down, and a list of moves.
    path: Vec<usize>,
    moves: Vec<Successor<P>>,
}

impl<P: Clone> MonteCarlo<P> {
    /// `moves` are all those of the root, each with whether it may be chosen.
    pub fn new<R: Rules<Position = P>>(
        game: &mut Successors<R>,
        root: Successor<P>,
        lead: i64,
        moves: Vec<(Successor<P>, bool)>,
    ) -> Result<Self, Stop> {
        let (moves, is_candidate) = moves.into_iter().unzip();
        let mut search = Self {
            root_evaluation: game.evaluate(&root)?,
            root_lead: lead,
            nodes: vec![TreeNode::root(root, lead)],
            owned: 0,
            is_candidate,
            estimates: Scale::default(),
            margins: Scale::default(),
            has_winners: false,
            rng: Rng::with_seed(0),
            path: Vec::new(),
            moves,
        };
        search.add_children(game, ROOT)?;
        Ok(search)
    }

    /// Goes on until the budget ends, or more playouts could not change the choice.
    pub fn run<R: Rules<Position = P>>(&mut self, game: &mut Successors<R>) -> Result<(), Stop> {
        while self.nodes[ROOT].visits < tuning::MOST_PLAYOUTS && !self.is_settled() {
            match self.run_playout(game) {
                Err(Stop::Budget) => break,
                ran => ran?,
            }
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        let is_open = |&first: &usize| self.is_worth_trying(ROOT, first);
        let mut open = self.nodes[ROOT].children.clone().filter(is_open);
        self.nodes[ROOT].proved_margin().is_some() || open.nth(1).is_none()
    }

    /// The index of the first move: a proved win, or else the most tried that is not proved to lose.
    pub fn choice(&self) -> Option<usize> {
        let firsts = &self.nodes[self.nodes[ROOT].children.clone()];
        let rank = |&index: &usize| {
            let first = &firsts[index];
            let standing = first.standing(1).unwrap_or(Ordering::Equal);
            let value = (self.value_of_move(first) * 1e6) as i32;
            (self.is_candidate[index], standing, first.visits, value)
        };
        (0..firsts.len()).rev().max_by_key(rank)
    }

    pub fn has_proved_win(&self) -> bool {
        self.nodes[ROOT].standing(1) == Some(Ordering::Greater)
    }

    /// The positions whose outcome the tree has proved.
    pub fn into_proofs(self) -> impl Iterator<Item = ProvedBounds<P>> {
        let proved = self.nodes.into_iter();
        let proved = proved.filter(|node| node.proved_margin().is_some());
        proved.map(|node| ProvedBounds {
            plies: (node.visits + 1).ilog2() as u8,
            position: node.at.position,
            seat: node.at.seat,
            bounds: node.bounds,
        })
    }

    fn run_playout<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
    ) -> Result<(), Stop> {
        let mut leaf = self.descend();
        let is_open = self.nodes[leaf].proved_margin().is_none();
        let is_due = self.nodes[leaf].visits > 0 || self.root_evaluation.is_some();
        if is_open && is_due {
            self.expand(game, leaf)?;
        } else if !is_open {
            game.count_work(self.path.len())?;
        }
        let value = match self.nodes[leaf].proved_margin() {
            Some(margin) => self.value_at_end(margin),
            None if self.root_evaluation.is_some() => self.estimated_value(&self.nodes[leaf]),
            None => {
                if !self.nodes[leaf].children.is_empty() {
                    leaf = self.select_child(leaf);
                    self.path.push(leaf);
                }
                self.play_out(game, leaf)?
            }
        };
        for &node in self.path.iter().rev() {
            self.nodes[node].visits += 1;
            self.nodes[node].total_value += f64::from(value);
            if !self.nodes[node].children.is_empty() {
                back_up(&mut self.nodes, node);
            }
        }
        Ok(())
    }

    /// Follows the most promising moves to a leaf, or to a node that is proved.
    fn descend(&mut self) -> usize {
        self.path.clear();
        let mut node = ROOT;
        loop {
            self.path.push(node);
            let here = &self.nodes[node];
            if here.children.is_empty() || here.proved_margin().is_some() {
                return node;
            }
            node = self.select_child(node);
        }
    }

    fn is_worth_trying(&self, parent: usize, child: usize) -> bool {
        let is_lost = self.nodes[child].standing(self.nodes[parent].sign) == Some(Ordering::Less);
        !is_lost && (parent != ROOT || self.is_candidate[child - 1])
    }

    fn select_child(&mut self, parent: usize) -> usize {
        let node = &self.nodes[parent];
        let exploration = match self.root_evaluation {
            Some(_) => tuning::EXPLORATION_WITH_EVALUATE,
            None => tuning::EXPLORATION,
        };
        let exploration = exploration * (node.visits as f32 + 2.0).ln().sqrt();
        // Equal moves are tried from a random one on, so that none is favoured by its place.
        let Range { start, end } = node.children;
        let first = self.rng.usize(start..end);
        let mut best = (first, f32::MIN);
        for index in (first..end).chain(start..first) {
            let child = &self.nodes[index];
            let doubt = exploration / (child.visits as f32 + 0.25).sqrt();
            let score = f32::from(node.sign) * self.value_of_move(child) + doubt;
            if score > best.1 && self.is_worth_trying(parent, index) {
                best = (index, score);
            }
        }
        best.0
    }

    fn value_of_move(&self, child: &TreeNode<P>) -> f32 {
        let weight = match self.root_evaluation {
            _ if child.visits > 0 && child.proved_margin().is_some() => 0.0,
            Some(_) if child.visits == 0 => 1.0,
            Some(_) => tuning::WEIGHT_OF_EVALUATE,
            None if self.estimates.is_zero() => 0.0,
            None => tuning::WEIGHT_OF_POINTS,
        };
        weight * self.estimated_value(child) + (1.0 - weight) * child.mean_value()
    }

    /// It is measured from the root, so that a player who is far ahead still tells moves apart.
    fn estimated_value(&self, node: &TreeNode<P>) -> f32 {
        tuning::MOST_OF_ESTIMATE * self.estimates.squash(node.estimate - self.first_estimate())
    }

    fn first_estimate(&self) -> f64 {
        let evaluation = self.root_evaluation.filter(|value| value.is_finite());
        self.root_lead as f64 + evaluation.unwrap_or(0.0)
    }

    fn value_at_end(&mut self, worth: i64) -> f32 {
        let outcome = worth.signum() as f32;
        let Some(points) = margin(worth) else {
            return outcome;
        };
        self.margins.add(points as f64);
        let weight = tuning::WEIGHT_OF_MARGIN;
        (1.0 - weight) * outcome + weight * self.margins.squash(points as f64)
    }

    fn expand<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        leaf: usize,
    ) -> Result<(), Stop> {
        // The array may be about to double.
        if 3 * size_of_val(&self.nodes[..]) + self.owned > game.memory() {
            return Err(Stop::Budget);
        }
        game.list(&self.nodes[leaf].at, &mut self.moves)?;
        if self.moves.is_empty() {
            self.nodes[leaf].bounds = WorthBounds::exactly(game.worth_if_stuck());
            return Ok(());
        }
        self.add_children(game, leaf)
    }

    /// Makes nodes of the listed moves.
    fn add_children<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        parent: usize,
    ) -> Result<(), Stop> {
        let (first, first_estimate) = (self.nodes.len(), self.first_estimate());
        for next in self.moves.drain(..) {
            self.owned += game.rules.heap_bytes(&next.position);
            let mut child = self.nodes[parent].child(next);
            if let Some(worth) = game.result(&child.at)? {
                child.bounds = WorthBounds::exactly(worth);
            } else if let Some(value) = game.evaluate(&child.at)? {
                child.estimate += f64::from(child.sign) * value;
            }
            self.estimates.add(child.estimate - first_estimate);
            self.nodes.push(child);
        }
        self.nodes[parent].children = first..self.nodes.len();
        back_up(&mut self.nodes, parent);
        Ok(())
    }

    /// The index of a listed move that wins at once. Playouts that take it tell more (Teytaud and
    /// Teytaud, 2010), but looking costs a call of the rules for each move.
    fn win_in_one<R: Rules<Position = P>>(
        &self,
        game: &mut Successors<R>,
    ) -> Result<Option<usize>, Stop> {
        if !self.has_winners || self.moves.len() > tuning::MOST_MOVES_LOOKED_AT {
            return Ok(None);
        }
        for (index, next) in self.moves.iter().enumerate() {
            let worth = game.result(next)?.map(WorthBounds::exactly);
            if worth.is_some_and(|worth| worth.before(next.effect).lower > 0) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The value of random play from a node.
    fn play_out<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        from: usize,
    ) -> Result<f32, Stop> {
        if let Some(margin) = self.nodes[from].proved_margin() {
            return Ok(self.value_at_end(margin));
        }
        let start = &self.nodes[from];
        let mut node = TreeNode {
            sign: start.sign,
            ..TreeNode::root(start.at.clone(), start.lead)
        };
        for _ in 0..tuning::LONGEST_PLAYOUT {
            game.list(&node.at, &mut self.moves)?;
            if self.moves.is_empty() {
                return Ok(self.value_at_end(node.margin_with(game.worth_if_stuck())));
            }
            let chosen = match self.win_in_one(game)? {
                Some(index) => index,
                None => self.rng.usize(..self.moves.len()),
            };
            node = node.child(self.moves.swap_remove(chosen));
            if let Some(worth) = game.result(&node.at)? {
                self.has_winners |= worth != 0;
                return Ok(self.value_at_end(node.margin_with(worth)));
            }
        }
        Ok(self.value_at_end(node.lead))
    }
}
