//! What every language must say about a word.

use super::writing_system::WritingSystem;

/// One language's rule, with its house rules applied.
pub(crate) trait LanguageRule: Send + Sync {
    /// Appends the units that keys are made of, such as letters, each followed by a space.
    fn split(&self, text: &str, units: &mut String);

    /// Whether a unit at a word's end passes its turn to the one before.
    fn is_skipped(&self, _unit: &str) -> bool {
        false
    }

    /// The script that `split` expects, or `None` if any will do.
    fn script(&self) -> Option<WritingSystem>;

    /// Whether `split` makes anything of a character.
    fn reads(&self, c: char) -> bool {
        WritingSystem::of(c).is_some()
    }

    /// Why the units that `split` made of a word's `text` give no keys, as in "words that …".
    fn cannot_read(&self, _word: &str, _text: &str, _units: &[&str]) -> Option<&'static str> {
        None
    }

    /// Why a word has no keys if a letter or digit that `reads` refuses stands in their place. With
    /// `None`, that is passed over.
    fn needs_reading(&self) -> Option<&'static str> {
        None
    }

    /// Why a word with these units may not be played.
    fn ban(&self, _units: &[&str]) -> Option<&'static str> {
        None
    }

    /// The heads that may follow a tail, if that is not just the tail itself.
    fn followers(&self, _tail: &str) -> Option<Vec<String>> {
        None
    }

    /// A head that may follow a tail with which no word begins.
    fn fallback(&self, _tail: &str) -> Option<String> {
        None
    }

    /// Drops from a head what matters only in a tail.
    fn finish_head(&self, _head: &mut String) {}

    /// Whether keys come from the list's readings, where it has them.
    fn uses_readings(&self) -> bool {
        false
    }
}

/// Appends characters as units of their own.
pub(super) fn push_each(chars: impl Iterator<Item = char>, units: &mut String) {
    for c in chars {
        units.extend([c, ' ']);
    }
}
