//! Judges the situations of a user's game, by the method that fits what is known of it so far.
//!
//! Rules do not declare their ties, extra turns, sums or cycles. A search stops at the first of
//! each, and the question is asked again of the method that fits then.

mod array;
mod audit;
mod choice;
mod facts;
mod guess;
mod memory;
mod plies;
mod product;
mod proved_move;
mod searches;
mod short_search;
mod short_wins;
mod specialist;
mod turns;
mod values;
mod verdict;
mod witnesses;
mod written;

use std::slice::from_ref;

use hashbrown::HashMap;

use choice::Method;
pub(crate) use choice::WantedFigures;
use product::{Product, in_order};
use searches::{Searches, Start, Tables};
use short_search::Equivalence;
pub(super) use verdict::{ArrayReading, Verdict};

use super::situation::Situation;
use super::specialist::Specialist;
use crate::answer::{Convention, Outcome, Result, Stopped};
use crate::arena::Question;
use crate::games::custom::tuning::FIRST_RACE_NODES;
use crate::question::Meter;
use crate::rules::{Effect, Feature, Features, Finish, Integers, Rules, Terms};
use crate::solve::depth_first::RulesPool;
use crate::solve::expansion::Stop;
use crate::solve::forms::FormSearch;

/// How much of a verdict is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Precision {
    Outcome,
    /// Its score too, and the figures that the user has asked for.
    Figures,
}

/// Where a situation stands among those that take turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    First,
    Later,
}

/// Whether the values of positions are kept in an array.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ArrayUse {
    Undecided,
    /// For positions like this one.
    Yes(Integers),
    No,
}

/// Verdicts are wanted on these situations, and on those after their moves.
pub(super) struct Query<'a, R: Rules> {
    pub roots: &'a [Situation<R::Position>],
    pub convention: Convention,
    pub meter: &'a Meter,
}

impl<'a, R: Rules> Query<'a, R> {
    pub fn new(roots: &'a [Situation<R::Position>], question: Question<'a>) -> Self {
        Self {
            roots,
            convention: question.convention,
            meter: question.meter,
        }
    }
}

/// The rules, with every search that may fit them and all that each has proved.
pub(super) struct Analyser<R: Rules> {
    pub pool: RulesPool<R>,
    pub terms: Terms,
    pub wants: WantedFigures,
    pub specialist: Option<Box<dyn Specialist<R::Position>>>,
    /// Over the positions of the rules.
    single: Searches<R::Position>,
    /// Over whole sums, where their parts have no values to add up.
    product: Searches<Vec<R::Position>>,
    forms: FormSearch<R::Position>,
    /// It was found to be too large to write out in passing.
    is_large: bool,
    pub has_met_cycle: bool,
    array_use: ArrayUse,
    /// How many random playouts have tested `canonical` and `parts`, for each use of them.
    audited_playouts: HashMap<(Convention, Equivalence), u64>,
}

fn start_of<P>(situation: &Situation<P>) -> Start<'_, P> {
    Start {
        sum: &situation.parts,
        seat: situation.seat,
        effect: Effect::default(),
    }
}

impl<R: Rules> Analyser<R> {
    pub fn new(rules: R, wants: WantedFigures) -> Self {
        let terms = rules.terms();
        Self {
            pool: RulesPool::new(rules),
            wants,
            specialist: None,
            single: Searches::new(&terms),
            product: Searches::new(&terms),
            forms: FormSearch::new(&terms),
            is_large: false,
            has_met_cycle: false,
            array_use: ArrayUse::Undecided,
            audited_playouts: HashMap::new(),
            terms,
        }
    }

    /// Forgets all that has been found out.
    pub fn forget(&mut self) {
        self.pool.known = Features::default();
        self.single = Searches::new(&self.terms);
        self.product = Searches::new(&self.terms);
        self.forms = FormSearch::new(&self.terms);
        self.has_met_cycle = false;
        self.audited_playouts.clear();
    }

    /// Does without the rules' `bounds` from now on, where play might go round. They say who wins,
    /// but not which moves lead to the end, as a proof must.
    pub fn drop_unordered_bounds(&mut self) {
        if self.terms.has_bounds && !self.terms.always_ends && !self.terms.is_scored {
            self.terms.has_bounds = false;
            self.drop_tables(Convention::Normal);
        }
    }

    /// Takes note of features, and refuses what they leave without a meaning.
    pub fn note(&mut self, features: Features) -> Result<()> {
        self.pool.known.add_all(features);
        choice::check(&self.terms, self.pool.known, self.wants)
    }

    pub fn check_for_match(&self) -> Result<()> {
        choice::check_for_match(&self.terms, self.pool.known)
    }

    /// As `note`, for whether one of these situations is a sum.
    pub fn note_sums(&mut self, situations: &[Situation<R::Position>]) -> Result<()> {
        let mut features = Features::default();
        for sum in situations.iter().filter(|each| each.parts.len() != 1) {
            features.add(Feature::Sum);
            for part in &sum.parts {
                if !self.pool.rules.is_summable(part)? {
                    let name = self.pool.rules.name(part);
                    return Err(self.terms.refuse(format!(
                        "{name} ends the game at once or by one move, so it decides any sum; ask about it alone"
                    )));
                }
            }
        }
        self.note(features)
    }

    /// Comes before the verdicts of each question.
    pub fn prepare(&mut self, query: &Query<R>) -> Result<()> {
        self.note_sums(query.roots)?;
        if self.has_specialist(query.convention) {
            return Ok(());
        }
        self.write_out_if_small(query)?;
        self.consider_array(query)?;
        self.audit_playouts(query)
    }

    pub fn method_name(&self, convention: Convention) -> &'static str {
        match self.method(convention) {
            _ if self.has_specialist(convention) => "search",
            Method::Retrograde => "retrograde analysis",
            Method::Forms => "canonical forms",
            Method::Nimbers | Method::AlphaBeta | Method::Race => "search",
        }
    }

    /// Why a figure is missing. A game with cycles has none, however large the budget.
    pub fn why_no_figure(&self, meter: &Meter) -> Stopped {
        if self.has_met_cycle && !meter.is_spent() {
            Stopped::Limit
        } else {
            meter.stopped()
        }
    }

    pub fn wants_figures(&self, convention: Convention) -> bool {
        self.terms.is_scored || self.wants.under(convention).any()
    }

    /// Takes note of what has stopped a search, so that the next method fits.
    fn meet_features(&mut self, features: Features, query: &Query<R>) -> Result<()> {
        if features.has(Feature::Cycle) {
            return self.meet_cycle();
        }
        self.note(features)?;
        self.audit_playouts(query)
    }

    fn method(&self, convention: Convention) -> Method {
        if self.has_met_cycle {
            return Method::Retrograde;
        }
        let wants = self.wants.under(convention);
        choice::search_for(&self.terms, self.pool.known, wants, convention)
    }

    fn needs_product(&self, method: Method, convention: Convention) -> bool {
        self.pool.known.has(Feature::Sum)
            && (method == Method::Retrograde || convention.is_misere())
    }

    fn outcome(
        &mut self,
        situation: &Situation<R::Position>,
        place: Place,
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        let convention = query.convention;
        let method = self.method(convention);
        if self.is_written_out(situation) {
            return Ok(self.by_written(situation, convention));
        }
        if self.needs_look_at_short_wins(method)
            && let Some(outcome) = self.by_short_win(situation, convention)?
        {
            return Ok(Verdict::of(outcome));
        }
        if let Some(verdict) = self.by_specialist(situation, Precision::Outcome, query)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.by_array(situation, place, query)? {
            return Ok(verdict);
        }
        if method == Method::Retrograde {
            return self.by_retrograde(situation, place, query);
        }
        if self.needs_product(method, convention) {
            return self.outcome_of_product(situation, method, query);
        }
        let lead = convention.count(situation.lead);
        let meter = self.meter_for(method, query);
        let tables = &mut self.single.tables[convention as usize];
        match method {
            Method::Forms => self.by_forms(start_of(situation), &meter),
            Method::Race => self.race(situation, &meter),
            _ => tables.search(method, &mut self.pool, start_of(situation), lead, &meter),
        }
    }

    fn outcome_of_product(
        &mut self,
        situation: &Situation<R::Position>,
        method: Method,
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        let whole = in_order(situation.parts.clone());
        let start = start_of(situation).with_sum(from_ref(&whole));
        let meter = self.meter_for(method, query);
        let known = self.pool.known;
        let mut pool = RulesPool::new(Product::new(&mut self.pool.rules));
        pool.known = known;
        let tables = &mut self.product.tables[query.convention as usize];
        tables.search(method, &mut pool, start, 0, &meter)
    }

    fn figures(
        &mut self,
        situation: &Situation<R::Position>,
        place: Place,
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        if let Some(verdict) = self.by_specialist(situation, Precision::Figures, query)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.by_array(situation, place, query)? {
            return Ok(verdict);
        }
        let convention = query.convention;
        let method = self.method(convention);
        let meter = self.meter_for(method, query);
        match method {
            Method::Nimbers => {
                let nimbers = &mut self.single.tables[convention as usize].nimbers;
                let grundy = nimbers.value(&mut self.pool, &situation.parts, &meter)?;
                Ok(Verdict::of_grundy(grundy, self.wants))
            }
            Method::Forms | Method::Race => {
                let form = self.forms.form(&mut self.pool, &situation.parts, &meter)?;
                let wins = self.forms.mover_wins(form, situation.seat, &meter)?;
                Ok(Verdict {
                    value: Some(Box::new(self.forms.value(form, &meter)?)),
                    ..Verdict::of(Outcome::win_if(wins))
                })
            }
            Method::AlphaBeta => {
                let mut verdict = self.outcome(situation, place, query)?;
                let lead = convention.count(situation.lead);
                let tables = &mut self.single.tables[convention as usize];
                let turn = start_of(situation).turn();
                let margin = tables.alpha_beta.margin(&mut self.pool, &turn, &meter)?;
                verdict.score = margin.map(|margin| margin.saturating_add(lead));
                Ok(verdict)
            }
            Method::Retrograde => Err(Stop::Budget),
        }
    }

    /// The verdict on a situation without moves, which needs no budget.
    pub fn at_end(
        &self,
        situation: &Situation<R::Position>,
        finish: Option<Finish>,
        convention: Convention,
    ) -> Verdict {
        let by_points = finish.is_none() && self.terms.is_scored;
        let worth = match finish {
            None if by_points => situation.lead,
            Some(Finish::Win) => 1,
            Some(Finish::Tie) => 0,
            Some(Finish::Loss) | None => -1,
        };
        let worth = convention.count(worth);
        Verdict {
            score: by_points.then_some(worth),
            lacks_figures: self.wants.under(convention).any(),
            ..Verdict::of_sign(worth)
        }
    }

    /// Whether proofs may lack the order that leads a winner to the end: a search has forgotten
    /// positions, or has taken the rules' word for a win.
    pub fn has_unordered_proofs(&self) -> bool {
        self.terms.has_bounds
            || self.single.tables.iter().any(Tables::has_forgotten)
            || self.product.tables.iter().any(Tables::has_forgotten)
    }

    fn by_forms(&mut self, start: Start<R::Position>, meter: &Meter) -> Result<Verdict, Stop> {
        let form = self.forms.form(&mut self.pool, start.sum, meter)?;
        let wins = self.forms.mover_wins(form, start.seat, meter)?;
        Ok(Verdict::of(Outcome::win_if(wins)))
    }

    fn race(&mut self, situation: &Situation<R::Position>, meter: &Meter) -> Result<Verdict, Stop> {
        let half = meter.with_memory(meter.memory() / 2);
        let mut nodes = FIRST_RACE_NODES;
        loop {
            let first_lap = half.with_nodes(nodes);
            match self.by_forms(start_of(situation), &first_lap) {
                Err(Stop::Budget) => {}
                ended => return ended,
            }
            let forms_can_go_on = first_lap.nodes_left() == 0;
            let second_lap = half.with_nodes(nodes);
            let tables = &mut self.single.tables[Convention::Normal as usize];
            let start = start_of(situation);
            match tables.search(Method::AlphaBeta, &mut self.pool, start, 0, &second_lap) {
                Err(Stop::Budget)
                    if !meter.is_spent() && (forms_can_go_on || second_lap.nodes_left() == 0) => {}
                ended => return ended,
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}
