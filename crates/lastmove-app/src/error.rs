//! Why a request could not be answered.

pub type Result<T> = std::result::Result<T, Error>;

/// Messages quote the user's text as it is, and name options as [`spelling`](crate::spelling) says.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Game(#[from] lastmove::Error),
    /// The request itself is at fault: its options, or a file that it names.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }
}
