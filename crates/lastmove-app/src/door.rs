//! What a front door does for a session: it finds inputs, takes outputs, and passes notices on.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Write};

use lastmove::{Input, Message};

use crate::error::{Error, Result};
use crate::examples;

pub type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<bool>;

pub trait Door {
    /// The input of this name, or `None` to leave the name to the built-in examples.
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>>;

    /// The input whose name is this one's with another extension, if there is one.
    fn open_beside(&mut self, _name: &OsStr, _extension: &str) -> Result<Option<Input>> {
        Ok(None)
    }

    /// An input that may be too large to hold, with the name that messages call it by.
    fn stream(&mut self, name: &OsStr) -> Result<(String, Box<dyn Read + '_>)>;

    /// Has `fill` write an output, which is kept only if `fill` returns true.
    fn write(&mut self, name: &OsStr, fill: Fill) -> Result<()>;

    /// The name of the system's own word list, if it has one.
    fn dictionary(&self) -> Option<OsString> {
        None
    }

    /// Tells the user what was guessed or left out.
    fn notice(&mut self, sentence: Message);
}

impl dyn Door + '_ {
    /// The input of this name, or the built-in example.
    pub fn input(&mut self, name: &OsStr) -> Result<Input> {
        if let Some(input) = self.open(name)? {
            return Ok(input);
        }
        let name = name.to_string_lossy();
        if !name.starts_with(examples::PREFIX) {
            return Err(missing(&name));
        }
        Ok(examples::find(&name)?.input())
    }
}

fn missing(name: &str) -> Error {
    Error::usage(format!("{name}: there is no such input"))
}

/// A door without an operating system, whose files are in memory.
#[derive(Debug, Default)]
pub struct InMemory {
    /// By the names that options call them. Each is given out once.
    pub inputs: HashMap<OsString, Input>,
    /// What was last written.
    pub output: Option<Vec<u8>>,
    pub notices: Vec<Message>,
}

impl Door for InMemory {
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>> {
        Ok(self.inputs.remove(name))
    }

    fn stream(&mut self, name: &OsStr) -> Result<(String, Box<dyn Read + '_>)> {
        let shown = name.to_string_lossy().into_owned();
        let input = self.inputs.get(name).ok_or_else(|| missing(&shown))?;
        Ok((shown, Box::new(input.bytes())))
    }

    fn write(&mut self, _: &OsStr, fill: Fill) -> Result<()> {
        let mut bytes = Vec::new();
        self.output = fill(&mut bytes)?.then_some(bytes);
        Ok(())
    }

    fn notice(&mut self, sentence: Message) {
        self.notices.push(sentence);
    }
}
