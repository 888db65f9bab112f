//! What every game does: it judges its position, its moves and its starts.

use super::play::Play;
use super::proofs::Proofs;
use super::question::Question;
use super::saving::SavedSearches;
use super::strategy::{CheatSheets, Strategies};
use super::views::{Maps, Remainder, WordLists};
use crate::answer::{Convention, Error, Moves, Outcome, Result, Solution, Table};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::dfpn::Goal;

/// What a question is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Play from the current position.
    Position,
    /// Play from every row of the table.
    Table,
}

/// One round of a game in progress, which picks its own algorithms.
///
/// A game must write the three `judge_` methods that have no default. The other defaults compute
/// their answers from those, and a game replaces one only where it has a faster way. The last
/// methods return `Some(self)` for each further ability that the game has.
pub(crate) trait Arena: Play {
    /// Judges the legal moves until the goal is met, and with them the position.
    fn judge_moves(&mut self, question: Question) -> Result<Moves>;

    /// Judges every start. The rows do not depend on the convention.
    fn judge_starts(&mut self, question: Question) -> Result<Table>;

    /// Judges these starts, in their order.
    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table>;

    /// Judges the position. One winning move is enough for that.
    fn solve(&mut self, question: Question) -> Result<Solution> {
        Ok(self.judge_moves(question.until_a_win())?.solution)
    }

    /// As `solve`, in a part of the budget. If the outcome stays unknown, a game that has a way of
    /// guessing spends the rest on that, and gives its guess as the best move.
    fn solve_or_guess(&mut self, question: Question) -> Result<Solution> {
        self.solve(question.with_meter(&question.meter.share(2)))
    }

    /// Whether a suggestion ends at the timeout even in a position that is proved to be won.
    fn keeps_to_time(&self) -> bool {
        false
    }

    /// The outcomes of these legal moves for their maker, until the goal is met.
    fn judge_chosen(&mut self, moves: &[String], question: Question) -> Result<Vec<Outcome>> {
        let mover = self.mover();
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut has_won = false;
        question.meter.in_laps::<Error>(moves.len(), |index, lap| {
            if (has_won && question.goal == Goal::OneLoss) || question.meter.is_spent() {
                return Ok(());
            }
            self.play(&moves[index])?;
            let is_extra_turn = mover.is_some() && self.mover() == mover;
            let solution = self.solve(question.with_meter(lap));
            self.undo();
            outcomes[index] = solution?.outcome.for_opponent_if(!is_extra_turn);
            has_won |= outcomes[index] == Outcome::Win;
            Ok(())
        })?;
        Ok(outcomes)
    }

    /// The move to make in a position that is not lost; `None` if there is none, or the budget ran
    /// out. Where play can return to a position, following this advice must end a won game.
    fn advise(&mut self, question: Question) -> Result<Option<String>> {
        Ok(self.solve(question)?.best)
    }

    /// About how many units of work `advise` takes here besides its search, if that is many.
    fn advice_cost(&self) -> usize {
        0
    }

    /// The quickest of the wins that need no search, where the game knows their lengths.
    fn quick_win(&mut self, _convention: Convention) -> Option<String> {
        None
    }

    /// Of a position with this outcome: the plies that are left, and the quickest win or the slowest
    /// loss. `None` if the game has no way of its own to count them.
    fn length(&mut self, _outcome: Outcome, _question: Question) -> Result<Option<(u64, String)>> {
        Ok(None)
    }

    /// Whether play can go on for ever, or `None` if the budget ran out before that was known.
    fn can_be_endless(&mut self, _scope: Scope, _meter: &Meter) -> Result<Option<bool>> {
        Ok(Some(false))
    }

    /// What kind of game it is, if that has no misère play and no matches.
    fn only_normal_play(&self) -> Option<&'static str> {
        None
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        None
    }

    fn cheat_sheets(&mut self) -> Option<&mut dyn CheatSheets> {
        None
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        None
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        None
    }

    fn word_lists(&mut self) -> Option<&mut dyn WordLists> {
        None
    }

    fn remainder(&mut self) -> Option<&mut dyn Remainder> {
        None
    }

    fn maps(&mut self) -> Option<&mut dyn Maps> {
        None
    }
}
