//! A game that is written out from some positions, and judged by retrograde analysis.

use std::collections::VecDeque;
use std::hash::Hash;

use super::components;
use super::explore::{Explored, GraphNode, NodeKind};
use super::retrograde::Retrograde;
use crate::answer::{Convention, Ending, Outcome, Result};
use crate::collections::lists::{Lists, Side};
use crate::question::Meter;
use crate::rules::Rules;

#[derive(Debug)]
pub(crate) struct ExplicitGraph<P> {
    pub explored: Explored<P>,
    /// What is worked out once it is asked for. Writing out more discards it.
    cached: CachedAnalyses,
}

#[derive(Debug, Default)]
struct CachedAnalyses {
    /// By convention.
    analyses: [Option<Retrograde>; 2],
    /// For each node, whether play from it can tie, and whether it can go on for ever.
    can_tie: Option<Vec<bool>>,
    can_cycle: Option<Vec<bool>>,
}

impl<P: Clone + Eq + Hash> ExplicitGraph<P> {
    pub fn new(roots: &[GraphNode<P>]) -> Self {
        Self {
            explored: Explored::new(roots.iter().cloned()),
            cached: CachedAnalyses::default(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.explored.is_complete()
    }

    pub fn number(&self, node: &GraphNode<P>) -> Option<u32> {
        self.explored.numbering.find(node)
    }

    pub fn begins_at(&self, roots: &[GraphNode<P>]) -> bool {
        let is_root = |node| {
            self.number(node)
                .is_some_and(|number| (number as usize) < self.explored.roots)
        };
        roots.len() >= self.explored.roots && roots.iter().all(is_root)
    }

    /// Whether all that can follow this node is written out.
    pub fn covers(&self, node: &GraphNode<P>) -> bool {
        self.is_complete() && self.number(node).is_some()
    }

    /// Goes on until all is written out or the budget ends.
    pub fn extend(&mut self, rules: &mut impl Rules<Position = P>, meter: &Meter) -> Result<()> {
        if self.is_complete() {
            return Ok(());
        }
        let moves_before = self.explored.moves.len();
        let result = self.explored.extend(rules, meter);
        if self.explored.moves.len() > moves_before || self.is_complete() {
            self.cached = CachedAnalyses::default();
        }
        result
    }

    pub fn analysis(&mut self, convention: Convention) -> &Retrograde {
        let (explored, nodes) = (&self.explored, self.explored.numbering.len());
        let analyse = || Retrograde::new(nodes, explored.expanded, &explored.moves, convention);
        self.cached.analyses[convention as usize].get_or_insert_with(analyse)
    }

    /// The outcome for the player to move.
    pub fn outcome(&mut self, node: &GraphNode<P>, convention: Convention) -> Outcome {
        match self.number(node) {
            Some(number) => self.analysis(convention).outcome(number),
            None => Outcome::Unknown,
        }
    }

    /// As [`Retrograde::rank`]. A winner who always takes the least ends the game.
    pub fn rank(&mut self, node: &GraphNode<P>, convention: Convention) -> i64 {
        match self.number(node) {
            Some(number) => self.analysis(convention).rank(number),
            None => 0,
        }
    }

    /// For each node that is won or lost, the moves left when the winner hurries and the loser
    /// delays. Unlike a rank, it does not count the steps that stand for extra turns and results.
    pub fn exact_plies(&mut self, convention: Convention) -> Vec<Option<u32>> {
        let nodes = self.explored.numbering.len();
        let analysis = self.analysis(convention);
        let outcomes = Vec::from_iter((0..nodes as u32).map(|node| analysis.outcome(node)));
        let (items, moves) = (&self.explored.numbering.items, &self.explored.moves);
        let predecessors = Lists::of_edges(nodes, moves, Side::Predecessors);
        let mut open_moves = vec![0u32; nodes];
        for &[from, _] in moves {
            open_moves[from as usize] += 1;
        }
        let mut plies = Vec::from_iter(open_moves.iter().map(|&open| (open == 0).then_some(0)));
        let ends = (0..nodes).filter(|&node| open_moves[node] == 0);
        // It stays in order of plies, as steps that count nothing go to its front.
        let mut queue = VecDeque::from_iter(ends.map(|node| (node, 0)));
        while let Some((node, length)) = queue.pop_front() {
            for &before in &predecessors[node as u32] {
                let before = before as usize;
                open_moves[before] -= 1;
                let decides = match outcomes[before] {
                    Outcome::Win => outcomes[node] == Outcome::Loss && plies[before].is_none(),
                    outcome => outcome == Outcome::Loss && open_moves[before] == 0,
                };
                if !decides {
                    continue;
                }
                let is_move = matches!(items[before].kind, NodeKind::Turn(_))
                    && items[node].kind != NodeKind::Beaten;
                plies[before] = Some(length + u32::from(is_move));
                if is_move {
                    queue.push_back((before, length + 1));
                } else {
                    queue.push_front((before, length));
                }
            }
        }
        plies
    }

    /// How the node of this number ends, if it is drawn and can end in only one way.
    pub fn ending(&mut self, number: u32) -> Option<Ending> {
        let explored = &self.explored;
        if explored.ties.is_empty() {
            return Some(Ending::Endless);
        }
        let (can_tie, can_cycle) = (&mut self.cached.can_tie, &mut self.cached.can_cycle);
        let can_tie = can_tie.get_or_insert_with(|| leading_to(explored, explored.ties.clone()));
        let can_cycle = can_cycle.get_or_insert_with(|| leading_to(explored, on_cycles(explored)));
        match (can_tie[number as usize], can_cycle[number as usize]) {
            (false, _) => Some(Ending::Endless),
            (true, false) => Some(Ending::Tie),
            (true, true) => None,
        }
    }

    pub fn into_nodes(self) -> Vec<GraphNode<P>> {
        self.explored.numbering.items
    }

    pub fn has_cycle(&self) -> bool {
        !on_cycles(&self.explored).is_empty()
    }
}

/// The nodes to which play can return.
fn on_cycles<P: Eq + Hash>(explored: &Explored<P>) -> Vec<u32> {
    let nodes = explored.numbering.len();
    let successors = Lists::of_edges(nodes, &explored.moves, Side::Successors);
    let is_no_tie = |node: &u32| explored.ties.binary_search(node).is_err();
    let found = components::on_cycles(&successors, 0..nodes as u32);
    found.filter(is_no_tie).collect()
}

/// For each node, whether one of the targets can be reached from it.
fn leading_to<P: Eq + Hash>(explored: &Explored<P>, targets: Vec<u32>) -> Vec<bool> {
    let nodes = explored.numbering.len();
    let predecessors = Lists::of_edges(nodes, &explored.moves, Side::Predecessors);
    components::reachable(nodes, targets, |node| predecessors[node].iter().copied())
}

/// Writes out more of what follows the roots. What was written from other roots is dropped.
pub(crate) fn write_out<'a, R: Rules>(
    written: &'a mut Option<ExplicitGraph<R::Position>>,
    roots: &[GraphNode<R::Position>],
    rules: &mut R,
    meter: &Meter,
) -> Result<&'a mut ExplicitGraph<R::Position>> {
    written.take_if(|game| !game.begins_at(roots));
    let game = written.get_or_insert_with(|| ExplicitGraph::new(roots));
    game.extend(rules, meter)?;
    Ok(game)
}
