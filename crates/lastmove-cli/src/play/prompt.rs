//! Where the user's lines come from: a terminal with line editing, or a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::failure::{Failure, Result};
use crate::view::escape::terminal;

const PROMPT: &str = "> ";
const LONGEST_LINE: u64 = 1 << 20;

pub enum Typed {
    Line(String),
    End,
    Interrupt,
}

/// Without an editor, lines come from a pipe.
pub struct Prompt(Option<Editor<Choices, DefaultHistory>>);

impl Prompt {
    pub fn open() -> Self {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self(
            is_terminal
                .then(|| Editor::with_config(config).ok())
                .flatten(),
        )
    }

    /// Reads a line. Tab completes it to one of `choices`.
    pub fn read(&mut self, choices: impl Iterator<Item = String>) -> Result<Typed> {
        let failed =
            |cause: &dyn std::fmt::Display| Failure::Usage(format!("standard input: {cause}"));
        if let Some(editor) = &mut self.0 {
            editor.set_helper(Some(Choices(
                choices
                    .map(|choice| terminal(&choice).into_owned())
                    .collect(),
            )));
            return match editor.readline(PROMPT) {
                Ok(line) => Ok(Typed::Line(line)),
                Err(ReadlineError::Eof) => Ok(Typed::End),
                Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
                Err(error) => Err(failed(&error)),
            };
        }
        let mut bytes = Vec::new();
        match io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)
        {
            Ok(0) => return Ok(Typed::End),
            Ok(length) if length as u64 == LONGEST_LINE => {
                return Err(failed(&"a line is longer than the limit of 1 MiB"));
            }
            Ok(_) => {}
            Err(error) => return Err(failed(&error)),
        }
        let line = String::from_utf8_lossy(&bytes)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        writeln!(io::stdout(), "{PROMPT}{}", terminal(&line))?;
        Ok(Typed::Line(line))
    }
}

struct Choices(Vec<String>);

impl Completer for Choices {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..at].trim_start().to_lowercase();
        // Commands are offered only once their slash is typed.
        let fits = |choice: &&String| {
            choice.to_lowercase().starts_with(&typed)
                && choice.starts_with('/') == typed.starts_with('/')
        };
        Ok((0, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Choices {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Choices {}
impl rustyline::validate::Validator for Choices {}
impl rustyline::Helper for Choices {}
