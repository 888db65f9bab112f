//! Runs the lookahead beside the searches, and reads what it has proved.

use std::hash::Hash;

use super::choice::Method;
use super::product::{Product, in_order};
use super::searches::Tables;
use super::{Analyser, Query, start_of};
use crate::answer::{Convention, Error, Outcome, Result};
use crate::arena::Question;
use crate::games::custom::situation::Situation;
use crate::games::custom::tuning::{
    LOOKAHEAD_MEMORY_SHARE, LOOKAHEAD_SHARE, MOST_NODES_MATCHED_BY_LOOKAHEAD, PLIES_OF_GLANCE,
};
use crate::question::Meter;
use crate::rules::{Effect, Feature, Features, Rules, Terms};
use crate::solve::alpha_beta::SeatedPosition;
use crate::solve::expansion::Stop;
use crate::solve::successors::{Successor, Successors};

impl<R: Rules> Analyser<R> {
    /// The win or the loss that the table of alpha-beta has, whichever search has proved it.
    pub(super) fn by_short_win(
        &mut self,
        situation: &Situation<R::Position>,
        convention: Convention,
    ) -> Result<Option<Outcome>, Stop> {
        let lead = convention.count(situation.lead);
        if !self.pool.known.has(Feature::Sum) {
            let table = &mut self.single.tables[convention as usize].alpha_beta;
            return table.known_outcome(&mut self.pool.rules, &start_of(situation).turn(), lead);
        }
        let table = &mut self.product.tables[convention as usize].alpha_beta;
        if table.is_empty() {
            return Ok(None);
        }
        let turn = SeatedPosition {
            position: &in_order(situation.parts.clone()),
            seat: situation.seat,
        };
        table.known_outcome(&mut Product::new(&mut self.pool.rules), &turn, lead)
    }

    /// Alpha-beta finds them in its own table, without a further look.
    pub(super) fn needs_look_at_short_wins(&self, method: Method) -> bool {
        method != Method::AlphaBeta || self.uses_array() || self.specialist.is_some()
    }

    /// As `by_short_win`, where only an error of the rules matters.
    pub fn short_outcome(
        &mut self,
        situation: &Situation<R::Position>,
        convention: Convention,
    ) -> Result<Option<Outcome>> {
        match self.by_short_win(situation, convention) {
            Err(Stop::Failed(error)) => Err(*error),
            known => Ok(known.ok().flatten()),
        }
    }

    /// Looks further ahead, in proportion to the nodes that a search has just spent in vain.
    /// Returns whether that has decided the situation.
    pub(super) fn look_ahead(
        &mut self,
        situation: &Situation<R::Position>,
        searched: u64,
        query: &Query<R>,
    ) -> Result<bool> {
        if searched == 0 || self.short_outcome(situation, query.convention)?.is_some() {
            return Ok(false);
        }
        let glance = query.meter.with_nodes(MOST_NODES_MATCHED_BY_LOOKAHEAD);
        if self.decides_within(situation, PLIES_OF_GLANCE, &glance, query)? {
            return Ok(true);
        }
        let nodes = (searched / LOOKAHEAD_SHARE).max(searched.min(MOST_NODES_MATCHED_BY_LOOKAHEAD));
        self.decides_within(situation, u8::MAX, &query.meter.with_nodes(nodes), query)
    }

    /// Whether the lookahead finds a win or a loss of so many plies, within a part of the budget.
    pub(super) fn decides_within(
        &mut self,
        situation: &Situation<R::Position>,
        plies: u8,
        meter: &Meter,
        query: &Query<R>,
    ) -> Result<bool> {
        let convention = query.convention;
        let meter = meter.with_memory(meter.memory() / LOOKAHEAD_MEMORY_SHARE);
        let question = Question::new(convention, &meter);
        let (rules, terms, lead) = (&mut self.pool.rules, &self.terms, situation.lead);
        let mut features = Features::default();
        let is_product = self.pool.known.has(Feature::Sum);
        let decided = if is_product {
            let tables = &mut self.product.tables[convention as usize];
            let (rules, root) = (&mut Product::new(rules), whole_sum(situation));
            tables.look_ahead(rules, terms, (&root, lead, plies), question, &mut features)
        } else {
            let tables = &mut self.single.tables[convention as usize];
            let root = only_part(situation);
            tables.look_ahead(rules, terms, (&root, lead, plies), question, &mut features)
        };
        if !self.pool.known.has_all(features) {
            self.meet_features(features, query)?;
        }
        match decided {
            // A sum of too many parts is left to the values of its parts.
            Err(Stop::Failed(error)) if is_product && matches!(*error, Error::Limit(_)) => {
                Ok(false)
            }
            Err(Stop::Failed(error)) => Err(*error),
            decided => Ok(matches!(decided, Ok(true))),
        }
    }
}

impl<P: Clone + Eq + Hash + Send> Tables<P> {
    fn look_ahead<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        terms: &Terms,
        (root, lead, plies): (&Successor<P>, i64, u8),
        Question {
            convention, meter, ..
        }: Question,
        features: &mut Features,
    ) -> Result<bool, Stop> {
        let mut game = Successors::new(rules, terms, convention, meter);
        let decided = self
            .lookahead
            .decides(&mut game, root, convention.count(lead), plies);
        *features = game.features;
        if !matches!(decided, Err(Stop::Failed(_))) {
            let proofs = self.lookahead.proved.drain(..);
            self.alpha_beta.add_proofs(game.rules, proofs, meter)?;
        }
        decided
    }
}

pub(super) fn only_part<P: Clone>(situation: &Situation<P>) -> Successor<P> {
    Successor {
        position: situation.parts[0].clone(),
        seat: situation.seat,
        effect: Effect::default(),
    }
}

pub(super) fn whole_sum<P: Clone + Hash>(situation: &Situation<P>) -> Successor<Vec<P>> {
    Successor {
        position: in_order(situation.parts.clone()),
        seat: situation.seat,
        effect: Effect::default(),
    }
}
