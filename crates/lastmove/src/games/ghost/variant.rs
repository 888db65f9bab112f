//! The variants of Ghost.

/// Where a letter may be added, and how the game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Variant {
    /// Append a letter. Who cannot move loses.
    Prefix,
    /// Append a letter. Who completes a word loses.
    #[default]
    Ghost,
    /// Add a letter at either end. Who completes a word loses, here and below.
    Superghost,
    /// As superghost, and the fragment may be reversed first.
    Superduperghost,
    /// Insert a letter anywhere. The fragment stays a subsequence of a word.
    Xghost,
    /// Add a letter to an unordered pool, which is written sorted. A pool that spells a word completes it.
    Spook,
}
