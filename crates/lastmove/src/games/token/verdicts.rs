//! Which method judges which position of a token game.

use std::sync::Arc;

use super::game::TokenArena;
use crate::answer::{Convention, Moves, Result, Rows, Table};
use crate::arena::{Arena, Maps, Proofs, Question, SavedSearches, Scope};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::components::reaches_cycle;

const METHOD: &str = "retrograde analysis";

/// Listing and judging a move of one of several tokens takes about this many units of work.
const WORK_PER_MOVE: usize = 20;

impl TokenArena {
    fn judge_single_moves(&self, convention: Convention) -> Moves {
        let targets = self.rules().targets(self.tokens.first().copied());
        let single = self.analysis.single(convention);
        let outcomes = Vec::from_iter(targets.iter().map(|&to| single.outcome(to).for_opponent()));
        let best = targets.iter().copied().min_by_key(|&to| single.rank(to));
        let analysis = Arc::clone(&self.analysis);
        let rows = Rows::new(outcomes, move |index| {
            let mut row = analysis.row(targets[index], convention);
            row.plies = row.plies.map(|plies| plies + 1);
            row
        });
        let mut moves = Moves::new(rows, convention.if_stuck(), METHOD);
        moves.solution.best = best.map(|to| self.rules().name(to));
        moves.solution.plies = match best {
            Some(to) => single.plies(to).map(|plies| plies + 1),
            None => Some(0),
        };
        moves.solution.grundy = self.analysis.grundy(&self.tokens, convention);
        moves
    }
}

impl Arena for TokenArena {
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        if self.has_several() {
            return self.judge_several(question);
        }
        Ok(self.judge_single_moves(question.convention))
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let single = self.analysis.single(question.convention);
        let vertices = 0..self.rules().vertices() as u32;
        let outcomes = vertices.map(|vertex| single.outcome(vertex)).collect();
        let analysis = Arc::clone(&self.analysis);
        let (convention, has_best) = (question.convention, question.counts_plies);
        let rows = Rows::new(outcomes, move |vertex| {
            analysis.start_row(vertex as u32, convention, has_best)
        });
        Ok(Table::new(rows, METHOD))
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let mut placings =
            starts.read_sums(false, |label| self.rules().graph.start_vertex(label))?;
        for tokens in &mut placings {
            tokens.sort_unstable();
        }
        let rows = self.judge_placings(&placings, question)?;
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn advice_cost(&self) -> usize {
        let successors = self.rules().successors();
        let moves_of = |&token: &u32| successors[token].len();
        let moves: usize = self.tokens.iter().map(moves_of).sum();
        if self.has_several() {
            moves * (WORK_PER_MOVE + self.tokens.len())
        } else {
            moves
        }
    }

    fn can_be_endless(&mut self, scope: Scope, _: &Meter) -> Result<Option<bool>> {
        let successors = self.rules().successors();
        if scope == Scope::Position && !self.tokens.is_empty() {
            return Ok(Some(reaches_cycle(successors, self.tokens.iter().copied())));
        }
        Ok(Some(reaches_cycle(successors, 0..successors.len() as u32)))
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }

    fn maps(&mut self) -> Option<&mut dyn Maps> {
        Some(self)
    }
}
