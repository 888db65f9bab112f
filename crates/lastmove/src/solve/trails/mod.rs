//! Games in which a token uses up what it travels over, where no polynomial method is known.
//!
//! What backward induction decides is cut away, small components are settled once, and what is
//! left goes to proof-number search.

mod network;
mod settle;
mod walker;

pub(crate) use network::{Link, Network};
use settle::Settler;
use walker::Walker;

use super::search::{Goal, Searcher};
use crate::outcome::Convention;
use crate::{Budget, Outcome};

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
        Self { network, stock, searcher: Searcher::default() }
    }

    /// The same for all positions in which a token on this place can reach the same things.
    pub fn key(&self, place: u32) -> String {
        // Under misère nothing cancels, and a strategy must answer every move that there is.
        format!("{:x}", Walker::new(&self.network, &self.stock, Convention::Misere).key_at(place))
    }

    /// For each step, the outcome for the player to move after it; and the method.
    pub fn decide(
        &self,
        steps: &[u32],
        convention: Convention,
        goal: Goal,
        budget: &Budget,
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
            settler.settle_components(places(), &self.searcher, budget);
            outcomes = places().map(|place| settler.outcome(place)).collect();
        }
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open: Vec<u32> = steps
                .iter()
                .zip(&outcomes)
                .filter(|(_, outcome)| **outcome == Outcome::Unknown)
                .map(|(&step, _)| step)
                .collect();
            let mut found = self.searcher.decide(&mut walker, &open, goal, budget).into_iter();
            outcomes
                .iter_mut()
                .filter(|outcome| **outcome == Outcome::Unknown)
                .zip(&mut found)
                .for_each(|(outcome, found)| *outcome = found);
        }
        (outcomes, BY_SEARCH)
    }
}
