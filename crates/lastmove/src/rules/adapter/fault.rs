//! Why a call of a user's function has failed.

use std::fmt;

use crate::answer::{Error, Message};

/// It is boxed, so that a call that succeeds returns little.
#[derive(Debug)]
pub struct Fault(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    Misfit(Message),
    Raised { line: Option<usize>, cause: Message },
    NoRoom,
    Other(Error),
}

impl Fault {
    /// What the function has returned is wrong.
    #[cold]
    pub fn misfit(cause: impl Into<Message>) -> Self {
        Self(Box::new(Cause::Misfit(cause.into())))
    }

    /// The function has raised an error.
    #[cold]
    pub fn raised(line: Option<usize>, cause: String) -> Self {
        let cause = cause.into();
        Self(Box::new(Cause::Raised { line, cause }))
    }

    /// The budget has ended the call.
    #[cold]
    pub fn stopped() -> Self {
        out_of_budget().into()
    }

    #[cold]
    pub(super) fn too_long() -> Self {
        Self::misfit("the positions take more than the limit of 64 MiB")
    }

    #[cold]
    pub(super) fn no_room() -> Self {
        Self(Box::new(Cause::NoRoom))
    }

    /// The error, where no call is to blame. `name` is that of the script.
    pub fn into_error(self, name: &str, context: &str) -> Error {
        let (line, cause) = match *self.0 {
            Cause::Misfit(cause) => (None, cause),
            Cause::Raised { line, cause } => (line, cause),
            Cause::NoRoom => return out_of_budget(),
            Cause::Other(error) => return error,
        };
        Error::input(name, line, cause.then(context))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Misfit(cause) | Cause::Raised { cause, .. } => formatter.write_str(cause),
            Cause::NoRoom => out_of_budget().fmt(formatter),
            Cause::Other(error) => error.fmt(formatter),
        }
    }
}

/// An error that reaches the caller as it is.
impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Other(error)))
    }
}

pub(crate) fn out_of_budget() -> Error {
    Error::Budget(
        "the time or the memory ran out before the rules had even listed the moves".into(),
    )
}
