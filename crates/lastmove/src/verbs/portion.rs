//! Judges only some of the moves, so that several solvers can share a position between them.

use super::stake::Stake;
use crate::answer::{Outcome, Result, Stopped};
use crate::question::Budget;
use crate::solve::dfpn::Goal;
use crate::solver::Solver;

/// How some of the legal moves end.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portion {
    /// For each move that was asked about, in that order: its outcome for the player who makes it.
    pub outcomes: Vec<Outcome>,
    /// Why the search stopped, if it has not found what it was asked for.
    pub stopped: Option<Stopped>,
}

impl Solver {
    /// Judges these legal moves, spelled as [`legal_moves`](Self::legal_moves) has them, and spends
    /// nothing on the others.
    pub fn judge_each(&mut self, moves: &[String], budget: &Budget) -> Result<Portion> {
        self.judge_portion(moves, Goal::All, budget)
    }

    /// As [`judge_each`](Self::judge_each), until one of them is proved to win.
    pub fn find_win_among(&mut self, moves: &[String], budget: &Budget) -> Result<Portion> {
        self.judge_portion(moves, Goal::OneLoss, budget)
    }

    fn judge_portion(&mut self, moves: &[String], goal: Goal, budget: &Budget) -> Result<Portion> {
        self.metered(budget, |solver, meter| {
            let outcomes = match solver.stake(meter)?.0 {
                Stake::Round(convention) => {
                    solver.arena.judge_chosen(moves, convention, goal, meter)?
                }
                Stake::Settled(outcome) => vec![outcome; moves.len()],
            };
            solver.refuse_drawn_round(outcomes.contains(&Outcome::Draw), meter)?;
            let has_won = goal == Goal::OneLoss && outcomes.contains(&Outcome::Win);
            let is_open = !has_won && outcomes.contains(&Outcome::Unknown);
            Ok(Portion {
                outcomes,
                stopped: is_open.then(|| meter.stopped()),
            })
        })
    }
}
