//! The formats of word lists.

/// A way to write a word list down.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordFormat {
    /// One entry a line.
    Lines,
    /// A table between commas, semicolons or tabs.
    Csv,
    /// An array of strings or of objects, or an object whose keys are the words.
    Json,
    /// The stems of a Hunspell `.dic` file.
    Hunspell,
}
