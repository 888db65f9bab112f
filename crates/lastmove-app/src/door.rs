//! What a front door does for a session: it finds inputs, and passes notices on.

use std::ffi::{OsStr, OsString};

use lastmove::{Input, Message};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::examples;

pub trait Door {
    /// The input of this name, or `None` to leave the name to the built-in examples.
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>>;

    /// The input whose name is this one's with another extension, if there is one.
    fn open_beside(&mut self, _name: &OsStr, _extension: &str) -> Result<Option<Input>> {
        Ok(None)
    }

    /// False for an input that is used up by reading it.
    fn can_read_again(&self, _source: &Source) -> bool {
        true
    }

    /// The name of the system's own word list, if it has one.
    fn dictionary(&self) -> Option<OsString> {
        None
    }

    /// Tells the user what was guessed or left out.
    fn notice(&mut self, sentence: Message);
}

/// A door without files, which keeps its notices.
#[derive(Debug, Default)]
pub struct Bare {
    pub notices: Vec<Message>,
}

impl Door for Bare {
    fn open(&mut self, _: &OsStr) -> Result<Option<Input>> {
        Ok(None)
    }

    fn notice(&mut self, sentence: Message) {
        self.notices.push(sentence);
    }
}

/// Where an input comes from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected an input's name, or an object with its name and its text"
)]
pub enum Source {
    /// A name that the door knows, or an example's.
    Named(#[serde(with = "as_text")] OsString),
    /// The text itself. Its name stands in messages, and helps to recognise the format.
    Text { name: String, text: String },
}

impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        Self::Named(name)
    }
}

impl Source {
    pub fn open(&self, door: &mut dyn Door) -> Result<Input> {
        let name = match self {
            Self::Text { name, text } => return Ok(Input::new(name, text.as_str())),
            Self::Named(name) => name,
        };
        if let Some(input) = door.open(name)? {
            return Ok(input);
        }
        let name = name.to_string_lossy();
        if !name.starts_with(examples::PREFIX) {
            return Err(Error::usage(format!("{name}: there is no such input")));
        }
        Ok(examples::find(&name)?.input())
    }
}

/// A command line's names need not be Unicode, but JSON's must.
mod as_text {
    use std::ffi::{OsStr, OsString};

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(name: &OsStr, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&name.to_string_lossy())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<OsString, D::Error> {
        String::deserialize(deserializer).map(OsString::from)
    }
}
