//! The ability to guide a strategy, faster or in a shorter form than by advising move after move.

use super::play::Play;
use super::question::Question;
use crate::answer::Result;

pub(crate) trait Strategies {
    /// Prepares a strategy from the current position, for a player who does not lose. The
    /// opponent is to move, unless that player has just earned an extra turn.
    fn guide(&mut self, question: Question) -> Result<Guidance<'_>>;
}

/// The shortest way to write a strategy down.
pub(crate) enum Guidance<'a> {
    /// Whichever of a pair the opponent takes, take the other.
    Pairs(Vec<[String; 2]>),
    /// A reply to each move in each position.
    Replies(Box<dyn Guide + 'a>),
}

/// The replies of one strategy, with all that has been worked out for it.
///
/// It borrows its game for as long as the strategy is being made. Every move that is played in
/// that time must be the opponent's or one of its replies, and all under one convention.
pub(crate) trait Guide {
    fn game(&mut self) -> &mut dyn Play;

    /// The move to make; `None` if there is none, or the budget ran out. Following these
    /// replies ends a won game.
    fn reply(&mut self, question: Question) -> Result<Option<String>>;

    /// About how many units of work the last `reply` took besides its search, if that is many.
    fn reply_cost(&self) -> usize {
        0
    }

    /// Whether `reply` has its own way to choose among winning moves. If not, a strategy looks
    /// for a win in one before it asks.
    fn chooses_among_wins(&self) -> bool {
        false
    }

    /// As [`Play::key`]. It may also merge positions that only this strategy plays alike.
    fn key(&mut self) -> String {
        self.game().key()
    }

    /// In a cheat sheet, the word that the game must end on, once no other is possible.
    fn final_word(&mut self) -> Option<String> {
        None
    }

    /// Begins another cheat sheet, whose replies need not favour the words of the earlier ones.
    fn begin_next_sheet(&mut self) {}
}

/// The ability to write every strategy as a cheat sheet: the words that the game can end on.
pub(crate) trait CheatSheets {
    /// A guide whose replies keep the sheet short. Either player may be to move.
    fn sheet_guide(&mut self) -> Box<dyn Guide + '_>;

    /// Whether a cheat sheet is to avoid this word.
    fn is_unfamiliar(&self, word: &str) -> bool;
}
