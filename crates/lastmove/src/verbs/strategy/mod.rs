//! The `strategy` verb: the winner's reply to everything the opponent can do.

pub(crate) mod plan;
mod tree;
mod turns;

use std::collections::BTreeSet;

use plan::{Chance, Group, Plan, Step, Strategy};
use tree::{Shown, Tree};

use super::stake::Stake;
use crate::arena::Form;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome, Player};
use crate::solver::Solver;

/// About what the allocator and a `String` add to its text.
const BYTES_PER_NAME: usize = 64;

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
            let first = match self.arena.quick_win(convention) {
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

    /// The opponent's mistakes: at once, or after each of the player's own moves.
    fn list_chances(
        &mut self,
        strategy: &mut Strategy,
        convention: Convention,
        meter: &Meter,
    ) -> Result<()> {
        let own_moves: Vec<Option<String>> = if !self.arena.lists_all_moves() {
            Vec::new()
        } else if strategy.player == self.mover() {
            self.arena
                .list_moves(meter)?
                .names(Outcome::Unknown)
                .map(Some)
                .collect()
        } else {
            vec![None]
        };
        let played = self.history.len();
        let total = own_moves.len();
        let mut chances = Vec::new();
        let mut bytes = 0;
        for after in own_moves {
            meter.report(chances.len(), total);
            if !chances.is_empty() && (meter.is_spent() || !meter.allows_memory(bytes)) {
                strategy.is_complete = false;
                break;
            }
            if let Some(own) = &after {
                self.play_as_spelled(own)?;
                // After a move that earns an extra turn, the opponent has no choice to get wrong.
                if self.mover() == strategy.player {
                    self.go_back_to(played);
                    continue;
                }
            }
            let moves = self.arena.judge_moves(convention, &meter.without(bytes))?;
            self.go_back_to(played);
            let wrong = moves
                .rows
                .iter()
                .filter(|row| matches!(row.outcome, Outcome::Loss | Outcome::Draw));
            let mistakes: Vec<String> = wrong.map(|row| row.name).collect();
            bytes += mistakes
                .iter()
                .map(|name| name.len() + BYTES_PER_NAME)
                .sum::<usize>();
            chances.push(Chance {
                after,
                mistakes,
                choices: moves.rows.len(),
            });
            if moves.solution.outcome == Outcome::Unknown || moves.rows.count(Outcome::Unknown) > 0
            {
                strategy.is_complete = false;
                break;
            }
        }
        strategy.plan = Plan::Chances(chances);
        Ok(())
    }
}

fn cheat_sheet(steps: Vec<Step>) -> Plan {
    let mut groups = Vec::new();
    for reply in &steps[0].replies {
        groups.push(Group {
            opponent: reply.opponent.clone(),
            answer: reply.answer.clone(),
            words: reply
                .next
                .map_or(Vec::new(), |next| words_from(&steps, next)),
        });
    }
    Plan::Words {
        words: words_from(&steps, 0),
        groups,
        steps,
    }
}

/// The words that the game can end on from a step, in order.
fn words_from(steps: &[Step], first: usize) -> Vec<String> {
    let mut words = BTreeSet::new();
    let mut seen = BTreeSet::from([first]);
    let mut waiting = vec![first];
    while let Some(index) = waiting.pop() {
        words.extend(&steps[index].word);
        for next in steps[index].replies.iter().filter_map(|reply| reply.next) {
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    words.into_iter().cloned().collect()
}
