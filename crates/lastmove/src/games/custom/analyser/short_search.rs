//! Short searches with tables of their own, which test what the real searches would believe.

use std::hash::Hash;

use super::choice::{self, Method, WantedFigures};
use super::searches::Tables;
use crate::answer::{Convention, Result};
use crate::arena::Question;
use crate::games::custom::tuning::SHORT_SEARCH_NODES;
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat, Terms};
use crate::saved::NimberFact;
use crate::solve::alpha_beta::{SeatedPosition, margin};
use crate::solve::depth_first::RulesPool;
use crate::solve::expansion::Stop;
use crate::solve::forms::FormSearch;

/// What two positions must share for one to stand for the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Equivalence {
    /// In a game without sides, ties, points or extra turns.
    Winner,
    GrundyValue,
    /// The outcome, and the score if there is one.
    Worth,
    Form,
}

pub(super) struct ShortSearch<P: Clone + Eq + Hash + Send> {
    terms: Terms,
    wants: WantedFigures,
    pub convention: Convention,
    pub tables: Tables<P>,
    pub forms: FormSearch<P>,
    /// It counts nothing against the question.
    pub meter: Meter,
}

impl<P: Clone + Eq + Hash + Send> ShortSearch<P> {
    pub fn new(terms: &Terms, wants: WantedFigures, question: Question) -> Self {
        let convention = question.convention;
        let mut tables = Tables::new(terms, convention);
        tables.alpha_beta.expand_images();
        Self {
            terms: terms.clone(),
            wants: wants.under(convention),
            convention,
            tables,
            forms: FormSearch::new(terms),
            meter: question.meter.uncounted(),
        }
    }

    /// `None` where no search would use `canonical` or `parts`.
    pub fn equivalence<R>(&self, pool: &RulesPool<R>) -> Option<Equivalence> {
        let has_sums = pool.known.has(Feature::Sum);
        let is_misere = self.convention.is_misere();
        if (has_sums && is_misere) || choice::check(&self.terms, pool.known, self.wants).is_err() {
            return None;
        }
        let adds_values = !is_misere && choice::needs_values(&self.terms, pool.known, self.wants);
        let method = choice::search_for(&self.terms, pool.known, self.wants, self.convention);
        Some(match method {
            Method::Nimbers if adds_values => Equivalence::GrundyValue,
            Method::Nimbers => Equivalence::Winner,
            Method::Forms | Method::Race => Equivalence::Form,
            Method::AlphaBeta | Method::Retrograde => Equivalence::Worth,
        })
    }

    /// Runs a short search, again after each new feature. `None` if it is too long or meets a cycle.
    fn attempt<R: Rules<Position = P>, T>(
        &mut self,
        pool: &mut RulesPool<R>,
        search: impl Fn(&mut Self, &mut RulesPool<R>, Equivalence, &Meter) -> Result<T, Stop>,
    ) -> Result<Option<T>> {
        let meter = self.meter.with_nodes(SHORT_SEARCH_NODES);
        while let Some(equivalence) = self.equivalence(pool) {
            match search(self, pool, equivalence, &meter) {
                Ok(found) => return Ok(Some(found)),
                Err(Stop::Found(features)) if !features.has(Feature::Cycle) => {
                    pool.known.add_all(features);
                }
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Budget | Stop::Found(_)) => break,
            }
        }
        Ok(None)
    }

    /// Describes a position by its own moves, and then as `canonical` and `parts` have it.
    pub fn describe_both<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: &P,
        seat: Seat,
    ) -> Result<Option<[String; 2]>> {
        self.attempt(pool, |short_search, pool, equivalence, meter| {
            let nimbers = &mut short_search.tables.nimbers;
            let alpha_beta = &mut short_search.tables.alpha_beta;
            let sum = std::slice::from_ref(position);
            Ok(match equivalence {
                Equivalence::Winner => [
                    nimbers.wins_unreduced(pool, position, meter)?,
                    nimbers.mover_wins(pool, sum, meter)?,
                ]
                .map(|wins| if wins { "a win" } else { "a loss" }.to_owned()),
                Equivalence::GrundyValue => [
                    nimbers.value_unreduced(pool, position, meter)?,
                    nimbers.value(pool, sum, meter)?,
                ]
                .map(|value| format!("the Grundy value {value}")),
                Equivalence::Worth => {
                    let image = pool.rules.canonical(position)?;
                    let image = image.as_ref().unwrap_or(position);
                    let mut worth = |position| {
                        alpha_beta.worth(pool, &SeatedPosition { position, seat }, meter)
                    };
                    [worth(position)?, worth(image)?]
                        .map(|worth| describe(worth, &short_search.terms))
                }
                Equivalence::Form => {
                    let forms = &mut short_search.forms;
                    let own = forms.form_unreduced(pool, position, meter)?;
                    let reduced = forms.form(pool, sum, meter)?;
                    let mut text = |form| forms.value(form, meter).map(|value| value.form);
                    if own == reduced {
                        Default::default()
                    } else {
                        [text(own)?, text(reduced)?].map(|form| format!("the value {form}"))
                    }
                }
            })
        })
    }

    /// Whether a search shows a saved fact to be false.
    pub fn refutes_nimber<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: &P,
        fact: NimberFact,
    ) -> Result<bool> {
        let refuted = self.attempt(pool, |short_search, pool, equivalence, meter| {
            let nimbers = &mut short_search.tables.nimbers;
            let has_nimbers = matches!(equivalence, Equivalence::Winner | Equivalence::GrundyValue);
            if !has_nimbers || !(fact.is_exact || fact.least > 0) {
                return Ok(false);
            }
            Ok(nimbers.wins_unreduced(pool, position, meter)? != (fact.least > 0))
        })?;
        Ok(refuted == Some(true))
    }

    /// The same for the least and the most that a position is worth.
    pub fn refutes_bounds<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        turn: &SeatedPosition<P>,
        [least, most]: [i64; 2],
    ) -> Result<bool> {
        let refuted = self.attempt(pool, |short_search, pool, _, meter| {
            if pool.known.has(Feature::Sum) {
                return Ok(false);
            }
            Ok(!(least..=most).contains(&short_search.tables.alpha_beta.worth(pool, turn, meter)?))
        })?;
        Ok(refuted == Some(true))
    }
}

fn describe(worth: i64, terms: &Terms) -> String {
    match margin(worth) {
        Some(points) if terms.is_scored => format!("a margin of {points}"),
        Some(_) => "a tie".into(),
        None if worth > 0 => "a win".into(),
        None => "a loss".into(),
    }
}
