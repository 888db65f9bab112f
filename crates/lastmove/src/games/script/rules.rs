//! A script's rules.

use std::sync::Arc;

use hashbrown::HashMap;

use super::definition::{Definition, Question};
use super::packed::Packed;
use super::reader::{self, Fault, Moves, Reader};
use super::sandbox::{Sandbox, Source};
use super::stack::{self, Stack};
use crate::answer::Coordinates;
use crate::budget::Stopped;
use crate::error::{Error, Result, quote};
use crate::facts::Fingerprinter;
use crate::meter::Meter;
use crate::rules::{Allowance, Finish, MoveList, Rules, Seat, Terms};

/// Lua's share of the memory is worked out afresh after so many calls.
const CALLS_BETWEEN_SHARES: u32 = 64;

/// The answers of `parts` and `canonical` may take one part in so many of a thread's memory.
const ANSWERS_SHARE: usize = 16;

/// What a kept answer costs besides its positions, in a table that may be doubling.
const BYTES_PER_ANSWER: usize = 4 * size_of::<(Packed, Box<[Packed]>)>();

const SEPARATORS: &str =
    "commas make numbers an array, and tabs in --starts make them a sum; spaces do neither";

fn is_numbers_between_spaces(text: &str) -> bool {
    text.trim().contains(' ')
        && text
            .split_whitespace()
            .all(|word| word.parse::<i64>().is_ok())
}

pub(super) struct ScriptRules {
    source: Arc<Source>,
    sandbox: Sandbox,
    definition: Definition,
    reader: Reader,
    calls: u32,
    /// As it was when the memory was last shared.
    lua_bytes: usize,
    /// For `parts` and for `canonical`. A position is met after many others, and a call is slow.
    answers: [HashMap<Packed, Box<[Packed]>>; 2],
    answer_bytes: usize,
    most_answer_bytes: usize,
}

impl ScriptRules {
    /// Runs the script's top level.
    pub fn load(source: Arc<Source>, meter: &Meter) -> Result<Self> {
        let (sandbox, returned) = Sandbox::load(&source, meter)?;
        let definition = Definition::read(&returned, &sandbox.lua.globals());
        let mut definition = definition.map_err(|cause| source.text.error(cause))?;
        let line = definition
            .function(Question::Moves)
            .and_then(stack::line_of);
        definition.terms.source = Some((source.text.name.clone(), line));
        let mut rules = Self {
            source,
            sandbox,
            definition,
            reader: Reader::default(),
            calls: 0,
            lua_bytes: 0,
            answers: Default::default(),
            answer_bytes: 0,
            most_answer_bytes: 0,
        };
        rules.watch(Allowance(meter.clone()));
        Ok(rules)
    }

    /// Gives the rules an identity: the fingerprint of the script, however its lines end, and of all that it is given.
    pub fn identify(&mut self) {
        let mut fingerprinter = Fingerprinter::default();
        fingerprinter.text(&self.source.text.body.replace("\r\n", "\n"));
        self.source.arguments.add_to(&mut fingerprinter);
        let digits = fingerprinter.finish().map(|byte| format!("{byte:02x}"));
        self.definition.terms.identity = Some(digits.concat());
    }

    pub fn doubts(&self) -> &[String] {
        &self.definition.doubts
    }

    /// The script's own start, if it has one.
    pub fn start(&mut self) -> Result<Option<Packed>> {
        let start = &self.definition.start;
        if start.is_nil() {
            return Ok(None);
        }
        let read = stack::with(&self.sandbox.lua, start, |stack| {
            self.reader.position(stack)
        });
        let read = read.map_err(|error| self.sandbox.explain(error, ""))?;
        read.map(Some)
            .map_err(|fault| self.source.text.error(format!("{fault}, in the start")))
    }

    fn share_memory(&mut self) {
        self.reader.room = self.sandbox.share_memory();
        self.lua_bytes = self.sandbox.bytes();
    }

    /// Calls a function, unless the script lacks it. A seat is passed only in a game with sides.
    #[inline]
    fn call<T>(
        &mut self,
        question: Question,
        position: &Packed,
        seat: Option<Seat>,
        read: impl FnOnce(&mut Reader, &mut Stack) -> Result<T, Fault>,
    ) -> Result<Option<T>> {
        let Some(function) = self.definition.function(question) else {
            return Ok(None);
        };
        let player = seat
            .filter(|_| self.definition.terms.has_sides())
            .map(|seat| seat as i64 + 1);
        self.reader.begin();
        let answer = stack::with(&self.sandbox.lua, function, |stack| {
            reader::push(stack, &mut position.bytes());
            if let Some(player) = player {
                stack.push_integer(player);
            }
            stack.call(1 + i32::from(player.is_some()));
            read(&mut self.reader, stack)
        });
        let context = || {
            let player = player
                .map(|player| format!(", {player}"))
                .unwrap_or_default();
            let quoted = quote(&self.name(position));
            let shown = &quoted[1..quoted.len() - 1];
            let hint = if is_numbers_between_spaces(shown.trim_matches('"')) {
                format!("; {SEPARATORS}")
            } else {
                String::new()
            };
            format!(", in {}({shown}{player}){hint}", question.name())
        };
        let answer = match answer {
            Ok(Ok(answer)) => answer,
            Ok(Err(Fault::NoRoom)) => return Err(self.sandbox.give_up(Stopped::Memory)),
            Ok(Err(fault)) => {
                return Err(Error::Input {
                    name: self.source.text.name.clone(),
                    line: stack::line_of(function),
                    cause: format!("{fault}{}", context()),
                });
            }
            Err(error) => return Err(self.sandbox.explain(error, &context())),
        };
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(CALLS_BETWEEN_SHARES) {
            self.share_memory();
        }
        Ok(Some(answer))
    }

    /// Keeps an answer, after dropping all if they have filled their share.
    fn keep(&mut self, question: Question, position: Packed, answer: &[Packed]) {
        if self.answer_bytes > self.most_answer_bytes {
            self.answers = Default::default();
            self.answer_bytes = 0;
        }
        let owned: usize = answer.iter().map(Packed::heap_bytes).sum();
        self.answer_bytes += BYTES_PER_ANSWER + position.heap_bytes() + size_of_val(answer) + owned;
        self.answers(question).insert(position, answer.into());
    }

    fn answers(&mut self, question: Question) -> &mut HashMap<Packed, Box<[Packed]>> {
        &mut self.answers[usize::from(question == Question::Canonical)]
    }
}

impl Rules for ScriptRules {
    type Position = Packed;

    fn terms(&self) -> Terms {
        self.definition.terms.clone()
    }

    fn moves(&mut self, position: &Packed, seat: Seat, moves: &mut MoveList<Packed>) -> Result<()> {
        let kind = match &self.definition.terms {
            terms if terms.is_classic => Moves::Positions,
            terms if terms.is_scored => Moves::ScoredTables,
            _ => Moves::Tables,
        };
        self.call(Question::Moves, position, Some(seat), |reader, stack| {
            reader.moves(stack, kind, moves)
        })?;
        Ok(())
    }

    fn result(&mut self, position: &Packed, seat: Seat) -> Result<Option<Finish>> {
        let finish = self.call(Question::Result, position, Some(seat), |_, stack| {
            reader::finish(stack)
        })?;
        Ok(finish.flatten())
    }

    fn parts(&mut self, position: Packed, parts: &mut Vec<Packed>) -> Result<()> {
        if let Some(known) = self.answers(Question::Parts).get(&position) {
            parts.extend_from_slice(known);
            return Ok(());
        }
        let first = parts.len();
        self.call(Question::Parts, &position, None, |reader, stack| {
            reader.positions(stack, parts)
        })?;
        self.keep(Question::Parts, position, &parts[first..]);
        Ok(())
    }

    #[inline]
    fn canonical(&mut self, position: &Packed) -> Result<Option<Packed>> {
        if self.definition.function(Question::Canonical).is_none() {
            return Ok(None);
        }
        if let Some(known) = self.answers(Question::Canonical).get(position) {
            return Ok(known.first().cloned());
        }
        let image = self.call(Question::Canonical, position, None, Reader::position)?;
        let image = image.filter(|image| image != position);
        self.keep(Question::Canonical, position.clone(), image.as_slice());
        Ok(image)
    }

    #[inline]
    fn effort(&mut self, position: &Packed, seat: Seat) -> Result<Option<f64>> {
        self.call(Question::Effort, position, Some(seat), |_, stack| {
            reader::number(stack)
        })
    }

    fn fork(&self) -> Option<Self> {
        Self::load(Arc::clone(&self.source), &self.sandbox.meter()).ok()
    }

    fn parse(&self, text: &str) -> Result<Packed> {
        let refuse = |cause: String| Error::start(text, cause, Vec::new());
        let Definition { start, terms, .. } = &self.definition;
        // A board such as 0110 or 1101 is as much a string as the script's own start.
        if start.is_string() && !terms.is_classic && !text.starts_with(['"', '[']) {
            return Ok(Packed::of_string(text));
        }
        if !start.is_string() && !start.is_nil() && is_numbers_between_spaces(text) {
            return Err(refuse(SEPARATORS.into()));
        }
        Packed::parse(text).map_err(refuse)
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        Coordinates::of_name(name)
    }

    fn show(&mut self, position: &Packed) -> Result<Option<String>> {
        self.call(Question::Show, position, None, |_, stack| {
            reader::text(stack)
        })
    }

    #[inline]
    fn heap_bytes(&self, position: &Packed) -> usize {
        position.heap_bytes()
    }

    #[inline]
    fn own_bytes(&self) -> usize {
        self.lua_bytes + self.answer_bytes
    }

    fn watch(&mut self, Allowance(meter): Allowance) {
        self.most_answer_bytes = meter.memory() / ANSWERS_SHARE / meter.threads().max(1);
        self.sandbox.watch(meter);
        self.share_memory();
    }
}
