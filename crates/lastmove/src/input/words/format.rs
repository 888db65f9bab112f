//! The formats of word lists.

/// A way to write a word list down.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WordFormat {
    /// One entry a line.
    Lines,
    /// A table between commas, semicolons or tabs.
    #[serde(alias = "tsv")]
    Csv,
    /// An array of strings or of objects, or an object whose keys are the words.
    Json,
    /// The stems of a Hunspell `.dic` file.
    #[serde(alias = "dic")]
    Hunspell,
}
