//! Why a request could not be answered.

use std::fmt;

use super::message::Message;
use crate::message;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request could not be answered.
///
/// A search that runs out of budget is not an error: it yields [`Outcome::Unknown`](crate::Outcome).
/// Messages quote the user's text as it is, so escape them before showing them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An input breaks its format or a size limit.
    #[non_exhaustive]
    Input {
        /// The name that the input was given.
        name: String,
        /// The line, counted from 1, unless the whole input is at fault.
        line: Option<usize>,
        /// What is wrong.
        cause: Message,
    },
    /// A start is not a position of the game.
    #[non_exhaustive]
    Start {
        /// The start as it was written.
        text: String,
        /// What is wrong.
        cause: Message,
        /// Valid starts that are spelled most alike.
        nearest: Vec<String>,
    },
    /// A move is not legal.
    #[non_exhaustive]
    Move {
        /// The move as it was written.
        text: String,
        /// The rule that it breaks.
        cause: Message,
        /// Legal moves that are spelled most alike.
        nearest: Vec<String>,
    },
    /// The rules asked for make no sense, alone or together.
    Rules(Message),
    /// The game is larger than a stated limit allows.
    Limit(Message),
    /// A script used up the budget where no answer could even be begun.
    Budget(String),
    /// A proof is damaged, or does not establish its claim for this game.
    #[non_exhaustive]
    Proof {
        /// The first line that fails, counted from 1, unless it is the proof as a whole.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A saved search is damaged, of a newer release, or about another game.
    Saved(String),
    /// A writer has failed.
    Output(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The whole message, in which a program can spell the options in its own way.
    pub fn message(&self) -> Message {
        match self {
            Self::Input { name, line, cause } => match line {
                Some(line) => cause.clone().at(format!("{name}, line {line}")),
                None => cause.clone().at(name),
            },
            Self::Start {
                text,
                cause,
                nearest,
            } => {
                let (text, nearest) = (quote(text), hint("Nearest", nearest));
                message!("cannot start from {text}: ", cause, nearest)
            }
            Self::Move {
                text,
                cause,
                nearest,
            } => {
                let (text, nearest) = (quote(text), hint("Nearest legal moves", nearest));
                message!("cannot play {text}: ", cause, nearest)
            }
            Self::Proof { line, cause } => {
                let line = line.map_or(String::new(), |line| format!("line {line}: "));
                message!("the proof does not hold: {line}{cause}")
            }
            Self::Rules(cause) | Self::Limit(cause) => cause.clone(),
            Self::Budget(cause) | Self::Saved(cause) | Self::Output(cause) => cause.clone().into(),
        }
    }

    /// For work whose caller makes an unknown answer of it.
    pub(crate) fn out_of_budget() -> Self {
        Self::Budget("the budget ran out".into())
    }

    pub(crate) fn input(name: &str, line: Option<usize>, cause: impl Into<Message>) -> Self {
        let (name, cause) = (name.to_owned(), cause.into());
        Self::Input { name, line, cause }
    }

    pub(crate) fn start(text: &str, cause: impl Into<Message>, nearest: Vec<String>) -> Self {
        Self::Start {
            text: text.to_owned(),
            cause: cause.into(),
            nearest,
        }
    }

    /// An illegal move. [`Solver::play`](crate::Solver::play) adds the nearest legal ones.
    pub(crate) fn illegal(text: &str, cause: impl Into<Message>) -> Self {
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
