//! Games in which a token uses up what it travels over, where no polynomial method is known.
//!
//! What backward induction decides is cut away, small components are settled once, and what is
//! left goes to proof-number search, and to the search that learns boxes.

mod bits;
mod boxes;
mod keys;
mod network;
mod packed;
mod settle;
mod survey;
mod walker;

use std::collections::BTreeMap;

pub(crate) use network::{HeadLink, Network};
use packed::{Layout, MOST_NUMBERS, Packed, Shrinking};
use settle::Settler;
pub(crate) use survey::Survey;
use walker::Walker;

use super::search::{Goal, Questions, Searcher};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};

pub(crate) const BY_INDUCTION: &str = "backward induction";
pub(crate) const BY_SEARCH: &str = "search";

/// Components of up to this many nodes are settled ahead of the main search.
const SMALL_COMPONENT: usize = 256;

/// The same where bit sets will do the main search, which is so much faster that only tiny
/// components gain.
const TINY_COMPONENT: usize = 16;

/// A guess spends one of so many parts of its budget on trials, and the rest on refuting their choice.
const TRIALS_SHARE: usize = 3;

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
        let mut walker = Walker::new(&self.network, &self.stock, Convention::Misere);
        format!("{:x}", walker.key_at(place))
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
        // A two-way link leads back to where it came from, which leaves induction nothing to start
        // on.
        if !self.network.two_way {
            let mut settler = Settler::new(&mut walker);
            outcomes = places().map(|place| settler.outcome(place)).collect();
            if !outcomes.contains(&Outcome::Unknown) {
                return (outcomes, BY_INDUCTION);
            }
            if goal == Goal::OneLoss && outcomes.contains(&Outcome::Loss) {
                return (outcomes, BY_SEARCH);
            }
            let fits_bit_sets = settler.open_nodes() <= MOST_NUMBERS;
            let most_nodes = if fits_bit_sets {
                TINY_COMPONENT
            } else {
                SMALL_COMPONENT
            };
            settler.settle_components(places(), most_nodes, &self.searcher, meter);
            outcomes = places().map(|place| settler.outcome(place)).collect();
        }
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open: Vec<usize> = (0..steps.len())
                .filter(|&index| outcomes[index] == Outcome::Unknown)
                .collect();
            let open_steps: Vec<u32> = open.iter().map(|&index| steps[index]).collect();
            let found = self.search(&mut walker, &open_steps, goal, meter);
            for (index, outcome) in open.into_iter().zip(found) {
                outcomes[index] = outcome;
            }
        }
        (outcomes, BY_SEARCH)
    }

    /// Searches on the narrowest bit sets that hold the positions, or else with the walker.
    fn search(
        &self,
        walker: &mut Walker,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let searcher = &self.searcher;
        let place = |step: u32| self.network.arc_of(step).to;
        let roots = steps.iter().map(|&step| place(step));
        let Some(layout) = Layout::of_reach(walker, roots, meter.memory()) else {
            return searcher.decide(walker, steps, goal, meter);
        };
        let steps: Vec<u32> = steps
            .iter()
            .map(|&step| layout.step(step, place(step)))
            .collect();
        let boxes = |questions: &Questions, meter: &Meter| boxes::search(&layout, questions, meter);
        if layout.size <= 64 {
            return searcher.decide_with_rival(
                &mut Packed::<1>::new(&layout),
                &steps,
                goal,
                meter,
                boxes,
            );
        }
        let mut whole = Packed::new(&layout);
        // Each width is another copy of the whole search, so there are only a few.
        let largest = whole.largest_after(&steps, 6 * 64, meter);
        match largest.map(|size| size.div_ceil(64)) {
            Some(..=1) => {
                let mut space = Shrinking::<1>::new(&layout, whole);
                searcher.decide_with_rival(&mut space, &steps, goal, meter, boxes)
            }
            Some(2) => {
                let mut space = Shrinking::<2>::new(&layout, whole);
                searcher.decide_with_rival(&mut space, &steps, goal, meter, boxes)
            }
            Some(_) => {
                let mut space = Shrinking::<6>::new(&layout, whole);
                searcher.decide_with_rival(&mut space, &steps, goal, meter, boxes)
            }
            None => searcher.decide_with_rival(&mut whole, &steps, goal, meter, boxes),
        }
    }

    /// Of these undecided steps, the one that is likeliest to win, with the outcome after it; `None`
    /// if bit sets cannot hold the positions. The token is on `place`, unless the steps may come
    /// from anywhere.
    pub fn guess(
        &self,
        place: Option<u32>,
        steps: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Option<(u32, Outcome)> {
        let ranking = self.rank(place, steps, convention, &meter.share(TRIALS_SHARE))?;
        // Trials miss narrow refutations, and the opponent's search will not.
        for &step in &ranking {
            if meter.is_spent() {
                return Some((step, Outcome::Unknown));
            }
            let (after, _) = self.decide(&[step], convention, Goal::All, meter);
            if after[0] != Outcome::Win {
                return Some((step, after[0]));
            }
        }
        Some((*ranking.first()?, Outcome::Unknown))
    }

    /// The steps that are worth a try, the best by trials first.
    fn rank(
        &self,
        place: Option<u32>,
        steps: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Option<Vec<u32>> {
        let mut walker = Walker::new(&self.network, &self.stock, convention);
        Settler::new(&mut walker);
        let target = |step: u32| self.network.arc_of(step).to;
        let roots = steps.iter().map(|&step| target(step)).chain(place);
        let layout = Layout::of_reach(&walker, roots, meter.memory())?;
        let by_laid: BTreeMap<u32, u32> = steps
            .iter()
            .map(|&step| (layout.step(step, target(step)), step))
            .collect();
        let laid: Vec<u32> = by_laid.keys().copied().collect();
        let ranking = packed::guess::rank_steps(&layout, place, &laid, meter);
        Some(ranking.iter().map(|laid| by_laid[laid]).collect())
    }

    /// What the reductions decide of a one-way network, and what they leave.
    pub fn survey(&self, convention: Convention) -> Survey {
        Survey::new(Walker::new(&self.network, &self.stock, convention))
    }

    /// The same, once this link has been taken once more.
    pub fn survey_without(&self, step: u32, convention: Convention) -> Survey {
        let mut stock = self.stock.clone();
        stock[self.network.arc_of(step).stock as usize] -= 1;
        Survey::new(Walker::new(&self.network, &stock, convention))
    }
}
