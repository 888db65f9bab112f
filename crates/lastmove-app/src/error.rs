//! Why a request could not be answered.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

/// Messages quote the user's text as it is, and name options as [`spelling`](crate::spelling) says.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Game(#[from] lastmove::Error),
    /// The request's options are at fault.
    #[error("{0}")]
    Usage(String),
    /// A file is refused as a whole.
    #[error("{name}: {cause}")]
    File {
        name: String,
        cause: String,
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

impl Error {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn file(name: impl Display, cause: impl Display, fault: FileFault) -> Self {
        Self::File {
            name: name.to_string(),
            cause: cause.to_string(),
            fault,
        }
    }
}
