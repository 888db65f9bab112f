//! The `solve` and `moves` verbs: the verdict on a position, and on each of its moves.

use super::stake::Stake;
use crate::answer::{Moves, Solution};
use crate::budget::Budget;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::Outcome;
use crate::rounds::RoundGoal;
use crate::solver::Solver;

impl Solver {
    /// Who wins from here, and a best move. Stops as soon as that is known.
    pub fn solve(&mut self, budget: &Budget) -> Result<Solution> {
        self.metered(budget, Self::solve_within)
    }

    /// Every legal move here, and how it ends.
    pub fn moves(&mut self, budget: &Budget) -> Result<Moves> {
        self.metered(budget, Self::moves_within)
    }

    pub(super) fn solve_within(&mut self, meter: &Meter) -> Result<Solution> {
        let (stake, goal) = self.stake(meter)?;
        let mut solution = match stake {
            Stake::Round(convention) => self.arena.solve(convention, meter)?,
            Stake::Settled(outcome) => self.all_moves_alike(outcome, meter)?.solution,
        };
        self.refuse_drawn_round(solution.outcome == Outcome::Draw, meter)?;
        self.finish(&mut solution, goal, meter);
        Ok(solution)
    }

    fn moves_within(&mut self, meter: &Meter) -> Result<Moves> {
        let (stake, goal) = self.stake(meter)?;
        let mut moves = match stake {
            Stake::Round(convention) => self.arena.judge_moves(convention, meter)?,
            Stake::Settled(outcome) => self.all_moves_alike(outcome, meter)?,
        };
        self.refuse_drawn_round(moves.rows.count(Outcome::Draw) > 0, meter)?;
        self.finish(&mut moves.solution, goal, meter);
        if self.rounds > 1 {
            moves.rows = moves.rows.for_match();
            moves.stopped = None;
        }
        if moves.solution.stopped.is_some() || moves.rows.count(Outcome::Unknown) > 0 {
            moves.stopped = moves.solution.stopped.or(Some(meter.stopped()));
        }
        Ok(moves)
    }

    fn all_moves_alike(&mut self, outcome: Outcome, meter: &Meter) -> Result<Moves> {
        let mut rows = self.arena.list_moves(meter)?;
        rows.outcomes.fill(outcome);
        let mut moves = Moves::new(rows, outcome, "match");
        moves.lists_all = self.arena.lists_all_moves();
        Ok(moves)
    }

    /// Adds what the game cannot know: the match, and why the search stopped.
    fn finish(&self, solution: &mut Solution, goal: Option<RoundGoal>, meter: &Meter) {
        if self.rounds > 1 {
            solution.grundy = None;
            solution.plies = None;
            solution.value = None;
            solution.round = goal;
            // All that a game can have missed besides the outcome is a Grundy value.
            solution.stopped = None;
        }
        if solution.outcome != Outcome::Draw {
            solution.ending = None;
        }
        if solution.outcome == Outcome::Unknown {
            solution.stopped = Some(meter.stopped());
        }
    }
}
