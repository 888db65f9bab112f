//! Judges a heap game by the theory of its rule and convention.

use super::game::{HeapArena, HeapMove, in_order};
use super::tables;
use super::theory::Wanted;
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Play, Proofs, SavedSearches, Strategies};
use crate::input::starts::Starts;
use crate::question::Meter;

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
    fn own_solution(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let heaps = self.here()?.clone();
        let theory = &mut self.theories[convention as usize];
        let has_values = theory.prepare(&heaps, meter);
        let verdict = theory.verdict(&heaps, meter);
        let mut solution = Solution::new(verdict.outcome, None, theory.method(heaps.len()));
        solution.grundy = verdict.grundy;
        if !has_values {
            solution.stopped = Some(meter.stopped());
        }
        Ok(solution)
    }

    pub(super) fn judge_move(
        &mut self,
        next: HeapMove,
        convention: Convention,
        meter: &Meter,
    ) -> Row {
        let verdict = self.theories[convention as usize].verdict(&next.heaps, meter);
        Row {
            outcome: verdict.outcome.for_opponent(),
            grundy: verdict.grundy,
            ..Row::named(next.name)
        }
    }
}

impl Arena for HeapArena {
    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let meter = self.meter_for(convention, meter);
        let mut solution = self.own_solution(convention, &meter)?;
        for next in self.candidates(solution.outcome, convention)? {
            let row = self.judge_move(next, convention, &meter);
            solution.consider(&row.name, row.outcome);
            if solution.best.is_some() {
                break;
            }
        }
        Ok(solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        let meter = self.meter_for(convention, meter);
        let mut solution = self.own_solution(convention, &meter)?;
        let lists_all = self.lists_all_moves();
        let moves = self.listed_moves(convention)?;
        let total = moves.len();
        let mut rows = Vec::new();
        let mut decided = 0;
        for next in moves {
            meter.report(decided, total);
            let row = self.judge_move(next, convention, &meter);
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

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        if self.extent.within.is_some() {
            self.here()?;
        }
        let meter = self.meter_for(convention, meter);
        let ends = [self.history.first(), self.history.last()]
            .map(|heaps| heaps.map_or(&[][..], Vec::as_slice));
        tables::make(
            &mut *self.theories[convention as usize],
            &self.rule,
            self.extent,
            ends,
            &meter,
        )
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let positions = starts.read_lines(|line| self.rule.start(line))?;
        let meter = self.meter_for(convention, meter);
        Ok(tables::of_given(
            &mut *self.theories[convention as usize],
            &self.rule,
            &positions,
            &meter,
        ))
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
