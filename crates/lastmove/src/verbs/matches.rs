//! What a round of a match is played for. The verbs ask this first, and so serve matches too.

use crate::answer::{Convention, Error, Outcome, Player, Result, RoundGoal};
use crate::arena::{Question, Scope};
use crate::question::{Meter, round_goal, starter_outcome};
use crate::solver::Solver;

/// What the player to move must achieve in the first round to win the match.
#[derive(Debug, Clone, Copy)]
pub(super) enum Objective {
    /// Win the round under this convention.
    WinRound(Convention),
    /// Nothing, since the round cannot change this outcome of the match.
    Settled(Outcome),
}

impl Solver {
    /// The objective, and in a match of several rounds what both players want of this one.
    pub(super) fn objective(&mut self, meter: &Meter) -> Result<(Objective, Option<RoundGoal>)> {
        if self.rounds == 1 {
            return Ok((Objective::WinRound(self.convention), None));
        }
        let thrown = self.convention.opposite();
        let can_win = self.opening_outcome(self.question(meter))?;
        let rest = starter_outcome(self.rounds - 1, self.next, can_win, || {
            self.opening_outcome(Question::new(thrown, meter))
        })?;
        let goal = round_goal(self.next, rest);
        let objective = match goal {
            Some(RoundGoal::Win) => Objective::WinRound(self.convention),
            Some(RoundGoal::Throw) => Objective::WinRound(thrown),
            // The second player of this round starts the rest of the match.
            Some(RoundGoal::Either) if self.mover() == Player::Second => Objective::Settled(rest),
            Some(RoundGoal::Either) => Objective::Settled(rest.for_opponent()),
            None => Objective::Settled(Outcome::Unknown),
        };
        Ok((objective, goal))
    }

    /// The outcome of one round for the player who starts it.
    fn opening_outcome(&mut self, question: Question) -> Result<Outcome> {
        let index = question.convention as usize;
        if self.opening[index] == Outcome::Unknown {
            self.opening[index] = self.in_new_game(|solver| solver.round_outcome(question))?;
        }
        Ok(self.opening[index])
    }

    fn round_outcome(&mut self, question: Question) -> Result<Outcome> {
        if !self.is_known_to_end(Scope::Position, question.meter)? {
            return Ok(Outcome::Unknown);
        }
        let outcome = self.arena.solve(question)?.outcome;
        self.refuse_drawn_round(outcome == Outcome::Draw, question.meter)?;
        Ok(outcome)
    }

    /// A user's game may show its ties or its cycles only once it is searched.
    pub(super) fn refuse_drawn_round(&mut self, is_drawn: bool, meter: &Meter) -> Result<()> {
        if self.rounds > 1 && is_drawn {
            self.is_known_to_end(Scope::Position, meter)?;
            return Err(endless_rounds());
        }
        Ok(())
    }

    /// Refuses a game that can be endless. Returns false if the budget ran out before that was known.
    pub(super) fn is_known_to_end(&mut self, scope: Scope, meter: &Meter) -> Result<bool> {
        match self.arena.can_be_endless(scope, meter)? {
            Some(true) => Err(endless_rounds()),
            Some(false) => Ok(true),
            None => Ok(false),
        }
    }
}

fn endless_rounds() -> Error {
    let cause =
        "a match needs rounds that end, but here play can return to a position and go on for ever";
    Error::Rules(cause.into())
}
