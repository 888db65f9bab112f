//! The verbs, each written once for every game.

use std::fmt;

use crate::answer::{Moves, Rows, Solution, Table};
use crate::arena::{Arena, Scope};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::labels::{nearest, tidy};
use crate::outcome::{Convention, Outcome, Player};
use crate::rounds::{MAX_ROUNDS, Next, RoundGoal, round_goal, starter_outcome};

/// A game in progress that answers questions about itself.
///
/// Every game's `solver` method makes one. Moves and positions are text, written as on the
/// command line. What a search proves is kept for later questions.
pub struct Solver {
    pub(crate) arena: Box<dyn Arena>,
    pub(crate) convention: Convention,
    rounds: u64,
    next: Next,
    history: Vec<String>,
    notices: Vec<String>,
    /// The outcome of one round from the start, under each convention, once it is known.
    opening: [Outcome; 2],
}

/// What decides a match from within its first round.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Stake {
    /// Winning the round under this convention.
    Round(Convention),
    /// Nothing: this is the outcome for the player about to move.
    Settled(Outcome),
}

impl Solver {
    pub(crate) fn new(arena: impl Arena + 'static, notices: Vec<String>) -> Self {
        Self {
            arena: Box::new(arena),
            convention: Convention::Normal,
            rounds: 1,
            next: Next::default(),
            history: Vec::new(),
            notices,
            opening: [Outcome::Unknown; 2],
        }
    }

    /// Swaps the winner and the loser of every finished game.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.convention = Convention::Normal.swapped_if(misere);
        self
    }

    /// Makes this the first of `rounds` rounds from the same start, 1 to 10^18. Whoever wins the
    /// last wins the match, and outcomes and best moves become the match's.
    ///
    /// Questions about a match whose rounds can go on for ever fail with [`Error::Rules`].
    pub fn rounds(mut self, rounds: u64, next: Next) -> Result<Self> {
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            return Err(Error::Rules(format!(
                "a match has 1 to 10^18 rounds, not {rounds}"
            )));
        }
        (self.rounds, self.next) = (rounds, next);
        Ok(self)
    }

    /// What was guessed, folded or left out while the input was read, a sentence each.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The current position, as a person would name it. It may be empty before the first move.
    pub fn position(&self) -> String {
        self.arena.position()
    }

    /// The moves played since the start.
    pub fn history(&self) -> &[String] {
        &self.history
    }

    /// The player about to move.
    pub fn mover(&self) -> Player {
        if self.history.len().is_multiple_of(2) {
            Player::First
        } else {
            Player::Second
        }
    }

    /// Plays a move. An illegal one is refused with [`Error::Move`] and changes nothing.
    pub fn play(&mut self, text: &str) -> Result<()> {
        match self.arena.play(&tidy(text)) {
            Ok(played) => {
                self.history.push(played);
                Ok(())
            }
            Err(Error::Move { text, cause, .. }) => {
                let legal = self.legal_moves(&Budget::default()).ok();
                let names = legal.iter().flat_map(|rows| rows.names(Outcome::Unknown));
                Err(Error::Move {
                    nearest: nearest(&text, names),
                    text,
                    cause,
                })
            }
            Err(error) => Err(error),
        }
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<String> {
        let last = self.history.pop()?;
        self.arena.undo();
        Some(last)
    }

    /// The legal moves, without judging them: every outcome is `Unknown`. Where a heap game has too
    /// many to list, these are some of them. Only a script draws on the budget.
    pub fn legal_moves(&mut self, budget: &Budget) -> Result<Rows> {
        self.arena.list_moves(budget)
    }

    /// False where [`legal_moves`](Self::legal_moves) gives only some of very many.
    pub fn lists_all_moves(&self) -> bool {
        self.arena.lists_all_moves()
    }

    /// Who wins from here, and a best move. Stops as soon as that is known.
    pub fn solve(&mut self, budget: &Budget) -> Result<Solution> {
        let (stake, goal) = self.stake(budget)?;
        let solution = match stake {
            Stake::Round(convention) => self.arena.solve(convention, budget)?,
            Stake::Settled(outcome) => self.all_moves_alike(outcome, budget)?.solution,
        };
        Ok(self.solution_for_match(solution, goal))
    }

    /// Every legal move here, and how it ends.
    pub fn moves(&mut self, budget: &Budget) -> Result<Moves> {
        let (stake, goal) = self.stake(budget)?;
        let mut moves = match stake {
            Stake::Round(convention) => self.arena.judge_moves(convention, budget)?,
            Stake::Settled(outcome) => self.all_moves_alike(outcome, budget)?,
        };
        moves.solution = self.solution_for_match(moves.solution, goal);
        if self.rounds > 1 {
            moves.rows = moves.rows.for_match();
        }
        Ok(moves)
    }

    /// The outcome of every start; each game says what its starts are. In a match, every round
    /// begins from the row's position.
    pub fn table(&mut self, budget: &Budget) -> Result<Table> {
        if self.rounds == 1 {
            return self.arena.judge_starts(self.convention, budget);
        }
        let finite = self.is_finite(Scope::Table, budget)?;
        let mut table = self.arena.judge_starts(self.convention, budget)?;
        if table.period.is_some() {
            // The two conventions have different periods, and so tables of different lengths.
            return Err(Error::Rules(
                "a period is about a single round; for a match, end the table with --up-to".into(),
            ));
        }
        // Two tables that the budget cut short need not have the same rows.
        let (is_complete, mut thrown) = (table.is_complete, None);
        for (index, outcome) in table.rows.outcomes.iter_mut().enumerate() {
            let can_lose = || {
                let thrown: &Table = match &mut thrown {
                    Some(table) => table,
                    None => thrown.insert(
                        self.arena
                            .judge_starts(self.convention.swapped_if(true), budget)?,
                    ),
                };
                Ok(if is_complete && thrown.is_complete {
                    thrown.rows.outcomes[index]
                } else {
                    Outcome::Unknown
                })
            };
            *outcome = if finite {
                starter_outcome(self.rounds, self.next, *outcome, can_lose)?
            } else {
                Outcome::Unknown
            };
        }
        (table.rows, table.core) = (table.rows.for_match(), None);
        Ok(table)
    }

    pub(crate) fn stake(&mut self, budget: &Budget) -> Result<(Stake, Option<RoundGoal>)> {
        if self.rounds == 1 {
            return Ok((Stake::Round(self.convention), None));
        }
        let can_win = self.opening_outcome(self.convention, budget)?;
        let thrown = self.convention.swapped_if(true);
        let rest = starter_outcome(self.rounds - 1, self.next, can_win, || {
            self.opening_outcome(thrown, budget)
        })?;
        let goal = round_goal(self.next, rest);
        let stake = match goal {
            Some(RoundGoal::Win) => Stake::Round(self.convention),
            Some(RoundGoal::Throw) => Stake::Round(thrown),
            Some(RoundGoal::Either) if self.mover() == Player::Second => Stake::Settled(rest),
            Some(RoundGoal::Either) => Stake::Settled(rest.for_opponent()),
            None => Stake::Settled(Outcome::Unknown),
        };
        Ok((stake, goal))
    }

    fn opening_outcome(&mut self, convention: Convention, budget: &Budget) -> Result<Outcome> {
        if self.opening[convention as usize] == Outcome::Unknown {
            self.history.iter().for_each(|_| self.arena.undo());
            let outcome = self
                .is_finite(Scope::Position, budget)
                .and_then(|finite| match finite {
                    true => Ok(self.arena.solve(convention, budget)?.outcome),
                    false => Ok(Outcome::Unknown),
                });
            for played in &self.history {
                self.arena.play(played)?;
            }
            self.opening[convention as usize] = outcome?;
        }
        Ok(self.opening[convention as usize])
    }

    /// Refuses a game that can be endless. Returns false if the budget ran out before that was known.
    fn is_finite(&mut self, scope: Scope, budget: &Budget) -> Result<bool> {
        match self.arena.can_be_endless(scope, budget)? {
            Some(true) => Err(Error::Rules(
                "a match needs rounds that end, but here play can return to a position and go on for ever"
                    .into(),
            )),
            known => Ok(known.is_some()),
        }
    }

    fn all_moves_alike(&mut self, outcome: Outcome, budget: &Budget) -> Result<Moves> {
        let mut rows = self.arena.list_moves(budget)?;
        rows.outcomes.fill(outcome);
        Ok(Moves {
            lists_all: self.arena.lists_all_moves(),
            ..Moves::new(rows, outcome, "match")
        })
    }

    fn solution_for_match(&self, solution: Solution, round: Option<RoundGoal>) -> Solution {
        if self.rounds == 1 {
            solution
        } else {
            Solution {
                grundy: None,
                plies: None,
                round,
                ..solution
            }
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("position", &self.position())
            .field("history", &self.history)
            .finish_non_exhaustive()
    }
}
