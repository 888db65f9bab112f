//! Why a request could not be answered.

use lastmove::Message;
use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum Error {
    Game(#[from] lastmove::Error),
    /// The request's options are at fault.
    Usage(Message),
    /// A file is refused as a whole.
    File {
        name: String,
        cause: Message,
        fault: FileFault,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileFault {
    Missing,
    /// It cannot be read, or must not or cannot be written.
    Unusable,
    /// It is no saved search of this game.
    NotSaved,
    /// It is a proof that does not hold.
    Refuted {
        line: Option<usize>,
    },
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::usage(error.to_string())
    }
}

impl Error {
    /// Each door spells the options in it.
    pub fn message(&self) -> Message {
        match self {
            Self::Game(error) => error.message(),
            Self::Usage(message) => message.clone(),
            Self::File { name, cause, .. } => cause.clone().at(name),
        }
    }

    pub fn usage(message: impl Into<Message>) -> Self {
        Self::Usage(message.into())
    }

    pub fn file(name: impl Display, cause: impl Into<Message>, fault: FileFault) -> Self {
        Self::File {
            name: name.to_string(),
            cause: cause.into(),
            fault,
        }
    }
}
