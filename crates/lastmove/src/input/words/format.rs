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
    /// A word on each line, after a number or a bullet, or before a count or a gloss.
    Glossary,
    /// Any number of words on a line, between commas or else between spaces.
    Separated,
    /// The lines of CC-CEDICT. Its columns are `traditional` and `simplified`, the default.
    Cedict,
}

impl WordFormat {
    pub(super) fn has_columns(&self) -> bool {
        matches!(self, Self::Csv | Self::Json | Self::Cedict)
    }
}
