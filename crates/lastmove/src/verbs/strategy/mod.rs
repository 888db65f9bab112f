//! The `strategy` verb: the winner's reply to everything the opponent can do.

mod chances;
pub(crate) mod plan;
mod sheet;
mod tree;
mod turns;

use plan::{Plan, Strategy};
use sheet::{all_words, cheat_sheet};
use tree::{Shown, Tree};

use super::stake::Stake;
use crate::answer::{Convention, Error, Outcome, Player, Result};
use crate::arena::Form;
use crate::question::{Budget, Meter};
use crate::solver::Solver;

impl Solver {
    /// What a player must remember: by default the winner, or the mover if there is none.
    ///
    /// A tree is cut after `depth` moves of the opponent; without one, where it gets too long to
    /// read. Pairs and words are always whole. A winner who follows the strategy ends the game.
    pub fn strategy(
        &mut self,
        player: Option<Player>,
        depth: Option<usize>,
        budget: &Budget,
    ) -> Result<Strategy> {
        self.metered(budget, |solver, meter| {
            solver.strategy_within(player, depth, meter)
        })
    }

    fn strategy_within(
        &mut self,
        player: Option<Player>,
        depth: Option<usize>,
        meter: &Meter,
    ) -> Result<Strategy> {
        let solution = self.solve_within(meter)?;
        let mover = self.mover();
        let winner = if solution.outcome == Outcome::Loss {
            mover.opponent()
        } else {
            mover
        };
        let player = player.unwrap_or(winner);
        let outcome = if player == mover {
            solution.outcome
        } else {
            solution.outcome.for_opponent()
        };
        let mut strategy = Strategy {
            solution,
            player,
            outcome,
            first: None,
            further: Vec::new(),
            plan: Plan::Nothing,
            is_complete: outcome != Outcome::Unknown,
            stopped: None,
            unfamiliar: Vec::new(),
        };
        if strategy.is_complete
            && let (Stake::Round(convention), _) = self.stake(meter)?
        {
            let played = self.history.len();
            let planned = match outcome {
                Outcome::Loss => self.list_chances(&mut strategy, convention, meter),
                _ => self.plan(&mut strategy, depth, convention, meter),
            };
            self.go_back_to(played);
            self.arena.end_strategy();
            match planned {
                Err(Error::Budget(_)) => strategy.is_complete = false,
                planned => planned?,
            }
        }
        let words = all_words(&strategy.plan).into_iter();
        strategy.unfamiliar = words
            .filter(|word| self.arena.is_unfamiliar(word))
            .cloned()
            .collect();
        strategy.stopped = if strategy.is_complete {
            strategy.solution.stopped
        } else {
            Some(meter.stopped())
        };
        Ok(strategy)
    }

    fn plan(
        &mut self,
        strategy: &mut Strategy,
        depth: Option<usize>,
        convention: Convention,
        meter: &Meter,
    ) -> Result<()> {
        if strategy.player == self.mover() && self.arena.has_moves(meter)? {
            // A cheat sheet is to be short to learn, however long its games are.
            let quick = if self.arena.has_cheat_sheets() {
                None
            } else {
                self.quick_win(convention, meter)?
            };
            let first = match quick {
                Some(quick) => Some(quick),
                None => self.arena.advise(convention, meter)?,
            };
            let Some(first) = first else {
                strategy.is_complete = false;
                return Ok(());
            };
            self.play_as_spelled(&first)?;
            strategy.solution.best = Some(first.clone());
            strategy.first = Some(first);
            let Some(further) = self.play_extra_turns(strategy.player, convention, meter)? else {
                strategy.is_complete = false;
                return Ok(());
            };
            strategy.further = further;
            if self.mover() == strategy.player && self.arena.has_moves(meter)? {
                return Ok(());
            }
        }
        match self.arena.begin_strategy(convention, meter)? {
            Form::Pairs(pairs) => strategy.plan = Plan::Pairs(pairs),
            Form::Words => {
                let mut tree = Tree::new(self, convention);
                strategy.is_complete = tree.grow(Some(usize::MAX), meter)?.is_complete;
                strategy.plan = cheat_sheet(tree.into_steps());
            }
            Form::Tree => {
                let mut tree = Tree::new(self, convention);
                let Shown { steps, is_complete } = tree.grow(depth, meter)?;
                if is_complete {
                    tree.measure(meter)?;
                }
                strategy.is_complete = is_complete;
                strategy.plan = tree.into_plan(steps);
            }
        }
        Ok(())
    }
}
