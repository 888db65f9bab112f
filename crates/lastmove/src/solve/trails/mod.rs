//! Games in which a token uses up what it travels over, where no polynomial method is known.
//!
//! What backward induction decides is cut away, small components are settled once, and what is
//! left goes to proof-number search.

mod network;
mod packed;
mod settle;
mod walker;

pub(crate) use network::{Link, Network};
use packed::{Layout, Packed, Shrinking, WIDEST};
use settle::Settler;
use walker::Walker;

use super::search::space::{Probe, Space};
use super::search::{Goal, Searcher};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};

pub(crate) const BY_INDUCTION: &str = "backward induction";
pub(crate) const BY_SEARCH: &str = "search";

/// A network, and what has been proved about it.
#[derive(Debug)]
pub(crate) struct Trails {
    pub network: Network,
    /// How much of each stock is left in the current position.
    pub stock: Vec<u32>,
    searcher: Searcher,
}

impl Trails {
    pub fn new(network: Network, stock: Vec<u32>) -> Self {
        Self {
            network,
            stock,
            searcher: Searcher::default(),
        }
    }

    /// The same for all positions in which a token on this place can reach the same things.
    pub fn key(&self, place: u32) -> String {
        // Under misère nothing cancels, and a strategy must answer every move that there is.
        format!(
            "{:x}",
            Walker::new(&self.network, &self.stock, Convention::Misere).key_at(place)
        )
    }

    /// For each step, the outcome for the player to move after it; and the method.
    pub fn decide(
        &self,
        steps: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> (Vec<Outcome>, &'static str) {
        let mut walker = Walker::new(&self.network, &self.stock, convention);
        let places = || steps.iter().map(|&step| self.network.arc_of(step).to);
        let mut outcomes = vec![Outcome::Unknown; steps.len()];
        // A two-way link leads back to where it came from, which leaves induction nothing to start on.
        if !self.network.two_way {
            let mut settler = Settler::new(&mut walker);
            outcomes = places().map(|place| settler.outcome(place)).collect();
            if !outcomes.contains(&Outcome::Unknown) {
                return (outcomes, BY_INDUCTION);
            }
            if goal == Goal::OneLoss && outcomes.contains(&Outcome::Loss) {
                return (outcomes, BY_SEARCH);
            }
            // Where bit sets will do the main search, it is so much faster that only tiny components gain.
            let most_nodes = if settler.open_nodes() <= 64 * WIDEST && !convention.is_misere() {
                16
            } else {
                256
            };
            settler.settle_components(places(), most_nodes, &self.searcher, meter);
            outcomes = places().map(|place| settler.outcome(place)).collect();
        }
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open: Vec<u32> = steps
                .iter()
                .zip(&outcomes)
                .filter(|(_, outcome)| **outcome == Outcome::Unknown)
                .map(|(&step, _)| step)
                .collect();
            let mut found = self.search(&mut walker, &open, goal, meter).into_iter();
            outcomes
                .iter_mut()
                .filter(|outcome| **outcome == Outcome::Unknown)
                .zip(&mut found)
                .for_each(|(outcome, found)| *outcome = found);
        }
        (outcomes, BY_SEARCH)
    }

    /// The bit sets for a walker's position, if they can hold it.
    fn layout(walker: &Walker, roots: impl Iterator<Item = u32>, memory: usize) -> Option<Layout> {
        // Each pair of a head and a place takes 20 bytes, and 4 more for each thread.
        let most = (memory / 512).isqrt().clamp(64, 64 * WIDEST);
        if walker.misere || walker.network.two_way {
            None
        } else {
            Layout::of_reach(walker, roots, most)
        }
    }

    fn search(
        &self,
        walker: &mut Walker,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let place = |step: u32| self.network.arc_of(step).to;
        let Some(layout) = Self::layout(
            walker,
            steps.iter().map(|&step| place(step)),
            meter.memory(),
        ) else {
            return self.searcher.decide(walker, steps, goal, meter);
        };
        let steps: Vec<u32> = steps
            .iter()
            .map(|&step| layout.step(step, place(step)))
            .collect();
        if layout.size <= 64 {
            return self
                .searcher
                .decide(&mut Packed::<1>::new(&layout), &steps, goal, meter);
        }
        let (mut whole, mut distinct) = (Packed::new(&layout), steps.clone());
        distinct.sort_unstable();
        distinct.dedup();
        match whole.largest_after(&distinct) {
            ..=64 => self.searcher.decide(
                &mut Shrinking::<1>::new(&layout, whole),
                &steps,
                goal,
                meter,
            ),
            65..=128 => self.searcher.decide(
                &mut Shrinking::<2>::new(&layout, whole),
                &steps,
                goal,
                meter,
            ),
            129..=384 => self.searcher.decide(
                &mut Shrinking::<6>::new(&layout, whole),
                &steps,
                goal,
                meter,
            ),
            _ => self.searcher.decide(&mut whole, &steps, goal, meter),
        }
    }

    /// What the reductions decide of a one-way network, and what they leave.
    pub fn survey(&self, convention: Convention) -> Survey {
        let mut walker = Walker::new(&self.network, &self.stock, convention);
        let (settler, places) = (Settler::new(&mut walker), 0..self.network.places);
        let mut outcomes: Vec<Outcome> =
            places.clone().map(|place| settler.outcome(place)).collect();
        let open: Vec<u32> = places
            .filter(|&place| outcomes[place as usize] == Outcome::Unknown)
            .collect();
        let Some(layout) = Self::layout(&walker, open.iter().copied(), usize::MAX) else {
            let mut heads: Vec<u32> = open
                .iter()
                .flat_map(|&place| walker.live_arcs(place))
                .map(|arc| self.network.arcs.items[arc].to)
                .collect();
            heads.sort_unstable();
            heads.dedup();
            let links = heads
                .into_iter()
                .flat_map(|head| walker.live_arcs(head).map(move |arc| (head, arc)));
            let core = links.map(|(head, arc)| {
                (
                    head - self.network.places,
                    self.network.arcs.items[arc].to,
                    walker.count(arc),
                )
            });
            return Survey {
                core: core.collect(),
                outcomes,
            };
        };
        let mut packed = Packed::<WIDEST>::new(&layout);
        for &place in &open {
            if let Probe::Known(wins) =
                packed.probe(layout.step(self.network.jump_step(place), place))
            {
                outcomes[place as usize] = Outcome::win_if(wins);
            }
        }
        packed.reduce_without_token();
        let left = layout.links.iter().map(|link| {
            (
                layout.heads[link.head] - self.network.places,
                self.network.arc_of(link.arc).to,
                packed.live_count(link.head, link.to),
            )
        });
        Survey {
            core: left.filter(|&(_, _, count)| count > 0).collect(),
            outcomes,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Survey {
    /// For each place, the outcome for the player to move, if it needs no search.
    pub outcomes: Vec<Outcome>,
    /// The links that are left: a head, a place and a count.
    pub core: Vec<(u32, u32, u32)>,
}

impl Survey {
    pub fn core_places(&self) -> usize {
        self.core
            .iter()
            .map(|&(_, place, _)| place)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    }
}
