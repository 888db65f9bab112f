//! The variants of Ghost.

/// Where a letter may be added, and how the game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Append a letter. Who cannot move loses.
    Prefix,
    /// Append a letter. Who completes a word loses.
    #[default]
    Ghost,
    /// Add a letter at either end. Who completes a word loses.
    Superghost,
    /// Reverse the fragment or not, then add a letter at either end. Who completes a word loses.
    Superduperghost,
    /// Insert a letter anywhere, so that the fragment stays a subsequence of a word. Who completes
    /// a word loses.
    Xghost,
    /// Add a letter to an unordered pool, which is written sorted. Who makes it an anagram of a
    /// word loses.
    Spook,
}
