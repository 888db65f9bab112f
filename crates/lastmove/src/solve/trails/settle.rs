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
use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::meter::Meter;
use crate::outcome::Outcome;
use crate::solve::components;
use crate::solve::search::{Goal, Searcher};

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

pub(super) struct Settler<'a, 'b> {
    walker: &'a mut Walker<'b>,
    /// For each node, the nodes and the arcs that lead to it.
    entries: Lists<[u32; 2]>,
    offers: Vec<Offer>,
    open_arcs: Vec<u32>,
    waiting: Vec<u32>,
}

impl<'a, 'b> Settler<'a, 'b> {
    /// Runs backward induction, and cuts the walker's arcs into decided nodes.
    pub fn new(walker: &'a mut Walker<'b>) -> Self {
        let arcs = &walker.network.arcs;
        let entries = arcs
            .pairs()
            .zip(0..)
            .map(|((from, arc), index)| (arc.to, [from, index]));
        let entries = Lists::group(
            arcs.len(),
            entries.filter(|&(_, [_, index])| walker.count(index as usize) > 0),
        );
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
        stuck.into_iter().for_each(|node| settler.run_out(node));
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

    /// Decides a node that has no open arc and no winning one.
    fn run_out(&mut self, node: u32) {
        self.offers[node as usize] = match (
            self.walker.has_losing_move[node as usize],
            self.walker.network.is_place(node),
        ) {
            (false, false) => Offer::Nothing,
            (false, true) if self.walker.misere => Offer::Winning,
            _ => Offer::Losing,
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
        let wins = offer
            == if self.walker.network.is_place(node) {
                Offer::Losing
            } else {
                Offer::Winning
            };
        for index in self.entries.range(node) {
            let [from, arc] = self.entries.items[index];
            if !accepts(from)
                || std::mem::replace(&mut self.walker.cut[arc as usize], true)
                || self.offers[from as usize] != Offer::Open
            {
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
        let arcs = &self.walker.network.arcs;
        let roots = roots.filter(|&root| self.offers[root as usize] == Offer::Open);
        let component = components::strong(arcs, roots, |arc| {
            (self.walker.count(arc) > 0).then(|| arcs.items[arc].to)
        });
        let reached = component
            .iter()
            .copied()
            .zip(0..)
            .filter(|&(component, _)| component != NONE);
        let members: Lists = Lists::group(
            reached
                .clone()
                .map(|(component, _)| component as usize + 1)
                .max()
                .unwrap_or(0),
            reached,
        );
        for current in
            (0..members.len() as u32).filter(|&current| members[current].len() <= most_nodes)
        {
            let open: Vec<u32> = members[current]
                .iter()
                .copied()
                .filter(|&node| self.offers[node as usize] == Offer::Open)
                .collect();
            if open.iter().any(|&node| {
                self.walker
                    .live_arcs(node)
                    .any(|arc| component[arcs.items[arc].to as usize] != current)
            }) {
                continue;
            }
            let is_upstream =
                |from: u32| component[from as usize] != current && component[from as usize] != NONE;
            for &node in &open {
                if self.entries[node].iter().any(|&[from, _]| {
                    is_upstream(from) && self.offers[from as usize] == Offer::Open
                }) {
                    let Some(offer) = self.search_entry(node, searcher, meter) else {
                        break;
                    };
                    self.pass_back(node, offer, is_upstream);
                    self.spread();
                }
            }
        }
    }

    fn search_entry(&mut self, node: u32, searcher: &Searcher, meter: &Meter) -> Option<Offer> {
        let network = self.walker.network;
        let (steps, winning) = match network.is_place(node) {
            true => (vec![network.jump_step(node)], Outcome::Win),
            false => (
                self.walker.live_arcs(node).map(|arc| arc as u32).collect(),
                Outcome::Loss,
            ),
        };
        let outcomes = searcher.decide(self.walker, &steps, Goal::Within(SMALL_POSITIONS), meter);
        if outcomes.contains(&winning) {
            Some(Offer::Winning)
        } else {
            (!outcomes.contains(&Outcome::Unknown)).then_some(Offer::Losing)
        }
    }
}
