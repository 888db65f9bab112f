//! Judges a heap game by the theory of its rule and convention.

use super::game::{HeapArena, HeapMove, in_order};
use super::notation;
use super::tables;
use super::theory::Wanted;
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Play, Proofs, Question, SavedSearches, Strategies};
use crate::input::starts::Starts;

impl HeapArena {
    /// The moves among which the first with the position's own outcome is its best move.
    fn candidates(&self, outcome: Outcome, convention: Convention) -> Result<Vec<HeapMove>> {
        let heaps = self.here()?;
        if outcome == Outcome::Win
            && self.rule.has_few_moves(heaps)
            && let Some(moves) =
                self.theories[convention as usize].promising_moves(heaps, Wanted::All)
        {
            return Ok(in_order(moves));
        }
        self.listed_moves(convention)
    }

    /// The verdict on the position, as yet without a best move.
    fn own_solution(&mut self, question: Question) -> Result<Solution> {
        let heaps = self.here()?.clone();
        let theory = &mut self.theories[question.convention as usize];
        let has_values = theory.prepare(&heaps, question.meter);
        let verdict = theory.verdict(&heaps, question.meter);
        let mut solution = Solution::new(verdict.outcome, None, theory.method(heaps.len()));
        solution.grundy = verdict.grundy;
        if !has_values {
            solution.stopped = Some(question.meter.stopped());
        }
        Ok(solution)
    }

    fn judge_move(&mut self, next: HeapMove, question: Question) -> Row {
        let theory = &mut self.theories[question.convention as usize];
        let verdict = theory.verdict(&next.heaps, question.meter);
        Row {
            outcome: verdict.outcome.for_opponent(),
            grundy: verdict.grundy,
            ..Row::named(next.name)
        }
    }
}

impl Arena for HeapArena {
    fn solve(&mut self, question: Question) -> Result<Solution> {
        let shared = &self.meter_for(question);
        let question = question.with_meter(shared);
        let mut solution = self.own_solution(question)?;
        for next in self.candidates(solution.outcome, question.convention)? {
            let row = self.judge_move(next, question);
            solution.consider(&row.name, row.outcome);
            if solution.best.is_some() {
                break;
            }
        }
        Ok(solution)
    }

    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let shared = &self.meter_for(question);
        let question = question.with_meter(shared);
        let mut solution = self.own_solution(question)?;
        let lists_all = self.lists_all_moves();
        let moves = self.listed_moves(question.convention)?;
        let total = moves.len();
        let mut rows = Vec::new();
        let mut decided = 0;
        for next in moves {
            question.meter.report(decided, total);
            let row = self.judge_move(next, question);
            decided += usize::from(row.outcome != Outcome::Unknown);
            solution.consider(&row.name, row.outcome);
            if lists_all || row.outcome == Outcome::Win {
                rows.push(row);
            }
        }
        Ok(Moves {
            solution,
            rows: Rows::of(rows),
            lists_all,
            stopped: None,
        })
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        tables::of_starts(self, question)
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let starts = starts.read_lines(|line| notation::start(&self.rule, line))?;
        Ok(tables::of_given(self, &starts, question))
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }
}
