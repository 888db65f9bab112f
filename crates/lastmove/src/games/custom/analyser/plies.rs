//! The best move of each row of a table, and how long its game lasts.

use super::{Analyser, Precision, Query, Verdict, start_of};
use crate::answer::{Error, Outcome, Result};
use crate::arena::Question;
use crate::games::custom::situation::{LegalMoves, NamedMove, Situation};
use crate::rules::{Feature, Rules};
use crate::solve::explicit_graph::{ExplicitGraph, write_out};
use crate::solve::explore::GraphNode;

impl<R: Rules> Analyser<R> {
    /// For each of the query's situations in turn, as far as the budget goes: its best move, and
    /// its plies. A game with points or sums has no plies.
    pub fn best_moves(
        &mut self,
        verdicts: &[Verdict],
        query: &Query<R>,
    ) -> Result<Vec<(Option<String>, Option<u64>)>> {
        let specialist = self.specialist.as_ref();
        let counts = specialist.is_some_and(|specialist| specialist.counts_plies(query.convention));
        let mut written = match counts {
            true => None,
            false => self.write_out_for_plies(query)?,
        };
        let plies = written
            .as_mut()
            .map(|graph| graph.exact_plies(query.convention));
        let mut found = Vec::new();
        let mut pacer = query.meter.pacer();
        for (situation, verdict) in query.roots.iter().zip(verdicts) {
            let moves = match LegalMoves::new(situation, &mut self.pool.rules, &self.terms) {
                Err(Error::Budget(_)) => break,
                legal => legal?.moves,
            };
            if pacer.is_spent_after(1 + moves.len()) {
                break;
            }
            let (best, length) = match written.as_mut().zip(plies.as_ref()) {
                Some((graph, plies)) => quickest(graph, plies, situation, &moves, query),
                None if counts => match self.counted(situation, verdict.outcome, &moves, query) {
                    Err(Error::Budget(_)) => break,
                    counted => counted?,
                },
                None if self.has_plies() => break,
                None => (
                    self.keeping_verdict(situation, verdict, &moves, query)?,
                    None,
                ),
            };
            found.push((best.map(|index| moves[index].name.clone()), length));
        }
        Ok(found)
    }

    /// The best move and the plies, by the specialist.
    fn counted(
        &mut self,
        situation: &Situation<R::Position>,
        outcome: Outcome,
        moves: &[NamedMove<R::Position>],
        query: &Query<R>,
    ) -> Result<(Option<usize>, Option<u64>)> {
        let own = Query {
            roots: std::slice::from_ref(situation),
            ..*query
        };
        Ok(match outcome {
            Outcome::Unknown => (None, None),
            Outcome::Draw => (self.move_of_specialist(moves, &own)?, None),
            _ if moves.is_empty() => (None, Some(0)),
            _ => {
                let question = Question::new(query.convention, query.meter);
                let found = self.length_by_specialist(situation, moves, outcome, question)?;
                (found.map(|found| found.1), found.map(|found| found.0))
            }
        })
    }

    fn has_plies(&self) -> bool {
        !self.terms.is_scored && !self.pool.known.has(Feature::Sum)
    }

    /// All that follows the query's situations, if it fits and has plies.
    fn write_out_for_plies(
        &mut self,
        query: &Query<R>,
    ) -> Result<Option<ExplicitGraph<R::Position>>> {
        if !self.has_plies() {
            return Ok(None);
        }
        let roots = Vec::from_iter(query.roots.iter().map(|root| start_of(root).node()));
        let meter = self.meter_for_writing(query.meter);
        let written = write_out(
            &mut self.single.written,
            &roots,
            &mut self.pool.rules,
            &meter,
        )?;
        let features = written.explored.features;
        self.note(features)?;
        let written = self.single.written.take();
        Ok(written.filter(|graph| graph.is_complete() && self.has_plies()))
    }

    fn keeping_verdict(
        &mut self,
        situation: &Situation<R::Position>,
        verdict: &Verdict,
        moves: &[NamedMove<R::Position>],
        query: &Query<R>,
    ) -> Result<Option<usize>> {
        if verdict.outcome == Outcome::Unknown || verdict.lacks_figures {
            return Ok(None);
        }
        if let Some(index) = self.proved_move(situation, moves, query.convention)? {
            return Ok(Some(index));
        }
        for (index, next) in moves.iter().enumerate() {
            let after = self.verdict(&next.after, Precision::Figures, query)?;
            let of_move = after.before(next.effect);
            if (of_move.outcome, of_move.score) == (verdict.outcome, verdict.score) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// The quickest win, a draw or the slowest loss, and the situation's plies.
fn quickest<R: Rules>(
    graph: &mut ExplicitGraph<R::Position>,
    plies: &[Option<u32>],
    situation: &Situation<R::Position>,
    moves: &[NamedMove<R::Position>],
    query: &Query<R>,
) -> (Option<usize>, Option<u64>) {
    let mut judge = |node| {
        let length = graph
            .number(&node)
            .and_then(|number| plies[number as usize]);
        (graph.outcome(&node, query.convention), length)
    };
    let (_, length) = judge(start_of(situation).node());
    let rank = |&index: &usize| {
        let NamedMove { after, effect, .. } = &moves[index];
        match judge(GraphNode::after(
            after.parts[0].clone(),
            after.seat,
            *effect,
        )) {
            (Outcome::Loss, Some(plies)) => (0, i64::from(plies)),
            (Outcome::Win, Some(plies)) => (2, -i64::from(plies)),
            _ => (1, 0),
        }
    };
    ((0..moves.len()).min_by_key(rank), length.map(u64::from))
}
