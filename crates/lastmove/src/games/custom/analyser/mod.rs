//! Judges the situations of a user's game, by the method that fits what is known of it so far.
//!
//! Rules do not declare their ties, extra turns, sums or cycles. A search stops at the first of
//! each, and the question is asked again of the method that fits then.

mod audit;
mod choice;
mod facts;
mod memory;
mod product;
mod proved_move;
mod searches;
mod short_search;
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
pub(super) use verdict::Verdict;

use super::situation::Situation;
use crate::answer::{Convention, Outcome, Result, Stopped, Value};
use crate::arena::Question;
use crate::games::custom::tuning::FIRST_RACE_NODES;
use crate::question::Meter;
use crate::rules::{Effect, Feature, Features, Finish, Rules, Terms};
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
    /// Over the positions of the rules.
    single: Searches<R::Position>,
    /// Over whole sums, where their parts have no values to add up.
    product: Searches<Vec<R::Position>>,
    forms: FormSearch<R::Position>,
    /// It was found to be too large to write out in passing.
    is_large: bool,
    pub has_met_cycle: bool,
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
            single: Searches::new(&terms),
            product: Searches::new(&terms),
            forms: FormSearch::new(&terms),
            is_large: false,
            has_met_cycle: false,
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
        if situations.iter().any(|each| each.parts.len() != 1) {
            features.add(Feature::Sum);
        }
        self.note(features)
    }

    /// Comes before the verdicts of each question.
    pub fn prepare(&mut self, query: &Query<R>) -> Result<()> {
        self.note_sums(query.roots)?;
        if self.has_met_cycle {
            self.write_out(query)?;
        } else {
            self.write_out_if_small(query)?;
        }
        self.audit_playouts(query)
    }

    pub fn method_name(&self, convention: Convention) -> &'static str {
        match self.method(convention) {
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

    pub fn verdict(
        &mut self,
        situation: &Situation<R::Position>,
        precision: Precision,
        query: &Query<R>,
    ) -> Result<Verdict> {
        if precision == Precision::Outcome || !self.wants_figures(query.convention) {
            let verdict =
                self.retry_on_new_features(query, |analyser| analyser.outcome(situation, query))?;
            return Ok(verdict.unwrap_or(Verdict::of(Outcome::Unknown)));
        }
        match self.retry_on_new_features(query, |analyser| analyser.figures(situation, query))? {
            Some(verdict) => Ok(verdict),
            // Where the figures are out of reach, the outcome may be known all the same.
            None => Ok(Verdict {
                lacks_figures: true,
                ..self.verdict(situation, Precision::Outcome, query)?
            }),
        }
    }

    /// Tries again after each new feature. `None` if the budget ran out.
    fn retry_on_new_features(
        &mut self,
        query: &Query<R>,
        attempt: impl Fn(&mut Self) -> Result<Verdict, Stop>,
    ) -> Result<Option<Verdict>> {
        loop {
            match attempt(self) {
                Ok(verdict) => return Ok(Some(verdict)),
                Err(Stop::Budget) => return Ok(None),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Found(features)) if features.has(Feature::Cycle) => {
                    self.meet_cycle()?;
                    self.write_out(query)?;
                    if let Some(mut written) = self.single.written.take() {
                        let question = Question::new(query.convention, query.meter);
                        self.audit_written(&mut written, question)?;
                        self.keep(written);
                    }
                }
                Err(Stop::Found(features)) => {
                    self.note(features)?;
                    self.audit_playouts(query)?;
                }
            }
        }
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
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        let convention = query.convention;
        let method = self.method(convention);
        if self.needs_product(method, convention) {
            return self.outcome_of_product(situation, method, query);
        }
        if method == Method::Retrograde || self.is_written_out(situation) {
            let node = start_of(situation).node();
            return Ok(self.single.by_written(&node, convention));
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
        if method == Method::Retrograde {
            return Ok(self.product.by_written(&start.node(), query.convention));
        }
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
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        let convention = query.convention;
        let method = self.method(convention);
        let meter = self.meter_for(method, query);
        match method {
            Method::Nimbers => {
                let nimbers = &mut self.single.tables[convention as usize].nimbers;
                let grundy = nimbers.value(&mut self.pool, &situation.parts, &meter)?;
                Ok(self.of_grundy(grundy))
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
                let mut verdict = self.outcome(situation, query)?;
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
        let outcome = if worth == 0 {
            Outcome::Draw
        } else {
            Outcome::win_if(worth > 0)
        };
        Verdict {
            score: by_points.then_some(worth),
            lacks_figures: self.wants.under(convention).any(),
            ..Verdict::of(outcome)
        }
    }

    /// Whether a search has forgotten positions, and with them the order of its proofs.
    pub fn has_forgotten(&self) -> bool {
        let single = self.single.tables.iter().any(Tables::has_forgotten);
        single || self.product.tables.iter().any(Tables::has_forgotten)
    }

    pub fn of_grundy(&self, grundy: u32) -> Verdict {
        Verdict {
            grundy: self.wants.grundy.then_some(grundy),
            value: self.wants.value.then(|| Box::new(Value::of_grundy(grundy))),
            ..Verdict::of(Outcome::win_if(grundy != 0))
        }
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
