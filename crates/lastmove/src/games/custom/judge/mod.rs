//! Judges the boards of a user's game, by the method that fits what is known of it so far.
//!
//! Rules do not declare their ties, extra turns, sums or cycles. A search stops at the first of
//! each, and the question is asked again of the method that fits then.

mod audit;
mod choice;
mod facts;
mod memory;
mod probe;
mod product;
mod progress;
mod replay;
mod searches;
mod values;
mod verdict;
mod writing;

use std::slice::from_ref;

use hashbrown::HashMap;

use choice::Method;
pub(crate) use choice::Wants;
use probe::Likeness;
use product::{Product, in_order};
use searches::{Case, Searches, Tables};
pub(super) use verdict::Verdict;

use super::line::Board;
use crate::answer::{Convention, Outcome, Result, Stopped, Value};
use crate::question::Meter;
use crate::rules::{Effect, Feature, Features, Finish, Rules, Terms};
use crate::solve::depth_first::Team;
use crate::solve::forms::FormSearch;
use crate::solve::referee::Stop;

/// In a race, each method first gets so many positions, and then twice as many each time.
const FIRST_LAP: u64 = 16;

/// What is wanted of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Outcome,
    /// Its score too, and the figures that the user has asked for.
    Figures,
}

/// Verdicts are wanted on these boards, and on those after their moves.
pub(super) struct Question<'a, P> {
    pub roots: &'a [Board<P>],
    pub convention: Convention,
    pub meter: &'a Meter,
}

pub(super) struct Judge<R: Rules> {
    pub team: Team<R>,
    pub terms: Terms,
    pub wants: Wants,
    single: Searches<R::Position>,
    product: Searches<Vec<R::Position>>,
    forms: FormSearch<R::Position>,
    /// It was found to be too large to write out in passing.
    is_large: bool,
    pub has_met_cycle: bool,
    /// How many random lines have tested `canonical` and `parts`, for each use of them.
    audited_lines: HashMap<(Convention, Likeness), u64>,
}

fn case<P>(board: &Board<P>) -> Case<'_, P> {
    Case {
        sum: &board.parts,
        seat: board.seat,
        effect: Effect::default(),
    }
}

impl<R: Rules> Judge<R> {
    pub fn new(rules: R, wants: Wants) -> Self {
        let terms = rules.terms();
        Self {
            team: Team::new(rules),
            wants,
            single: Searches::new(&terms),
            product: Searches::new(&terms),
            forms: FormSearch::new(&terms),
            is_large: false,
            has_met_cycle: false,
            audited_lines: HashMap::new(),
            terms,
        }
    }

    /// Forgets all that has been found out.
    pub fn forget(&mut self) {
        self.team.known = Features::default();
        self.single = Searches::new(&self.terms);
        self.product = Searches::new(&self.terms);
        self.forms = FormSearch::new(&self.terms);
        self.has_met_cycle = false;
        self.audited_lines.clear();
    }

    /// Takes note of features, and refuses what they leave without a meaning.
    pub fn note(&mut self, features: Features) -> Result<()> {
        self.team.known.add_all(features);
        choice::check(&self.terms, self.team.known, self.wants)
    }

    pub fn check_for_match(&self) -> Result<()> {
        choice::check_for_match(&self.terms, self.team.known)
    }

    /// Comes before the verdicts of each question.
    pub fn prepare(&mut self, question: &Question<R::Position>) -> Result<()> {
        let has_sum = question.roots.iter().any(|board| board.parts.len() != 1);
        self.note(if has_sum {
            Feature::Sum.into()
        } else {
            Features::default()
        })?;
        if self.has_met_cycle {
            self.write_out(question)?;
        } else {
            self.write_out_if_small(question)?;
        }
        self.audit_lines(question)
    }

    pub fn method_name(&self, convention: Convention) -> &'static str {
        match self.method(convention) {
            Method::Written => "retrograde analysis",
            Method::Forms => "canonical forms",
            Method::Nimbers | Method::Pruning | Method::Race => "search",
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
        board: &Board<R::Position>,
        detail: Detail,
        question: &Question<R::Position>,
    ) -> Result<Verdict> {
        if detail == Detail::Outcome || !self.wants_figures(question.convention) {
            let verdict = self.insist(question, |judge| judge.outcome(board, question))?;
            return Ok(verdict.unwrap_or(Verdict::of(Outcome::Unknown)));
        }
        match self.insist(question, |judge| judge.figures(board, question))? {
            Some(verdict) => Ok(verdict),
            // Where the figures are out of reach, the outcome may be known all the same.
            None => Ok(Verdict {
                lacks_figures: true,
                ..self.verdict(board, Detail::Outcome, question)?
            }),
        }
    }

    /// Tries again after each new feature. `None` if the budget ran out.
    fn insist(
        &mut self,
        question: &Question<R::Position>,
        attempt: impl Fn(&mut Self) -> Result<Verdict, Stop>,
    ) -> Result<Option<Verdict>> {
        loop {
            match attempt(self) {
                Ok(verdict) => return Ok(Some(verdict)),
                Err(Stop::Budget) => return Ok(None),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Found(features)) if features.has(Feature::Cycle) => {
                    self.meet_cycle()?;
                    self.write_out(question)?;
                    if let Some(mut written) = self.single.written.take() {
                        self.audit_written(&mut written, question.convention, question.meter)?;
                        self.keep(written);
                    }
                }
                Err(Stop::Found(features)) => {
                    self.note(features)?;
                    self.audit_lines(question)?;
                }
            }
        }
    }

    fn method(&self, convention: Convention) -> Method {
        if self.has_met_cycle {
            return Method::Written;
        }
        choice::search_for(
            &self.terms,
            self.team.known,
            self.wants.under(convention),
            convention,
        )
    }

    fn needs_product(&self, method: Method, convention: Convention) -> bool {
        self.team.known.has(Feature::Sum) && (method == Method::Written || convention.is_misere())
    }

    /// Points as the convention counts them.
    fn counted(&self, points: i64, convention: Convention) -> i64 {
        if convention.is_misere() {
            points.saturating_neg()
        } else {
            points
        }
    }

    fn outcome(
        &mut self,
        board: &Board<R::Position>,
        question: &Question<R::Position>,
    ) -> Result<Verdict, Stop> {
        let convention = question.convention;
        let method = self.method(convention);
        if self.needs_product(method, convention) {
            return self.outcome_of_product(board, method, question);
        }
        if method == Method::Written || self.is_written_out(board) {
            return Ok(self.single.by_written(&case(board).spot(), convention));
        }
        let lead = self.counted(board.lead, convention);
        let meter = self.meter_for(method, question);
        let tables = &mut self.single.tables[convention as usize];
        match method {
            Method::Forms => self.by_forms(board, &meter),
            Method::Race => self.race(board, &meter),
            Method::Nimbers => tables.by_nimbers(&mut self.team, case(board), &meter),
            _ => tables.by_pruning(&mut self.team, case(board), lead, &meter),
        }
    }

    fn outcome_of_product(
        &mut self,
        board: &Board<R::Position>,
        method: Method,
        question: &Question<R::Position>,
    ) -> Result<Verdict, Stop> {
        let whole = in_order(board.parts.clone());
        let case = case(board).with_sum(from_ref(&whole));
        if method == Method::Written {
            return Ok(self.product.by_written(&case.spot(), question.convention));
        }
        let meter = self.meter_for(method, question);
        let known = self.team.known;
        let mut team = Team::new(Product::new(&mut self.team.rules));
        team.known = known;
        let tables = &mut self.product.tables[question.convention as usize];
        match method {
            Method::Nimbers => tables.by_nimbers(&mut team, case, &meter),
            _ => tables.by_pruning(&mut team, case, 0, &meter),
        }
    }

    fn figures(
        &mut self,
        board: &Board<R::Position>,
        question: &Question<R::Position>,
    ) -> Result<Verdict, Stop> {
        let convention = question.convention;
        let method = self.method(convention);
        let meter = self.meter_for(method, question);
        match method {
            Method::Nimbers => {
                let nimbers = &mut self.single.tables[convention as usize].nimbers;
                let grundy = nimbers.value(&mut self.team, &board.parts, &meter)?;
                Ok(self.of_grundy(grundy))
            }
            Method::Forms | Method::Race => {
                let form = self.forms.form(&mut self.team, &board.parts, &meter)?;
                let wins = self.forms.mover_wins(form, board.seat, &meter)?;
                Ok(Verdict {
                    value: Some(Box::new(self.forms.value(form, &meter)?)),
                    ..Verdict::of(Outcome::win_if(wins))
                })
            }
            Method::Pruning => {
                let mut verdict = self.outcome(board, question)?;
                let lead = self.counted(board.lead, convention);
                let tables = &mut self.single.tables[convention as usize];
                let margin = tables.margin(&mut self.team, case(board), &meter)?;
                verdict.score = margin.map(|margin| margin.saturating_add(lead));
                Ok(verdict)
            }
            Method::Written => Err(Stop::Budget),
        }
    }

    /// The verdict on a board without moves, which needs no budget.
    pub fn at_end(
        &self,
        board: &Board<R::Position>,
        finish: Option<Finish>,
        convention: Convention,
    ) -> Verdict {
        let by_points = finish.is_none() && self.terms.is_scored;
        let worth = match finish {
            None if by_points => board.lead,
            Some(Finish::Win) => 1,
            Some(Finish::Tie) => 0,
            Some(Finish::Loss) | None => -1,
        };
        let worth = self.counted(worth, convention);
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

    fn by_forms(&mut self, board: &Board<R::Position>, meter: &Meter) -> Result<Verdict, Stop> {
        let form = self.forms.form(&mut self.team, &board.parts, meter)?;
        let wins = self.forms.mover_wins(form, board.seat, meter)?;
        Ok(Verdict::of(Outcome::win_if(wins)))
    }

    fn race(&mut self, board: &Board<R::Position>, meter: &Meter) -> Result<Verdict, Stop> {
        let half = meter.with_memory(meter.memory() / 2);
        let mut nodes = FIRST_LAP;
        loop {
            let first_lap = half.with_nodes(nodes);
            match self.by_forms(board, &first_lap) {
                Err(Stop::Budget) => {}
                ended => return ended,
            }
            let forms_can_go_on = first_lap.nodes_left() == 0;
            let second_lap = half.with_nodes(nodes);
            let tables = &mut self.single.tables[Convention::Normal as usize];
            match tables.by_pruning(&mut self.team, case(board), 0, &second_lap) {
                Err(Stop::Budget)
                    if !meter.is_spent() && (forms_can_go_on || second_lap.nodes_left() == 0) => {}
                ended => return ended,
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}
