//! A network in play, and which search serves which of its positions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::archive::{Archive, Origin, most_box_words};
use super::boxes::{self, Keeper, Takings};
use super::network::Network;
use super::packed::{self, Layout, MOST_NUMBERS, Packed, Shrinking};
use super::settle::Settler;
use super::survey::Survey;
use super::walker::Walker;
use crate::answer::outcome::{Convention, Outcome};
use crate::question::meter::Meter;
use crate::saved::facts::{Facts, Spot};
use crate::saved::selection::Selection;
use crate::solve::dfpn::{Goal, Questions, Searcher};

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
    /// Once facts are to be kept.
    archive: Option<Mutex<Archive>>,
}

impl Trails {
    pub fn new(network: Network, stock: Vec<u32>) -> Self {
        Self {
            network,
            stock,
            searcher: Searcher::default(),
            archive: None,
        }
    }

    /// `full` is the stock before any move.
    pub fn keep_facts(&mut self, full: Vec<u32>) {
        self.archive
            .get_or_insert_with(|| Mutex::new(Archive::new(full)));
    }

    fn archive(&self) -> Option<MutexGuard<'_, Archive>> {
        Some(
            self.archive
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    /// `name` gives that of any node.
    pub fn export_facts(
        &self,
        selection: Selection,
        name: impl Fn(u32) -> String,
    ) -> Option<Facts> {
        let facts = self.archive()?.export(selection, &self.network, name)?;
        Some(Facts::Trails(facts))
    }

    pub fn import_facts(&self, facts: Facts, name: impl Fn(u32) -> String, meter: &Meter) {
        if let (Facts::Trails(facts), Some(mut archive)) = (facts, self.archive()) {
            archive.import(facts, &self.network, name, meter.memory());
        }
    }

    /// Keeps the verdict on the current position, whose token is on this place, if facts are kept.
    /// A question from the position before it then needs no search.
    pub fn keep_verdict(&self, place: u32, outcome: Outcome, convention: Convention) {
        if outcome != Outcome::Unknown
            && let Some(mut archive) = self.archive()
        {
            let spot = Spot {
                misere: convention.is_misere(),
                place,
                used: archive.used(&self.stock),
            };
            archive.add_verdict(spot, outcome == Outcome::Win, Origin::Here);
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
        self.decide_among(steps, &[], convention, goal, meter)
    }

    /// The same, where other solvers judge the rest of `all_steps`. Boxes lose much of their reach on
    /// another board, so each solver makes the board that fits all of them.
    pub fn decide_among(
        &self,
        steps: &[u32],
        all_steps: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> (Vec<Outcome>, &'static str) {
        let mut company = all_steps.to_vec();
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
            let place_after = |&step: &u32| self.network.arc_of(step).to;
            let roots = places().chain(all_steps.iter().map(place_after));
            settler.settle_components(roots, most_nodes, &self.searcher, meter);
            company.retain(|step| settler.outcome(place_after(step)) == Outcome::Unknown);
            outcomes = places().map(|place| settler.outcome(place)).collect();
        }
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open: Vec<usize> = (0..steps.len())
                .filter(|&index| outcomes[index] == Outcome::Unknown)
                .collect();
            let open_steps: Vec<u32> = open.iter().map(|&index| steps[index]).collect();
            let meter = &meter.with_preview(meter.preview().of_open(&outcomes, &open));
            let found = match self.archive() {
                Some(mut archive) => self.search_with(
                    &mut archive,
                    &mut walker,
                    &open_steps,
                    &company,
                    goal,
                    meter,
                ),
                None => self.search(&mut walker, &open_steps, &company, goal, None, meter),
            };
            for (index, outcome) in open.into_iter().zip(found) {
                outcomes[index] = outcome;
            }
        }
        (outcomes, BY_SEARCH)
    }

    /// Searches the steps that the archive does not decide, and adds to it what that proves.
    fn search_with(
        &self,
        archive: &mut Archive,
        walker: &mut Walker,
        steps: &[u32],
        company: &[u32],
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let misere = walker.misere;
        let used = archive.used(&self.stock);
        let spot = |step: u32| Archive::spot_after(used.clone(), self.network.arc_of(step), misere);
        let recall = |archive: &Archive| -> Vec<Outcome> {
            let known = steps.iter().map(|&step| archive.mover_wins(&spot(step)));
            known
                .map(|wins| wins.map_or(Outcome::Unknown, Outcome::win_if))
                .collect()
        };
        let mut outcomes = recall(archive);
        let open: Vec<usize> = (0..steps.len())
            .filter(|&index| outcomes[index] == Outcome::Unknown)
            .collect();
        if open.is_empty() || (goal == Goal::OneLoss && outcomes.contains(&Outcome::Loss)) {
            return outcomes;
        }
        let open_steps: Vec<u32> = open.iter().map(|&index| steps[index]).collect();
        // The earlier boxes and the new ones each have their room.
        let most_words = most_box_words(meter.memory());
        let beside = meter.without(2 * most_words * size_of::<u16>());
        let beside = beside.with_preview(meter.preview().of_open(&outcomes, &open));
        self.tell_search(archive, &beside);

        let takings = RefCell::new(None);
        let keeper = Keeper {
            misere,
            earlier: &archive.box_sets,
            takings: &takings,
            relay: meter
                .relay()
                .map(|relay| (relay, archive.fingerprint(&self.network))),
            most_words,
        };
        let found = self.search(walker, &open_steps, company, goal, Some(keeper), &beside);
        for (index, outcome) in open.into_iter().zip(found) {
            outcomes[index] = outcome;
            if outcome != Outcome::Unknown {
                archive.add_verdict(spot(steps[index]), outcome == Outcome::Win, Origin::Here);
            }
        }
        if let Some(Takings { learned, heard }) = takings.take() {
            archive.add_boxes(learned, Origin::Here, meter.memory());
            archive.add_boxes(heard, Origin::Elsewhere, meter.memory());
        }
        if self.network.two_way {
            self.searcher
                .harvest(walker, &open_steps, &beside, |walker, step, mover_wins| {
                    let spot = Archive::spot_after(
                        archive.used(&walker.stock),
                        self.network.arc_of(step),
                        misere,
                    );
                    archive.add_verdict(spot, mover_wins, Origin::Here);
                });
        }
        outcomes
    }

    /// Only in a two-way network does a position's key not depend on the question.
    fn tell_search(&self, archive: &mut Archive, meter: &Meter) {
        let untold = std::mem::take(&mut archive.untold);
        for (spot, mover_wins) in untold.into_iter().filter(|_| self.network.two_way) {
            let convention = if spot.misere {
                Convention::Misere
            } else {
                Convention::Normal
            };
            let mut walker = Walker::new(&self.network, &archive.stock_of(&spot), convention);

            self.searcher.remember(
                &mut walker,
                self.network.jump_step(spot.place),
                mover_wins,
                meter,
            );
        }
    }

    /// Searches on the narrowest bit sets that hold the positions, or else with the walker.
    fn search(
        &self,
        walker: &mut Walker,
        steps: &[u32],
        company: &[u32],
        goal: Goal,
        keeper: Option<Keeper>,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let searcher = &self.searcher;
        let place = |step: u32| self.network.arc_of(step).to;
        let roots = steps.iter().chain(company).map(|&step| place(step));
        let Some(layout) = Layout::of_reach(walker, roots, meter.memory()) else {
            return searcher.decide(walker, steps, goal, meter);
        };
        let laid = |&step: &u32| layout.step(step, place(step));
        let steps: Vec<u32> = steps.iter().map(laid).collect();
        let company: BTreeSet<u32> = company.iter().map(laid).collect();
        let boxes = |questions: &Questions, meter: &Meter| {
            boxes::search(&layout, &company, keeper, questions, meter)
        };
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
