//! A script's rules. Positions are numbered, and the script is asked about each only once.

use std::ops::Range;

use super::sandbox::{Question, Sandbox};
use super::values;
use crate::answer::Coordinates;
use crate::budget::Stopped;
use crate::collections::numbering::Interner;
use crate::games::custom::rules::Named;
use crate::meter::Meter;
use crate::solve::source::{Source, Stop};

/// What a position costs here besides its text, in arrays and tables that double.
const BYTES_PER_POSITION: usize = 128;

const BYTES_BETWEEN_POLLS: usize = 1 << 20;

pub(super) struct ScriptRules {
    sandbox: Sandbox,
    positions: Interner,
    /// For each position and question, where the answer stands in `lists`, once it is known.
    answers: Vec<[Option<Range<usize>>; 2]>,
    lists: Vec<u32>,
    position_bytes: usize,
    /// As it was after the last call.
    lua_bytes: usize,
}

impl ScriptRules {
    pub fn new(sandbox: Sandbox) -> Self {
        Self {
            lua_bytes: sandbox.bytes(),
            sandbox,
            positions: Interner::default(),
            answers: Vec::new(),
            lists: Vec::new(),
            position_bytes: 0,
        }
    }

    pub fn number(&mut self, position: &str) -> u32 {
        let number = self.positions.intern(position);
        if number as usize == self.answers.len() {
            self.answers.push([None, None]);
            self.position_bytes += 2 * position.len() + BYTES_PER_POSITION;
        }
        number
    }

    fn text(&self, position: u32) -> &str {
        self.positions.items.get(position as usize)
    }

    fn ask(&mut self, question: Question, position: u32, out: &mut Vec<u32>) -> Result<(), Stop> {
        let answer = match &self.answers[position as usize][question as usize] {
            Some(known) => known.clone(),
            None => self.call(question, position)?,
        };
        out.extend_from_slice(&self.lists[answer]);
        Ok(())
    }

    fn call(&mut self, question: Question, position: u32) -> Result<Range<usize>, Stop> {
        let lines = self.sandbox.call(question, self.text(position))?;
        self.lua_bytes = self.sandbox.bytes();
        if !self.positions.items.has_room(lines.len()) {
            return Err(self.sandbox.give_up(Stopped::Limit));
        }
        let first = self.lists.len();
        let mut bytes_checked = self.position_bytes;
        for next in lines.split_terminator('\n') {
            let number = self.number(next);
            self.lists.push(number);
            // One call may return millions of positions.
            if self.position_bytes - bytes_checked > BYTES_BETWEEN_POLLS {
                self.sandbox
                    .check_growth(self.position_bytes - bytes_checked)?;
                bytes_checked = self.position_bytes;
            }
        }
        let answer = first..self.lists.len();
        self.answers[position as usize][question as usize] = Some(answer.clone());
        Ok(answer)
    }
}

impl Source for ScriptRules {
    type Position = u32;

    fn moves(&mut self, &position: &u32, next: &mut Vec<u32>) -> Result<(), Stop> {
        self.ask(Question::Moves, position, next)
    }

    fn parts(&mut self, position: u32, parts: &mut Vec<u32>) -> Result<(), Stop> {
        if self.sandbox.defines(Question::Parts) {
            return self.ask(Question::Parts, position, parts);
        }
        parts.push(position);
        Ok(())
    }

    fn effort(&self, &position: &u32) -> u64 {
        self.text(position).len() as u64
    }

    fn own_bytes(&self) -> usize {
        self.position_bytes + self.lua_bytes + size_of_val(&self.lists[..])
    }
}

impl Named for ScriptRules {
    fn name(&self, &position: &u32) -> String {
        self.text(position).to_owned()
    }

    fn respell(&self, typed: &str) -> String {
        values::respell(typed).unwrap_or_default()
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        values::coordinates(name)
    }

    fn watch(&mut self, meter: &Meter) {
        self.sandbox.watch(meter);
    }

    fn allow_a_short_call(&mut self) {
        self.sandbox.allow_a_short_call();
    }
}
