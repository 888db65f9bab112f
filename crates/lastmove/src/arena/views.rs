//! The abilities to show more of a game than its moves and its starts.

use super::question::Question;
use crate::answer::{Convention, Critical, Map, Result, Rows, Table, Words};

/// The ability to draw a game as a graph.
pub(crate) trait Maps {
    /// The `most` places nearest to the position, each judged, with a legal move marked.
    fn map(&mut self, marked: Option<&str>, most: usize, question: Question) -> Result<Map>;
}

/// The ability to judge what remains, in a game whose moves use things up.
pub(crate) trait Remainder {
    /// Judges every start without what play has used up.
    fn judge_remaining(&mut self, question: Question) -> Result<Table>;
}

/// The ability to list a game's words by their keys.
pub(crate) trait WordLists {
    /// Whether a text names one of the words, legal now or not.
    fn has_word(&self, text: &str) -> bool;

    /// Some of the unused words, without any search.
    fn words(&self, which: &Words, convention: Convention) -> Result<Rows>;

    /// The unused words whose use would change which keys need no search.
    fn critical_words(&self, question: Question) -> Result<Critical>;
}
