//! A network in play, and which search serves which of its positions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};

use super::boxes::{self, BoxExchange};
use super::fact_store::{FactStore, most_box_words, position_after};
use super::induction::BackwardInduction;
use super::network::Network;
use super::packed::{self, BitLayout, PackedPosition, PerJobSpace};
use super::survey::NetworkSurvey;
use super::tuning;
use super::walker::Walker;
use crate::answer::{Convention, Outcome};
use crate::machine::threads::lock;
use crate::question::Meter;
use crate::saved::{Facts, Selection, StoredPosition};
use crate::solve::dfpn::{DfpnSearch, Goal, JobSet};

pub(crate) const BY_INDUCTION: &str = "backward induction";
pub(crate) const BY_SEARCH: &str = "search";

/// What a search is asked.
#[derive(Clone, Copy)]
struct StepRequest<'a> {
    steps: &'a [u32],
    /// The steps that other solvers judge. The board of the boxes must fit them too.
    other_steps: &'a [u32],
    goal: Goal,
}

/// A network, and what has been proved about it.
#[derive(Debug)]
pub(crate) struct Trails {
    pub network: Network,
    /// How much of each stock is left in the current position.
    pub stock: Vec<u32>,
    dfpn: DfpnSearch,
    /// Once facts are to be kept.
    store: Option<Mutex<FactStore>>,
}

impl Trails {
    pub fn new(network: Network, stock: Vec<u32>) -> Self {
        Self {
            network,
            stock,
            dfpn: DfpnSearch::default(),
            store: None,
        }
    }

    /// `full` is the stock before any move.
    pub fn keep_facts(&mut self, full: Vec<u32>) {
        self.store
            .get_or_insert_with(|| Mutex::new(FactStore::new(full)));
    }

    fn store(&self) -> Option<MutexGuard<'_, FactStore>> {
        self.store.as_ref().map(lock)
    }

    /// `name` gives the name of a node.
    pub fn export_facts(
        &self,
        selection: Selection,
        name: impl Fn(u32) -> String,
    ) -> Option<Facts> {
        let facts = self.store()?.export(selection, &self.network, name)?;
        Some(Facts::Trails(facts))
    }

    pub fn import_facts(&self, facts: Facts, name: impl Fn(u32) -> String, meter: &Meter) {
        if let (Facts::Trails(facts), Some(mut store)) = (facts, self.store()) {
            store.import(facts, &self.network, name, meter.memory());
        }
    }

    /// Keeps the verdict on the current position, whose token is on this place, if facts are kept.
    /// A question from the position before it then needs no search.
    pub fn keep_verdict(&self, place: u32, outcome: Outcome, convention: Convention) {
        if let Some(mut store) = self.store() {
            let position = StoredPosition {
                misere: convention.is_misere(),
                place,
                used: store.used(&self.stock),
            };
            store.add_outcome(position, outcome);
        }
    }

    /// A key that is the same for all positions in which a token on this place can reach the same.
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

    /// As `decide`, where other solvers judge the rest of `all_steps`. A box holds far fewer
    /// positions once it is translated to another board, so every solver makes the board that fits
    /// all steps.
    pub fn decide_among(
        &self,
        steps: &[u32],
        all_steps: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> (Vec<Outcome>, &'static str) {
        let mut other_steps = all_steps.to_vec();
        let mut walker = Walker::new(&self.network, &self.stock, convention);
        let mut outcomes = vec![Outcome::Unknown; steps.len()];
        // A two-way link leads back to where it came from, so induction has nothing to start on.
        if !self.network.two_way {
            let place_after = |&step: &u32| self.network.arc_of(step).to;
            let places = || steps.iter().map(place_after);
            let mut induction = BackwardInduction::new(&mut walker);
            outcomes = places().map(|place| induction.outcome(place)).collect();
            if !outcomes.contains(&Outcome::Unknown) {
                return (outcomes, BY_INDUCTION);
            }
            if is_enough(&outcomes, goal) {
                return (outcomes, BY_SEARCH);
            }
            let roots = places().chain(all_steps.iter().map(place_after));
            induction.settle_components(roots, &self.dfpn, meter);
            other_steps.retain(|step| induction.outcome(place_after(step)) == Outcome::Unknown);
            outcomes = places().map(|place| induction.outcome(place)).collect();
        }
        let mut store = self.store();
        if let Some(store) = &store {
            fill_unknown(&mut outcomes, steps, goal, meter, |steps, _| {
                let positions = self.positions_after(store, steps, walker.misere);
                positions.map(|position| store.outcome(&position)).collect()
            });
        }
        fill_unknown(&mut outcomes, steps, goal, meter, |steps, meter| {
            let request = StepRequest {
                steps,
                other_steps: &other_steps,
                goal,
            };
            match &mut store {
                Some(store) => self.search_and_keep(store, &mut walker, request, meter),
                None => self.search(&mut walker, request, None, meter),
            }
        });
        (outcomes, BY_SEARCH)
    }

    /// The position after each step, as stored facts name it.
    fn positions_after<'a>(
        &'a self,
        store: &FactStore,
        steps: &'a [u32],
        misere: bool,
    ) -> impl Iterator<Item = StoredPosition> + use<'a> {
        let used = store.used(&self.stock);
        let position =
            move |&step: &u32| position_after(used.clone(), self.network.arc_of(step), misere);
        steps.iter().map(position)
    }

    /// Searches with the help of the stored facts, and adds to them what it proves.
    fn search_and_keep(
        &self,
        store: &mut FactStore,
        walker: &mut Walker,
        request: StepRequest,
        meter: &Meter,
    ) -> Vec<Outcome> {
        // The stored boxes and the new ones each need room beside the search.
        let most_words = most_box_words(meter.memory());
        let search_meter = &meter.without(2 * most_words * size_of::<u16>());
        self.load_imported(store, search_meter);

        let with_fingerprint = |relay| (relay, store.fingerprint(&self.network));
        let exchange = BoxExchange {
            misere: walker.misere,
            relay: meter.relay().map(with_fingerprint),
            store,
            memory: meter.memory(),
        };
        let outcomes = self.search(walker, request, Some(exchange), search_meter);

        let positions = self.positions_after(store, request.steps, walker.misere);
        for (position, &outcome) in positions.zip(&outcomes) {
            store.add_outcome(position, outcome);
        }
        if self.network.two_way {
            // The reverse of `load_imported`, for the costliest proofs after these steps.
            let keep = |walker: &Walker, step: u32, mover_wins: bool| {
                let used = store.used(&walker.stock);
                let position = position_after(used, self.network.arc_of(step), walker.misere);
                store.add_outcome(position, Outcome::win_if(mover_wins));
            };
            self.dfpn
                .for_costly_proofs(walker, request.steps, search_meter, keep);
        }
        outcomes
    }

    /// Puts imported verdicts into the table of proof numbers. That works only in a two-way
    /// network, since elsewhere a position's key depends on the question.
    fn load_imported(&self, store: &mut FactStore, meter: &Meter) {
        let imported = std::mem::take(&mut store.imported);
        for (position, mover_wins) in imported.into_iter().filter(|_| self.network.two_way) {
            let convention = Convention::misere_if(position.misere);
            let mut walker = Walker::new(&self.network, &store.stock_of(&position), convention);
            let step = self.network.jump_step(position.place);
            self.dfpn.remember(&mut walker, step, mover_wins, meter);
        }
    }

    /// Searches on the narrowest bit sets that hold the positions, or else with the walker.
    fn search(
        &self,
        walker: &mut Walker,
        request: StepRequest,
        exchange: Option<BoxExchange>,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let (dfpn, goal) = (&self.dfpn, request.goal);
        let place = |&step: &u32| self.network.arc_of(step).to;
        let roots = request.steps.iter().chain(request.other_steps).map(place);
        let Some(layout) = &BitLayout::of_reach(walker, roots, meter.memory()) else {
            return dfpn.decide(walker, request.steps, goal, meter);
        };
        let in_layout = |step: &u32| layout.step(*step, place(step));
        let steps: &Vec<u32> = &request.steps.iter().map(in_layout).collect();
        let other_steps: BTreeSet<u32> = request.other_steps.iter().map(in_layout).collect();
        let boxes = |job_set: &JobSet, meter: &Meter| {
            boxes::search(layout, &other_steps, exchange, job_set, meter)
        };
        if layout.size <= 64 {
            let space = &mut PackedPosition::<1>::new(layout);
            return dfpn.decide_with_second(space, steps, goal, meter, boxes);
        }
        let mut whole = PackedPosition::new(layout);
        // Each width compiles to another copy of the whole search, so there are only a few.
        let largest = whole.largest_after(steps, 6 * 64, meter);
        match largest.map(|size| size.div_ceil(64)) {
            Some(..=1) => {
                let space = &mut PerJobSpace::<1>::new(layout, whole);
                dfpn.decide_with_second(space, steps, goal, meter, boxes)
            }
            Some(2) => {
                let space = &mut PerJobSpace::<2>::new(layout, whole);
                dfpn.decide_with_second(space, steps, goal, meter, boxes)
            }
            Some(_) => {
                let space = &mut PerJobSpace::<6>::new(layout, whole);
                dfpn.decide_with_second(space, steps, goal, meter, boxes)
            }
            None => dfpn.decide_with_second(&mut whole, steps, goal, meter, boxes),
        }
    }

    /// Of these undecided steps, the one that is likeliest to win, with the outcome after it;
    /// `None` if bit sets cannot hold the positions. The token is on `place`, unless the steps may
    /// come from anywhere.
    pub fn guess(
        &self,
        place: Option<u32>,
        steps: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Option<(u32, Outcome)> {
        let playouts_meter = meter.share(tuning::PLAYOUTS_SHARE);
        let ranking = self.rank(place, steps, convention, &playouts_meter)?;
        // Playouts miss a refutation that takes exact play, which the opponent's search would find.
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

    /// The steps that are worth a try, the best in playouts first.
    fn rank(
        &self,
        place: Option<u32>,
        steps: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Option<Vec<u32>> {
        let mut walker = Walker::new(&self.network, &self.stock, convention);
        BackwardInduction::new(&mut walker);
        let target = |step: u32| self.network.arc_of(step).to;
        let roots = steps.iter().map(|&step| target(step)).chain(place);
        let layout = BitLayout::of_reach(&walker, roots, meter.memory())?;
        let in_layout = |&step: &u32| (layout.step(step, target(step)), step);
        let originals: BTreeMap<u32, u32> = steps.iter().map(in_layout).collect();
        let steps: Vec<u32> = originals.keys().copied().collect();
        let ranking = packed::mcts::rank_steps(&layout, place, &steps, meter);
        Some(ranking.iter().map(|step| originals[step]).collect())
    }

    /// What the reductions decide of a one-way network, and what they leave.
    pub fn survey(&self, convention: Convention) -> NetworkSurvey {
        NetworkSurvey::new(Walker::new(&self.network, &self.stock, convention))
    }

    /// As `survey`, with one copy of this link taken away.
    pub fn survey_without(&self, step: u32, convention: Convention) -> NetworkSurvey {
        let mut stock = self.stock.clone();
        stock[self.network.arc_of(step).stock as usize] -= 1;
        NetworkSurvey::new(Walker::new(&self.network, &stock, convention))
    }
}

/// Whether the goal is one loss, and there is one.
fn is_enough(outcomes: &[Outcome], goal: Goal) -> bool {
    goal == Goal::OneLoss && outcomes.contains(&Outcome::Loss)
}

/// Has `decide` judge the steps whose outcomes are unknown, unless the goal is reached already.
fn fill_unknown(
    outcomes: &mut [Outcome],
    steps: &[u32],
    goal: Goal,
    meter: &Meter,
    decide: impl FnOnce(&[u32], &Meter) -> Vec<Outcome>,
) {
    let is_open = |&index: &usize| outcomes[index] == Outcome::Unknown;
    let open: Vec<usize> = (0..steps.len()).filter(is_open).collect();
    if open.is_empty() || is_enough(outcomes, goal) {
        return;
    }
    let open_steps: Vec<u32> = open.iter().map(|&index| steps[index]).collect();
    let meter = meter.with_preview(meter.preview().of_open(outcomes, &open));
    for (index, outcome) in open.into_iter().zip(decide(&open_steps, &meter)) {
        outcomes[index] = outcome;
    }
}
