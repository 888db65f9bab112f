//! How a run ends, and what it says on standard error.

use lastmove::{Message, message};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use lastmove_app::error::{Error, FileFault};
use lastmove_app::view::escape;

pub const EXIT_CODES: &str = "0 answered; 1 a proof does not hold; 2 bad usage or input; 3 \
                              something is still unknown; 130 interrupted; 143 terminated, once \
                              the search is saved.";

/// The exit codes, which scripts depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    Refuted = 1,
    BadInput = 2,
    Unknown = 3,
    Interrupted = 130,
    Terminated = 143,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Request(#[from] Error),
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<lastmove::Error> for Failure {
    fn from(error: lastmove::Error) -> Self {
        Self::Request(error.into())
    }
}

impl Failure {
    pub fn usage(message: impl Into<Message>) -> Self {
        Self::Request(Error::usage(message))
    }

    fn message(&self) -> Message {
        match self {
            Self::Request(error) => error.message(),
            Self::Output(_) => self.to_string().into(),
        }
    }

    /// Tells if the saving after this failure has failed too, for another cause.
    pub fn after_saving(self, saved: Result<()>) -> Self {
        if let Err(other) = saved
            && other.to_string() != self.to_string()
        {
            notice(message!("the search is not saved: ", other.message()));
        }
        self
    }

    pub fn report(self) -> Status {
        let status = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Request(Error::Game(lastmove::Error::Budget(_))) => Status::Unknown,
            Self::Request(Error::File {
                fault: FileFault::Refuted { .. },
                ..
            }) => Status::Refuted,
            _ => Status::BadInput,
        };
        tell("error", AnsiColor::Red.on_default().bold(), &self.message());
        status
    }
}

pub fn notice(message: impl Into<Message>) {
    tell("note", Style::new().bold(), &message.into());
}

/// A message with each option as its flag.
pub fn with_flags(message: &Message) -> String {
    message.spell(|option| {
        let flag = format!("--{}", option.name.replace('_', "-"));
        match &option.value {
            Some(value) if value.contains(' ') => format!("{flag} \"{value}\""),
            Some(value) => format!("{flag} {value}"),
            None => flag,
        }
    })
}

fn tell(kind: &str, style: Style, message: &Message) {
    let message = escape::message(&with_flags(message));
    let text = format!("{style}{kind}:{style:#} {message}\n");
    // There is nowhere left to report that standard error is closed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
