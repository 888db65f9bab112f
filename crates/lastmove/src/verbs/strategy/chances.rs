//! For a player who cannot force a win: the opponent's mistakes, and how to punish them.

use super::plan::{Chance, Group, Plan, Strategy};
use super::sheet::words_from;
use super::tree::Tree;
use crate::answer::{Convention, Outcome, Result};
use crate::arena::Form;
use crate::question::Meter;
use crate::solver::Solver;

/// About what the allocator and a `String` add to its text.
const BYTES_PER_NAME: usize = 64;

impl Solver {
    /// The opponent's mistakes: at once, or after each of the player's own moves.
    pub(super) fn list_chances(
        &mut self,
        strategy: &mut Strategy,
        convention: Convention,
        meter: &Meter,
    ) -> Result<()> {
        let own_moves: Vec<Option<String>> = if !self.arena.lists_all_moves() {
            Vec::new()
        } else if strategy.player == self.mover() {
            let moves = self.arena.list_moves(meter)?;
            moves.names(Outcome::Unknown).map(Some).collect()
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
            bytes += bytes_of(&mistakes);
            chances.push(Chance {
                after,
                mistakes,
                choices: moves.rows.len(),
                punishments: Vec::new(),
            });
            if moves.solution.outcome == Outcome::Unknown || moves.rows.count(Outcome::Unknown) > 0
            {
                strategy.is_complete = false;
                break;
            }
        }
        if strategy.is_complete && self.arena.has_cheat_sheets() {
            strategy.is_complete =
                self.punish_all(&mut chances, convention, &meter.without(bytes))?;
        }
        strategy.plan = Plan::Chances(chances);
        Ok(())
    }

    /// Gives each mistake its cheat sheet. Returns false if the budget ran out first.
    fn punish_all(
        &mut self,
        chances: &mut [Chance],
        convention: Convention,
        meter: &Meter,
    ) -> Result<bool> {
        let played = self.history.len();
        let mut bytes = 0;
        for chance in chances {
            // The mistakes after one move share a sheet, so that it has fewer words to learn.
            let form = self.arena.begin_strategy(convention, meter)?;
            debug_assert!(matches!(form, Form::Words));
            for mistake in &chance.mistakes {
                for text in chance.after.iter().chain([mistake]) {
                    self.play_as_spelled(text)?;
                }
                let punishment = self.punish(mistake, convention, &meter.without(bytes))?;
                self.go_back_to(played);
                let Some(punishment) = punishment else {
                    return Ok(false);
                };
                bytes += bytes_of(&punishment.words);
                chance.punishments.push(punishment);
            }
        }
        Ok(true)
    }

    /// The cheat sheet after the mistake that has just been played, unless the budget runs out.
    fn punish(
        &mut self,
        mistake: &str,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Group>> {
        let mut answer = None;
        if self.arena.has_moves(meter)? {
            let Some(text) = self.arena.reply(convention, meter)? else {
                return Ok(None);
            };
            self.play_as_spelled(&text)?;
            answer = Some(text);
        }
        let mut tree = Tree::new(self, convention);
        let is_complete = tree.grow(Some(usize::MAX), meter)?.is_complete;
        let is_whole = is_complete && !meter.is_spent();
        Ok(is_whole.then(|| Group {
            opponent: mistake.to_owned(),
            answer,
            words: words_from(&tree.into_steps(), 0),
        }))
    }
}

fn bytes_of(names: &[String]) -> usize {
    names.iter().map(|name| name.len() + BYTES_PER_NAME).sum()
}
