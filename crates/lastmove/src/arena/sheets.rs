//! The ability to write every strategy as a cheat sheet: the words that the game can end on.

use super::strategy::Guide;
use crate::answer::Convention;

pub(crate) trait CheatSheets {
    /// A guide whose replies keep the sheet short. Either player may be to move.
    fn sheet_guide(&mut self, convention: Convention) -> Box<dyn Guide + '_>;

    /// Whether a cheat sheet is to avoid this word.
    fn is_unfamiliar(&self, word: &str) -> bool;
}
