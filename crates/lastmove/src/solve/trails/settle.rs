//! What needs no search, or only a small one.
//!
//! **Backward induction.** A place with no move is decided; so is one with a move into a loss, or
//! with only moves into wins. Each verdict rests on links into places decided earlier, so a line of
//! play that follows them never needs a link twice, nor one that was used to get there.
//!
//! **Components.** Play never returns to a strongly connected component that it has left, so a
//! component is whole when it is entered. The value of each way in is searched once, and then
//! serves everything upstream as a verdict of backward induction.

use super::walker::Walker;
use crate::answer::outcome::Outcome;
use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::question::meter::Meter;
use crate::solve::components;
use crate::solve::dfpn::{Goal, Searcher};

/// A component whose search takes more positions than this is left to the main search.
const SMALL_POSITIONS: u64 = 20_000;

/// What a node offers the player to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Offer {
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

pub(super) struct Settler<'a, 'b> {
    walker: &'a mut Walker<'b>,
    /// For each node, the live arcs that lead to it.
    entries: Lists<InArc>,
    offers: Vec<Offer>,
    /// For each node, how many of its arcs lead to open nodes.
    open_arcs: Vec<u32>,
    /// Decided nodes whose offers are still to be passed back.
    waiting: Vec<u32>,
}

impl<'a, 'b> Settler<'a, 'b> {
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
        let open_arcs: Vec<u32> = nodes
            .clone()
            .map(|node| walker.live_arcs(node).count() as u32)
            .collect();
        let stuck: Vec<u32> = nodes
            .filter(|&node| open_arcs[node as usize] == 0)
            .collect();
        let mut settler = Self {
            offers: vec![Offer::Open; arcs.len()],
            walker,
            entries,
            open_arcs,
            waiting: Vec::new(),
        };
        for node in stuck {
            settler.run_out(node);
        }
        settler.spread();
        settler
    }

    /// The outcome at a place for the player to move, if it is settled.
    pub fn outcome(&self, place: u32) -> Outcome {
        match self.offers[place as usize] {
            Offer::Open => Outcome::Unknown,
            offer => Outcome::win_if(offer == Offer::Winning),
        }
    }

    pub fn open_nodes(&self) -> usize {
        self.offers
            .iter()
            .filter(|&&offer| offer == Offer::Open)
            .count()
    }

    fn is_open(&self, node: u32) -> bool {
        self.offers[node as usize] == Offer::Open
    }

    /// Decides a node that has no open arc and no winning one.
    fn run_out(&mut self, node: u32) {
        self.offers[node as usize] = if self.walker.has_losing_move[node as usize] {
            Offer::Losing
        } else if !self.walker.network.is_place(node) {
            Offer::Nothing
        } else if self.walker.misere {
            Offer::Winning
        } else {
            Offer::Losing
        };
        self.waiting.push(node);
    }

    fn spread(&mut self) {
        while let Some(node) = self.waiting.pop() {
            self.pass_back(node, self.offers[node as usize], |_| true);
        }
    }

    /// Tells the nodes before this one, those that `accepts`, what it offers.
    fn pass_back(&mut self, node: u32, offer: Offer, accepts: impl Fn(u32) -> bool) {
        // A link hands the turn over; picking a head does not.
        let wins = if self.walker.network.is_place(node) {
            offer == Offer::Losing
        } else {
            offer == Offer::Winning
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
            self.walker.has_losing_move[from as usize] |= offer != Offer::Nothing;
            if wins {
                self.offers[from as usize] = Offer::Winning;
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
        most_nodes: usize,
        searcher: &Searcher,
        meter: &Meter,
    ) {
        let network = self.walker.network;
        let roots = roots.filter(|&root| self.is_open(root));
        let component_of = components::strong(&network.arcs, roots, |arc| {
            (self.walker.count(arc) > 0).then(|| network.target(arc))
        });
        let reached = component_of
            .iter()
            .copied()
            .zip(0..)
            .filter(|&(component, _)| component != NONE);
        let last = reached.clone().map(|(component, _)| component).max();
        let count = last.map_or(0, |last| last + 1);
        let members: Lists = Lists::group(count as usize, reached);
        for component in 0..count {
            if members[component].len() <= most_nodes {
                self.settle_component(&members[component], &component_of, searcher, meter);
            }
        }
    }

    /// Settles the ways into one component, unless play can leave it for something open.
    fn settle_component(
        &mut self,
        members: &[u32],
        component_of: &[u32],
        searcher: &Searcher,
        meter: &Meter,
    ) {
        let network = self.walker.network;
        let own = component_of[members[0] as usize];
        let is_outside = |node: u32| component_of[node as usize] != own;
        let is_upstream = |from: u32| is_outside(from) && component_of[from as usize] != NONE;
        let open: Vec<u32> = members
            .iter()
            .copied()
            .filter(|&node| self.is_open(node))
            .collect();
        let has_way_out = open
            .iter()
            .flat_map(|&node| self.walker.live_arcs(node))
            .any(|arc| is_outside(network.target(arc)));
        if has_way_out {
            return;
        }
        for node in open {
            let is_way_in = self.entries[node]
                .iter()
                .any(|entry| is_upstream(entry.from) && self.is_open(entry.from));
            if !is_way_in {
                continue;
            }
            let Some(offer) = self.search_entry(node, searcher, meter) else {
                return;
            };
            self.pass_back(node, offer, is_upstream);
            self.spread();
        }
    }

    /// What a node offers, if a small search finds it.
    fn search_entry(&mut self, node: u32, searcher: &Searcher, meter: &Meter) -> Option<Offer> {
        let network = self.walker.network;
        // A jump keeps the turn, and a link hands it over.
        let (steps, winning) = if network.is_place(node) {
            (vec![network.jump_step(node)], Outcome::Win)
        } else {
            let links = self.walker.live_arcs(node).map(|arc| arc as u32);
            (links.collect(), Outcome::Loss)
        };
        let outcomes = searcher.decide(self.walker, &steps, Goal::Within(SMALL_POSITIONS), meter);
        if outcomes.contains(&winning) {
            Some(Offer::Winning)
        } else if outcomes.contains(&Outcome::Unknown) {
            None
        } else {
            Some(Offer::Losing)
        }
    }
}
