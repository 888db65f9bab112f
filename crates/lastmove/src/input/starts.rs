//! A file of starts, one a line.

use super::{Input, beside_comment};
use crate::answer::{Error, Message, Result};
use crate::collections::labels::{tidy, trim};
use crate::input::text::Text;

/// The starts that [`Solver::table_of`](crate::Solver::table_of) judges.
///
/// Each line that is not blank is a start as its game takes it. Tabs separate the starts of a sum,
/// and heaps may be separated by spaces too. A `#` begins a comment, unless the whole line is a start.
#[derive(Debug)]
pub struct Starts(Text);

const NO_STARTS: &str = "it has no starts; put one on each line";

impl Starts {
    /// Decodes the file. Its lines are checked by the game that they are given to.
    pub fn read(input: Input) -> Result<Self> {
        let text = Text::decode(input)?;
        if text.lines().next().is_none() {
            return Err(text.error(NO_STARTS));
        }
        Ok(Self(text))
    }

    /// What was guessed while the file was read, a sentence each.
    pub fn notices(&self) -> &[Message] {
        &self.0.notices
    }

    /// Reads each line that is not blank. An error gets the file and the line.
    pub(crate) fn read_lines<T>(&self, read: impl FnMut(&str) -> Result<T>) -> Result<Vec<T>> {
        self.read_each(|_| false, read)
    }

    /// A line that `is_start` is no comment, even if it is refused.
    fn read_each<T>(
        &self,
        is_start: impl Fn(&str) -> bool,
        mut read: impl FnMut(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut starts = Vec::new();
        for line in self.0.lines() {
            let mut start = read(&tidy(line));
            if start.is_err() && line.contains('#') && !is_start(line) {
                let Some(named) = beside_comment(line) else {
                    continue;
                };
                start = read(&tidy(named));
            }
            starts.push(start.map_err(|error| self.0.error_in(line, error.message()))?);
        }
        if starts.is_empty() {
            return Err(self.0.error(NO_STARTS));
        }
        Ok(starts)
    }

    /// For a game whose start may be several, between tabs. A diagram may begin with `#`.
    pub(crate) fn read_sums<T>(
        &self,
        are_diagrams: bool,
        mut read: impl FnMut(&str) -> Result<T>,
    ) -> Result<Vec<Vec<T>>> {
        let is_diagram = |line: &str| {
            let is_of_diagram = |letter| ".#XOxo|/\t".contains(letter);
            are_diagrams && line.contains(['.', '|']) && line.chars().all(is_of_diagram)
        };
        self.read_each(is_diagram, |line| {
            let fields = line.split('\t').map(trim).filter(|field| !field.is_empty());
            fields.map(&mut read).collect()
        })
    }

    /// For a game that has one start.
    pub(crate) fn read_singles<T>(
        &self,
        mut read: impl FnMut(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.read_lines(|line| {
            if line.contains('\t') {
                let cause = "tabs separate several starts, and this game has one";
                return Err(Error::start(line, cause, Vec::new()));
            }
            read(line)
        })
    }
}
