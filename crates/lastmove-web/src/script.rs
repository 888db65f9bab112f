//! A user's rules in JavaScript. A position crosses as its name, which is compact JSON.

use std::fmt;

use lastmove::rules::{Allowance, Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Coordinates, Error, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What a call throws: an error, whose message names the line.
    pub type Thrown;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;

    /// The class of `web/src/worker/script.ts`, which checks all that the user's functions return.
    pub type Script;

    #[wasm_bindgen(method, getter)]
    fn players(this: &Script) -> Vec<String>;

    #[wasm_bindgen(method, getter, js_name = isScored)]
    fn is_scored(this: &Script) -> bool;

    /// Whether the rules have this function.
    #[wasm_bindgen(method)]
    fn has(this: &Script, function: &str) -> bool;

    /// A line for each move: see [`add_move`].
    #[wasm_bindgen(method, catch)]
    fn moves(this: &Script, position: &str, seat: usize) -> Result<String, Thrown>;

    /// Of one of the moves that were listed last.
    #[wasm_bindgen(method, js_name = nameOfMove)]
    fn name_of_move(this: &Script, index: usize) -> String;

    /// An index into [`RESULTS`].
    #[wasm_bindgen(method, catch)]
    fn result(this: &Script, position: &str, seat: usize) -> Result<usize, Thrown>;

    /// A line for each.
    #[wasm_bindgen(method, catch)]
    fn parts(this: &Script, position: &str) -> Result<String, Thrown>;

    #[wasm_bindgen(method, catch)]
    fn canonical(this: &Script, position: &str) -> Result<Option<String>, Thrown>;

    #[wasm_bindgen(method, catch)]
    fn effort(this: &Script, position: &str, seat: usize) -> Result<f64, Thrown>;

    #[wasm_bindgen(method, catch)]
    fn show(this: &Script, position: &str) -> Result<String, Thrown>;

    #[wasm_bindgen(method, catch)]
    fn parse(this: &Script, typed: &str) -> Result<String, Thrown>;
}

const RESULTS: [Option<Finish>; 4] = [
    None,
    Some(Finish::Win),
    Some(Finish::Loss),
    Some(Finish::Tie),
];

/// The solver looks at the clock by the moves that it has listed, which is too seldom for slow rules.
const CALLS_BETWEEN_POLLS: u32 = 16;

/// What the allocator keeps beside each position.
const ALLOCATION_BYTES: usize = 12;

pub struct ScriptRules {
    script: Script,
    has_result: bool,
    has_canonical: bool,
    has_effort: bool,
    allowance: Option<Allowance>,
    /// Of `moves`, in this question.
    calls: u32,
}

impl ScriptRules {
    pub fn new(script: Script) -> Self {
        Self {
            has_result: script.has("result"),
            has_canonical: script.has("canonical"),
            has_effort: script.has("effort"),
            script,
            allowance: None,
            calls: 0,
        }
    }

    /// A plain move's line is the position after it. Any other has, between tabs: `*`, with `n` if
    /// it has a name and `a` if it earns an extra turn; its points; and the positions that it leaves.
    fn add_move(&self, line: &str, moves: &mut MoveList<Box<str>>) {
        if !line.starts_with('*') {
            moves.push(line.into());
            return;
        }
        let index = moves.len();
        let mut fields = line.split('\t');
        let marks = fields.next().unwrap_or_default();
        let points = fields.next().and_then(|points| points.parse().ok());
        let added = moves
            .push_sum(fields.map(Box::from))
            .points(points.unwrap_or_default())
            .again(marks.contains('a'));
        if marks.contains('n') {
            added.named(MoveName(&self.script, index));
        }
    }
}

/// It is fetched only where it is shown.
struct MoveName<'a>(&'a Script, usize);

impl fmt::Display for MoveName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(script, index) = *self;
        formatter.write_str(&script.name_of_move(index))
    }
}

fn thrown(error: Thrown) -> Error {
    Error::Rules(error.message())
}

impl Rules for ScriptRules {
    type Position = Box<str>;

    fn terms(&self) -> Terms {
        let mut terms = Terms::default();
        if let [one, two] = &self.script.players()[..] {
            terms = terms.players(one, two);
        }
        if self.script.is_scored() {
            terms = terms.scored();
        }
        if self.script.has("parts") {
            terms = terms.with_parts();
        }
        terms
    }

    fn moves(
        &mut self,
        position: &Box<str>,
        seat: Seat,
        moves: &mut MoveList<Box<str>>,
    ) -> Result<()> {
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(CALLS_BETWEEN_POLLS)
            && self.allowance.as_ref().is_some_and(Allowance::is_spent)
        {
            return Err(Error::Budget("the budget ran out in the rules".into()));
        }
        let lines = self.script.moves(position, seat.index()).map_err(thrown)?;
        for line in lines.split_terminator('\n') {
            self.add_move(line, moves);
        }
        Ok(())
    }

    fn result(&mut self, position: &Box<str>, seat: Seat) -> Result<Option<Finish>> {
        if !self.has_result {
            return Ok(None);
        }
        let index = self.script.result(position, seat.index()).map_err(thrown)?;
        Ok(RESULTS.get(index).copied().flatten())
    }

    fn parts(&mut self, position: Box<str>, parts: &mut Vec<Box<str>>) -> Result<()> {
        let lines = self.script.parts(&position).map_err(thrown)?;
        parts.extend(lines.split_terminator('\n').map(Box::from));
        Ok(())
    }

    fn canonical(&mut self, position: &Box<str>) -> Result<Option<Box<str>>> {
        if !self.has_canonical {
            return Ok(None);
        }
        let image = self.script.canonical(position).map_err(thrown)?;
        Ok(image.map(Box::from))
    }

    fn effort(&mut self, position: &Box<str>, seat: Seat) -> Result<Option<f64>> {
        if !self.has_effort {
            return Ok(None);
        }
        let effort = self.script.effort(position, seat.index());
        effort.map(Some).map_err(thrown)
    }

    fn name(&self, position: &Box<str>) -> String {
        position.to_string()
    }

    fn parse(&self, text: &str) -> Result<Box<str>> {
        self.script.parse(text).map(Box::from).map_err(thrown)
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        Coordinates::of_name(name)
    }

    fn show(&mut self, position: &Box<str>) -> Result<Option<String>> {
        if !self.script.has("show") {
            return Ok(None);
        }
        self.script.show(position).map(Some).map_err(thrown)
    }

    fn heap_bytes(&self, position: &Box<str>) -> usize {
        position.len() + ALLOCATION_BYTES
    }

    fn watch(&mut self, allowance: Allowance) {
        self.allowance = Some(allowance);
        self.calls = 0;
    }
}
