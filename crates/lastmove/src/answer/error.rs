//! Why a request could not be answered.

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request could not be answered.
///
/// A search that runs out of budget is not an error: it yields [`Outcome::Unknown`](crate::Outcome).
/// Messages quote the user's text as it is, so escape them before showing them.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input breaks its format or a size limit.
    #[error("{name}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    #[non_exhaustive]
    Input {
        /// The name that the input was given.
        name: String,
        /// The line, counted from 1, unless the whole input is at fault.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A start is not a position of the game.
    #[error(
        "cannot start from {}: {cause}{}",
        quote(text),
        hint("Nearest", nearest)
    )]
    #[non_exhaustive]
    Start {
        /// The start as it was written.
        text: String,
        /// What is wrong.
        cause: String,
        /// Valid starts that are spelled most alike.
        nearest: Vec<String>,
    },
    /// A move is not legal.
    #[error(
        "cannot play {}: {cause}{}",
        quote(text),
        hint("Nearest legal moves", nearest)
    )]
    #[non_exhaustive]
    Move {
        /// The move as it was written.
        text: String,
        /// The rule that it breaks.
        cause: String,
        /// Legal moves that are spelled most alike.
        nearest: Vec<String>,
    },
    /// The rules asked for make no sense, alone or together.
    #[error("{0}")]
    Rules(String),
    /// The game is larger than a stated limit allows.
    #[error("{0}")]
    Limit(String),
    /// A script used up the budget where no answer could even be begun.
    #[error("{0}")]
    Budget(String),
    /// A proof is damaged, or does not establish its claim for this game.
    #[error("the proof does not hold: {}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Proof {
        /// The first line that fails, counted from 1, unless it is the proof as a whole.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A saved search is damaged, of a newer release, or about another game.
    #[error("{0}")]
    Saved(String),
    /// A writer has failed.
    #[error("{0}")]
    Output(String),
}

impl Error {
    pub(crate) fn start(text: &str, cause: impl Into<String>, nearest: Vec<String>) -> Self {
        Self::Start {
            text: text.to_owned(),
            cause: cause.into(),
            nearest,
        }
    }

    /// An illegal move. [`Solver::play`](crate::Solver::play) adds the nearest legal ones.
    pub(crate) fn illegal(text: &str, cause: impl Into<String>) -> Self {
        Self::Move {
            text: text.to_owned(),
            cause: cause.into(),
            nearest: Vec::new(),
        }
    }
}

/// The user's text in quotes, cut short if it would swamp a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// "1 word", "2 words".
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn hint(title: &str, nearest: &[String]) -> String {
    if nearest.is_empty() {
        return String::new();
    }
    let quoted: Vec<_> = nearest.iter().map(|text| quote(text)).collect();
    format!(". {title}: {}", quoted.join(", "))
}
