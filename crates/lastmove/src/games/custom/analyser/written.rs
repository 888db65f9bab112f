//! When a game is written out: while it is small, and once a cycle has stopped a search.

use std::hash::Hash;

use super::product::{Product, in_order};
use super::searches::Searches;
use super::{Analyser, Place, Query, Verdict, start_of};
use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::games::custom::situation::Situation;
use crate::games::custom::tuning::{MOST_SMALL_ROOTS, SMALL_GAME_BYTES};
use crate::question::Meter;
use crate::rules::{Feature, Rules};
use crate::solve::expansion::Stop;
use crate::solve::explicit_graph::{ExplicitGraph, write_out};
use crate::solve::explore::GraphNode;

impl<R: Rules> Analyser<R> {
    /// Whether all that can follow this situation is written out, in a form that can judge it.
    pub(super) fn is_written_out(&self, situation: &Situation<R::Position>) -> bool {
        let can_judge = !self.terms.is_scored && !self.pool.known.has(Feature::Sum);
        let written = self.single.written.as_ref();
        can_judge && written.is_some_and(|written| written.covers(&start_of(situation).node()))
    }

    /// A game that was too large once is not written out again at every move.
    pub fn write_out_if_small(&mut self, query: &Query<R>) -> Result<()> {
        if self.is_large || self.has_met_cycle {
            return Ok(());
        }
        let roots = self.nodes(query.roots, MOST_SMALL_ROOTS);
        let written = self.single.written.as_ref();
        if written.is_some_and(|written| roots.iter().all(|root| written.covers(root))) {
            return Ok(());
        }

        let room = self.pool.rules.own_bytes() + SMALL_GAME_BYTES;
        let meter = self.meter_for_writing(query.meter).with_memory(room);
        let mut written = ExplicitGraph::new(&roots);
        written.extend(&mut self.pool.rules, &meter)?;
        self.is_large = !written.is_complete() && !meter.is_spent();
        self.note_written(&written)?;
        self.audit_written(&mut written, Question::new(query.convention, query.meter))?;
        self.single.written = Some(written).filter(ExplicitGraph::is_complete);
        Ok(())
    }

    /// Writes out exactly what can follow the situation, for a table.
    pub fn write_out_all(
        &mut self,
        situation: &Situation<R::Position>,
        meter: &Meter,
    ) -> Result<ExplicitGraph<R::Position>> {
        let roots = self.nodes(std::slice::from_ref(situation), usize::MAX);
        let kept = self.single.written.take();
        let kept = kept.filter(|written| written.begins_at(&roots));
        let mut written = kept.unwrap_or_else(|| ExplicitGraph::new(&roots));
        let meter = self.meter_for_writing(meter);
        written.extend(&mut self.pool.rules, &meter)?;
        if self.terms.is_scored {
            self.note_written(&written)?;
        }
        self.note(written.explored.features)?;
        Ok(written)
    }

    /// Takes back what `write_out_all` has lent.
    pub fn keep(&mut self, written: ExplicitGraph<R::Position>) {
        self.single.written = Some(written);
    }

    fn note_written(&mut self, written: &ExplicitGraph<R::Position>) -> Result<()> {
        let mut features = written.explored.features;
        if written.has_cycle() {
            features.add(Feature::Cycle);
        }
        self.note(features)
    }

    /// A node for each part of the situations, and in a sum for each player.
    fn nodes(
        &self,
        situations: &[Situation<R::Position>],
        most: usize,
    ) -> Vec<GraphNode<R::Position>> {
        let mut nodes = Vec::new();
        for situation in situations {
            let room = most.saturating_sub(nodes.len());
            for part in situation.parts.iter().take(room) {
                nodes.push(GraphNode::turn(part.clone(), situation.seat));
                if situation.parts.len() > 1 && self.terms.has_sides() {
                    nodes.push(GraphNode::turn(part.clone(), situation.seat.other()));
                }
            }
        }
        nodes
    }

    /// From now on, only the written game is judged.
    pub fn meet_cycle(&mut self) -> Result<()> {
        self.note(Feature::Cycle.into())?;
        self.has_met_cycle = true;
        self.drop_tables(Convention::Normal);
        self.drop_tables(Convention::Misere);
        Ok(())
    }

    /// The verdict of what is written out so far.
    pub(super) fn by_written(
        &mut self,
        situation: &Situation<R::Position>,
        convention: Convention,
    ) -> Verdict {
        if self.pool.known.has(Feature::Sum) {
            return self.product.by_written(&whole_node(situation), convention);
        }
        let node = start_of(situation).node();
        self.single.by_written(&node, convention)
    }

    /// What is written out serves all situations, so only the first one's turn writes more.
    pub(super) fn by_retrograde(
        &mut self,
        situation: &Situation<R::Position>,
        place: Place,
        query: &Query<R>,
    ) -> Result<Verdict, Stop> {
        let mut verdict = self.by_written(situation, query.convention);
        if verdict.outcome == Outcome::Unknown && place == Place::First {
            self.write_out(query)?;
            verdict = self.by_written(situation, query.convention);
        }
        match verdict.outcome {
            Outcome::Unknown => Err(Stop::Budget),
            _ => Ok(verdict),
        }
    }

    /// Writes out what follows the question's situations, as a product once they turn out to be sums.
    fn write_out(&mut self, query: &Query<R>) -> Result<()> {
        let meter = self.meter_for_writing(query.meter);
        if !self.pool.known.has(Feature::Sum) {
            let roots = Vec::from_iter(query.roots.iter().map(|root| start_of(root).node()));
            let rules = &mut self.pool.rules;
            let written = write_out(&mut self.single.written, &roots, rules, &meter)?;
            let features = written.explored.features;
            self.note(features)?;
        }
        if let Some(mut written) = self.single.written.take() {
            let whole = query.meter.without_node_limit();
            self.audit_written(&mut written, Question::new(query.convention, &whole))?;
            self.keep(written);
        }
        if self.pool.known.has(Feature::Sum) {
            self.single = Searches::new(&self.terms);
            let roots = Vec::from_iter(query.roots.iter().map(whole_node));
            let rules = &mut Product::new(&mut self.pool.rules);
            let written = write_out(&mut self.product.written, &roots, rules, &meter)?;
            let features = written.explored.features;
            self.note(features)?;
        }
        Ok(())
    }

    pub(super) fn meter_for_writing(&mut self, meter: &Meter) -> Meter {
        let tables = self.single.table_bytes() + self.product.table_bytes();
        meter.without(tables + self.forms.bytes() + self.specialist_bytes())
    }
}

fn whole_node<P: Clone + Hash>(situation: &Situation<P>) -> GraphNode<Vec<P>> {
    GraphNode::turn(in_order(situation.parts.clone()), situation.seat)
}
