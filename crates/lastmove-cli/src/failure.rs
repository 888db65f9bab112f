//! How a run ends.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::view::escape;

/// The exit codes, which scripts depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    BadInput = 2,
    Unknown = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug)]
pub enum Failure {
    Game(lastmove::Error),
    Usage(String),
    Output(io::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<lastmove::Error> for Failure {
    fn from(error: lastmove::Error) -> Self {
        Self::Game(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn report(self) -> Status {
        let message = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Output(error) => format!("cannot write the result: {error}"),
            Self::Game(error @ lastmove::Error::Budget(_)) => {
                tell("error", &error.to_string());
                return Status::Unknown;
            }
            Self::Game(error) => error.to_string(),
            Self::Usage(message) => message,
        };
        tell("error", &message);
        Status::BadInput
    }
}

pub fn notice(message: &str) {
    tell("note", message);
}

fn tell(kind: &str, message: &str) {
    // Only the library's own indented lines stay lines; a label cannot forge a message.
    let lines: Vec<_> = message.split("\n  ").map(escape::terminal).collect();
    let style = anstyle::Style::new()
        .bold()
        .fg_color((kind == "error").then_some(anstyle::AnsiColor::Red.into()));
    // There is nowhere left to report that standard error is closed.
    let _ = anstream::stderr()
        .write_all(format!("{style}{kind}:{style:#} {}\n", lines.join("\n  ")).as_bytes());
}
