//! What every game does: it has a position, and moves that can be played and taken back.

use crate::answer::{BoardView, Convention, Outcome, Player, Result, Rows};
use crate::question::Meter;

/// One round of a game in progress, without any verdict. Moves cross this trait as text.
pub(crate) trait Play: Send {
    /// The current position, as a person would name it.
    fn position(&self) -> String;

    /// A text that is equal only for positions that are the same game, so that a walk over the
    /// game meets each once.
    fn key(&mut self) -> String {
        self.position()
    }

    /// The legal moves, not judged.
    fn list_moves(&mut self, meter: &Meter) -> Result<Rows>;

    /// False where `list_moves` gives only some of very many.
    fn lists_all_moves(&self) -> bool {
        true
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        Ok(!self.list_moves(meter)?.is_empty())
    }

    /// Plays a move and returns its proper spelling. A refused move changes nothing.
    fn play(&mut self, text: &str) -> Result<String>;

    /// Takes back the last move, which exists.
    fn undo(&mut self);

    /// The outcome for the player to move, where `has_moves` has just found none.
    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        convention.if_stuck()
    }

    /// The player about to move, in a game where the players need not alternate.
    fn mover(&self) -> Option<Player> {
        None
    }

    /// In a game with sides, the name of a player's.
    fn side(&self, _player: Player) -> Option<&str> {
        None
    }

    /// In a scored game, the mover's points so far less the opponent's.
    fn lead(&self) -> Option<i64> {
        None
    }

    /// Whether a user's rules have given names to moves.
    fn has_named_moves(&self) -> bool {
        false
    }

    /// The position as lines of text, if the rules can show it.
    fn board(&mut self, _meter: &Meter) -> Result<Option<String>> {
        Ok(None)
    }

    /// The position as something to draw, on a built-in board.
    fn board_view(&self) -> Option<BoardView> {
        None
    }

    /// In a heap game that has a start, the heaps of the current position.
    fn heaps(&self) -> Option<&[u64]> {
        None
    }
}
