//! Lists of a chain's words.

use serde::{Deserialize, Serialize};

use super::outcome::Stopped;

/// Which words of a chain to list.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Words {
    /// Those that may follow this key.
    From(String),
    /// Those that this key's words may follow.
    To(String),
    /// Those that leave no reply.
    Killers,
}

/// The words of a chain whose use changes which keys need no search.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Critical {
    /// Those that change most keys come first. One stands for all with its head and its tail.
    pub words: Vec<CriticalWord>,
    /// The words that the reductions leave now.
    pub core_words: usize,
    /// Why the search stopped, if not all words were tried.
    pub stopped: Option<Stopped>,
}

/// A word, and what its use would change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CriticalWord {
    /// As the list spells it.
    pub word: String,
    /// The keys that would be decided otherwise without search, or newly, or no longer.
    pub keys: Vec<String>,
    /// The words that the reductions would leave.
    pub core_words: usize,
}
