//! Decides the places that need no search, or only a small one.
//!
//! **Backward induction.** A place with no move is decided; so is one with a move into a loss, or
//! with only moves into wins. Each verdict rests on links into places decided earlier, so a line of
//! play that follows them never needs a link twice, nor one that was used to get there.
//!
//! **Components.** Play never returns to a strongly connected component that it has left, so a
//! component is whole when it is entered. The value of each way in is searched once, and then
//! serves everything upstream as a verdict of backward induction.

use super::packed::MOST_NUMBERS;
use super::tuning;
use super::walker::Walker;
use crate::answer::Outcome;
use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::question::Meter;
use crate::solve::components;
use crate::solve::dfpn::{DfpnSearch, Goal};

/// The value of a node for the player to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum NodeValue {
    Open,
    Winning,
    Losing,
    /// A head with no link.
    Nothing,
}

/// An arc as its target lists it.
#[derive(Debug, Clone, Copy, Default)]
struct InArc {
    from: u32,
    arc: u32,
}

pub(super) struct BackwardInduction<'a, 'b> {
    walker: &'a mut Walker<'b>,
    /// For each node, the live arcs that lead to it.
    entries: Lists<InArc>,
    values: Vec<NodeValue>,
    /// For each node, how many of its arcs lead to open nodes.
    open_arcs: Vec<u32>,
    /// Decided nodes whose values are still to be passed back.
    waiting: Vec<u32>,
}

impl<'a, 'b> BackwardInduction<'a, 'b> {
    /// Runs backward induction, and cuts the walker's arcs into decided nodes.
    pub fn new(walker: &'a mut Walker<'b>) -> Self {
        let arcs = &walker.network.arcs;
        let entries = arcs
            .pairs()
            .zip(0..)
            .map(|((from, out), arc)| (out.to, InArc { from, arc }))
            .filter(|(_, entry)| walker.count(entry.arc as usize) > 0);
        let entries = Lists::group(arcs.len(), entries);
        let nodes = 0..arcs.len() as u32;
        let count_arcs = |node| walker.live_arcs(node).count() as u32;
        let open_arcs: Vec<u32> = nodes.clone().map(count_arcs).collect();
        let is_stuck = |&node: &u32| open_arcs[node as usize] == 0;
        let stuck: Vec<u32> = nodes.filter(is_stuck).collect();
        let mut induction = Self {
            values: vec![NodeValue::Open; arcs.len()],
            walker,
            entries,
            open_arcs,
            waiting: Vec::new(),
        };
        for node in stuck {
            induction.run_out(node);
        }
        induction.spread();
        induction
    }

    /// The outcome at a place for the player to move, if it is settled.
    pub fn outcome(&self, place: u32) -> Outcome {
        match self.values[place as usize] {
            NodeValue::Open => Outcome::Unknown,
            value => Outcome::win_if(value == NodeValue::Winning),
        }
    }

    fn is_open(&self, node: u32) -> bool {
        self.values[node as usize] == NodeValue::Open
    }

    /// Decides a node that has no open arc and no winning one.
    fn run_out(&mut self, node: u32) {
        self.values[node as usize] = if self.walker.has_losing_move[node as usize] {
            NodeValue::Losing
        } else if !self.walker.network.is_place(node) {
            NodeValue::Nothing
        } else if self.walker.misere {
            NodeValue::Winning
        } else {
            NodeValue::Losing
        };
        self.waiting.push(node);
    }

    fn spread(&mut self) {
        while let Some(node) = self.waiting.pop() {
            self.pass_back(node, self.values[node as usize], |_| true);
        }
    }

    /// Passes a node's value back to those of its predecessors that `accepts` allows.
    fn pass_back(&mut self, node: u32, value: NodeValue, accepts: impl Fn(u32) -> bool) {
        // A link hands the turn over; picking a head does not.
        let wins = if self.walker.network.is_place(node) {
            value == NodeValue::Losing
        } else {
            value == NodeValue::Winning
        };
        for index in self.entries.range(node) {
            let InArc { from, arc } = self.entries.items[index];
            if !accepts(from) || self.walker.cut[arc as usize] {
                continue;
            }
            self.walker.cut[arc as usize] = true;
            if !self.is_open(from) {
                continue;
            }
            self.open_arcs[from as usize] -= 1;
            self.walker.has_losing_move[from as usize] |= value != NodeValue::Nothing;
            if wins {
                self.values[from as usize] = NodeValue::Winning;
                self.waiting.push(from);
            } else if self.open_arcs[from as usize] == 0 {
                self.run_out(from);
            }
        }
    }

    /// Settles the ways into small components that can be reached from `roots`, downstream first.
    pub fn settle_components(
        &mut self,
        roots: impl Iterator<Item = u32>,
        dfpn: &DfpnSearch,
        meter: &Meter,
    ) {
        let network = self.walker.network;
        let open_nodes = (0..network.arcs.len() as u32).filter(|&node| self.is_open(node));
        let most_nodes = if open_nodes.count() <= MOST_NUMBERS {
            tuning::TINY_COMPONENT
        } else {
            tuning::SMALL_COMPONENT
        };
        let roots = roots.filter(|&root| self.is_open(root));
        let component_of = components::strong(&network.arcs, roots, |arc| {
            (self.walker.count(arc) > 0).then(|| network.target(arc))
        });
        let numbered = component_of.iter().copied().zip(0..);
        let reached = numbered.filter(|&(component, _)| component != NONE);
        let last = reached.clone().map(|(component, _)| component).max();
        let count = last.map_or(0, |last| last + 1);
        let members: Lists = Lists::group(count as usize, reached);
        for component in 0..count {
            if members[component].len() <= most_nodes {
                self.settle_component(&members[component], &component_of, dfpn, meter);
            }
        }
    }

    /// Settles the ways into one component, unless play can leave it for something open.
    fn settle_component(
        &mut self,
        members: &[u32],
        component_of: &[u32],
        dfpn: &DfpnSearch,
        meter: &Meter,
    ) {
        let own = component_of[members[0] as usize];
        let is_outside = |node: u32| component_of[node as usize] != own;
        let is_upstream = |from: u32| is_outside(from) && component_of[from as usize] != NONE;
        let mut open = members.to_vec();
        open.retain(|&node| self.is_open(node));
        let leads_out = |&node: &u32| self.walker.targets(node).any(is_outside);
        if open.iter().any(leads_out) {
            return;
        }
        for node in open {
            let is_way_in = self.entries[node]
                .iter()
                .any(|entry| is_upstream(entry.from) && self.is_open(entry.from));
            if !is_way_in {
                continue;
            }
            let Some(value) = self.search_entry(node, dfpn, meter) else {
                return;
            };
            self.pass_back(node, value, is_upstream);
            self.spread();
        }
    }

    /// A node's value, if a small search finds it.
    fn search_entry(&mut self, node: u32, dfpn: &DfpnSearch, meter: &Meter) -> Option<NodeValue> {
        let network = self.walker.network;
        // A jump keeps the turn, and a link hands it over.
        let (steps, winning) = if network.is_place(node) {
            (vec![network.jump_step(node)], Outcome::Win)
        } else {
            let links = self.walker.live_arcs(node).map(|arc| arc as u32);
            (links.collect(), Outcome::Loss)
        };
        let goal = Goal::Within(tuning::COMPONENT_POSITIONS);
        let outcomes = dfpn.decide(self.walker, &steps, goal, meter);
        if outcomes.contains(&winning) {
            Some(NodeValue::Winning)
        } else if outcomes.contains(&Outcome::Unknown) {
            None
        } else {
            Some(NodeValue::Losing)
        }
    }
}
