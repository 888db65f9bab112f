//! Where the user's lines come from: a terminal with line editing, or a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use lastmove_app::view::escape::terminal;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::failure::{Failure, Result};
use crate::interrupt::Interrupt;

const PROMPT: &str = "> ";
const LONGEST_LINE: u64 = 1 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub enum Typed {
    Line(String),
    End,
    Interrupt,
}

/// Waits for lines on a thread of its own, so that a signal need not wait for one.
pub struct Prompt<'a> {
    choices: Sender<Vec<String>>,
    lines: Receiver<Result<Typed>>,
    interrupt: &'a Interrupt,
}

impl<'a> Prompt<'a> {
    pub fn open(interrupt: &'a Interrupt) -> Self {
        let (choices, requests) = mpsc::channel();
        let (replies, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut source = Source::open();
            requests
                .iter()
                .try_for_each(|choices| replies.send(source.read(choices)).ok())
        });
        Self {
            choices,
            lines,
            interrupt,
        }
    }

    /// Reads a line. Tab completes it to one of `choices`.
    pub fn read(&mut self, choices: impl Iterator<Item = String>) -> Result<Typed> {
        self.choices.send(choices.collect()).map_err(unreadable)?;
        while self.interrupt.received().is_none() {
            match self.lines.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return line.map_err(unreadable)?,
            }
        }
        Ok(Typed::Interrupt)
    }
}

enum Source {
    Terminal(Box<Editor<Choices, DefaultHistory>>),
    Pipe,
}

impl Source {
    fn open() -> Self {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        if io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && let Ok(editor) = Editor::with_config(config)
        {
            return Self::Terminal(Box::new(editor));
        }
        Self::Pipe
    }

    fn read(&mut self, choices: Vec<String>) -> Result<Typed> {
        let Self::Terminal(editor) = self else {
            return read_from_pipe();
        };
        let choices = choices.iter().map(|choice| terminal(choice).into_owned());
        editor.set_helper(Some(Choices(choices.collect())));
        match editor.readline(PROMPT) {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(error) => Err(unreadable(error)),
        }
    }
}

/// Echoes the line, so that the output reads as a terminal's would.
fn read_from_pipe() -> Result<Typed> {
    let mut bytes = Vec::new();
    let mut pipe = io::stdin().lock().take(LONGEST_LINE);
    match pipe.read_until(b'\n', &mut bytes).map_err(unreadable)? as u64 {
        0 => return Ok(Typed::End),
        LONGEST_LINE => return Err(unreadable("a line is longer than the limit of 1 MiB")),
        _ => {}
    }
    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_start_matches('\u{feff}').trim();
    writeln!(io::stdout(), "{PROMPT}{}", terminal(line))?;
    Ok(Typed::Line(line.to_owned()))
}

fn unreadable(cause: impl Display) -> Failure {
    Failure::usage(format!("standard input: {cause}"))
}

pub struct Choices(Vec<String>);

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
