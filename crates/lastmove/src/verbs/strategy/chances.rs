//! For a player who cannot force a win: the opponent's mistakes, and how to punish them.

use super::guided_play::GuidedPlay;
use super::plan::{Chance, Group, Plan, Strategy};
use super::sheet::CheatSheet;
use crate::answer::{Outcome, Result, Row};
use crate::arena::Question;
use crate::question::Meter;
use crate::solver::Solver;

/// About what the allocator and a `String` add to its text.
const BYTES_PER_NAME: usize = 64;

impl Solver {
    /// The opponent's mistakes: at once, or after each of the player's own moves.
    pub(super) fn list_chances(
        &mut self,
        strategy: &mut Strategy,
        question: Question,
    ) -> Result<()> {
        let (convention, meter) = (question.convention, question.meter);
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
            let left = meter.without(bytes);
            let moves = self.arena.judge_moves(question.with_meter(&left))?;
            self.go_back_to(played);
            let is_wrong = |row: &Row| matches!(row.outcome, Outcome::Loss | Outcome::Draw);
            let wrong = moves.rows.iter().filter(is_wrong);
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
        let mover = self.mover();
        if strategy.is_complete
            && let Some(game) = self.arena.cheat_sheets()
        {
            let mut play = GuidedPlay::new(game.sheet_guide(), convention, mover);
            strategy.is_complete = add_punishments(&mut chances, &mut play, &meter.without(bytes))?;
        }
        strategy.plan = Plan::Chances(chances);
        Ok(())
    }
}

/// Gives each mistake its cheat sheet. Returns false if the budget ran out first.
fn add_punishments(chances: &mut [Chance], play: &mut GuidedPlay, meter: &Meter) -> Result<bool> {
    let mut bytes = 0;
    for chance in chances {
        // The mistakes after one move share a sheet, so that it has fewer words to learn.
        play.guide.begin_next_sheet();
        for mistake in &chance.mistakes {
            for text in chance.after.iter().chain([mistake]) {
                play.play(text)?;
            }
            let player = play.mover();
            let sheet = CheatSheet::write(play, player, &meter.without(bytes))?;
            play.go_back_to(0);
            let Some(sheet) = sheet.filter(|sheet| sheet.is_complete && !meter.is_spent()) else {
                return Ok(false);
            };
            let words = sheet.words();
            bytes += bytes_of(&words);
            chance.punishments.push(Group {
                opponent: mistake.clone(),
                answer: sheet.first,
                words,
            });
        }
    }
    Ok(true)
}

fn bytes_of(names: &[String]) -> usize {
    names.iter().map(|name| name.len() + BYTES_PER_NAME).sum()
}
