//! Judges only some of the moves, so that several solvers can share a position between them.

use super::matches::Objective;
use crate::answer::{Outcome, Result, Stopped};
use crate::arena::Question;
use crate::question::Budget;
use crate::solve::dfpn::Goal;
use crate::solver::Solver;

/// How some of the legal moves end.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ChosenMoves {
    /// For each move that was asked about, in that order: its outcome for the player who makes it.
    pub outcomes: Vec<Outcome>,
    /// Why the search stopped, if it has not found what it was asked for.
    pub stopped: Option<Stopped>,
}

impl Solver {
    /// Judges these legal moves, spelled as [`legal_moves`](Self::legal_moves) has them, and spends
    /// nothing on the others.
    #[doc(hidden)]
    pub fn judge_each(&mut self, moves: &[String], budget: &Budget) -> Result<ChosenMoves> {
        self.judge_chosen(moves, Goal::All, budget)
    }

    /// As [`judge_each`](Self::judge_each), until one of them is proved to win.
    #[doc(hidden)]
    pub fn find_win_among(&mut self, moves: &[String], budget: &Budget) -> Result<ChosenMoves> {
        self.judge_chosen(moves, Goal::OneLoss, budget)
    }

    fn judge_chosen(
        &mut self,
        moves: &[String],
        goal: Goal,
        budget: &Budget,
    ) -> Result<ChosenMoves> {
        self.metered(budget, |solver, meter| {
            let outcomes = match solver.objective(meter)?.0 {
                Objective::WinRound(convention) => {
                    let mut question = Question::new(convention, meter);
                    question.goal = goal;
                    solver.arena.judge_chosen(moves, question)?
                }
                Objective::Settled(outcome) => vec![outcome; moves.len()],
            };
            solver.refuse_drawn_round(outcomes.contains(&Outcome::Draw), meter)?;
            let has_won = goal == Goal::OneLoss && outcomes.contains(&Outcome::Win);
            let is_open = !has_won && outcomes.contains(&Outcome::Unknown);
            Ok(ChosenMoves {
                outcomes,
                stopped: is_open.then(|| meter.stopped()),
            })
        })
    }
}
