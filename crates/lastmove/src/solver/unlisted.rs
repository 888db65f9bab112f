//! Moves that a game's input lacks. Each belongs to the game in which it was played.

use crate::answer::Result;
use crate::arena::Arena;

/// Makes the game afresh, with these words added to its list.
type Remake = dyn Fn(&[&str]) -> Result<Box<dyn Arena>> + Send;

pub(crate) struct Unlisted {
    remake: Box<Remake>,
    /// Each word that has been added, with the number of moves before it.
    pub words: Vec<(usize, String)>,
}

impl Unlisted {
    pub fn new(remake: impl Fn(&[&str]) -> Result<Box<dyn Arena>> + Send + 'static) -> Self {
        Self {
            remake: Box::new(remake),
            words: Vec::new(),
        }
    }

    /// The game at its start, with the words so far and perhaps one more.
    pub fn game_with(&self, another: Option<&str>) -> Result<Box<dyn Arena>> {
        let words = self.words.iter().map(|(_, word)| word.as_str());
        (self.remake)(&Vec::from_iter(words.chain(another)))
    }
}
