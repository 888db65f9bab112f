//! The `strategy` verb: the winner's reply to everything the opponent can do.

mod chances;
mod guided_play;
pub(crate) mod plan;
mod sheet;
mod tree;

use guided_play::GuidedPlay;
use plan::{Plan, Strategy};
use sheet::{CheatSheet, all_words};
use tree::Tree;

use super::matches::Objective;
use crate::answer::{Error, Outcome, Player, Result};
use crate::arena::{AdviceGuide, Guidance, Question};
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
        let outcome = solution.outcome.for_opponent_if(player != mover);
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
            && let (Objective::WinRound(convention), _) = self.objective(meter)?
        {
            let question = Question::new(convention, meter);
            let played = self.history.len();
            let planned = match outcome {
                Outcome::Loss => self.list_chances(&mut strategy, question),
                _ => self.plan(&mut strategy, depth, question),
            };
            self.go_back_to(played);

            match planned {
                Err(Error::Budget(_)) => strategy.is_complete = false,
                planned => planned?,
            }
        }
        if let Some(game) = self.arena.cheat_sheets() {
            let words = all_words(&strategy.plan).into_iter();
            let unfamiliar = words.filter(|word| game.is_unfamiliar(word));
            strategy.unfamiliar = unfamiliar.cloned().collect();
        }
        strategy.stopped = if strategy.is_complete {
            strategy.solution.stopped
        } else {
            Some(meter.stopped())
        };
        Ok(strategy)
    }

    /// Fills in the strategy of a player who does not lose.
    fn plan(
        &mut self,
        strategy: &mut Strategy,
        depth: Option<usize>,
        question: Question,
    ) -> Result<()> {
        let (convention, meter) = (question.convention, question.meter);
        let mover = self.mover();
        if let Some(game) = self.arena.cheat_sheets() {
            let play = GuidedPlay::new(game.sheet_guide(), convention, mover);
            return plan_sheet(strategy, play, meter);
        }
        if strategy.player == mover && self.arena.has_moves(meter)? {
            let first = match self.quick_win(question)? {
                None => self.arena.advise(question)?,
                quick => quick,
            };
            let first = first.ok_or_else(Error::out_of_budget)?;
            self.play_as_spelled(&first)?;
            strategy.begin_with(first);
        }
        let mover = self.mover();
        let guidance = match self.arena.strategies() {
            Some(game) => game.guide(question)?,
            None => Guidance::Replies(Box::new(AdviceGuide {
                game: &mut *self.arena,
            })),
        };
        match guidance {
            Guidance::Pairs(pairs) => strategy.plan = Plan::Pairs(pairs),
            Guidance::Replies(guide) => {
                let play = GuidedPlay::new(guide, convention, mover);
                plan_tree(strategy, play, depth, meter)?;
            }
        }
        Ok(())
    }
}

fn plan_sheet(strategy: &mut Strategy, mut play: GuidedPlay, meter: &Meter) -> Result<()> {
    let sheet = CheatSheet::write(&mut play, strategy.player, meter)?;
    let mut sheet = sheet.ok_or_else(Error::out_of_budget)?;
    if let Some(first) = sheet.first.take() {
        strategy.begin_with(first);
    }
    strategy.is_complete = sheet.is_complete;
    strategy.plan = sheet.into_plan();
    Ok(())
}

fn plan_tree(
    strategy: &mut Strategy,
    mut play: GuidedPlay,
    depth: Option<usize>,
    meter: &Meter,
) -> Result<()> {
    let further = play.play_extra_turns(strategy.player, meter)?;
    strategy.further = further.ok_or_else(Error::out_of_budget)?;
    // The extra turns go round for ever, so the opponent never moves.
    if play.mover() == strategy.player && play.game().has_moves(meter)? {
        return Ok(());
    }
    let mut tree = Tree::new(&mut play);
    let is_complete = tree.grow(depth, meter)?;
    if is_complete {
        tree.measure(meter)?;
    }
    strategy.is_complete = is_complete;
    strategy.plan = tree.into_plan();
    Ok(())
}
