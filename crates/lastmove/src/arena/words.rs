//! The ability to list a game's words by their keys.

use crate::answer::{Convention, Critical, Result, Rows, Words};
use crate::question::Meter;

pub(crate) trait WordLists {
    /// Whether a text names one of the words, legal now or not.
    fn has_word(&self, text: &str) -> bool;

    /// Some of the unused words, without any search.
    fn words(&self, which: &Words, convention: Convention) -> Result<Rows>;

    /// The unused words whose use would change which keys need no search.
    fn critical_words(&self, convention: Convention, meter: &Meter) -> Result<Critical>;
}
