//! A user's rules in Lua.

mod sandbox;
mod values;

use sandbox::Sandbox;

use super::custom::{Named, Positions};
use crate::budget::Budget;
use crate::collections::numbering::Interner;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::text::Text;
use crate::meter::Meter;
use crate::solve::source::{Source, Stop};
use crate::solver::Solver;

/// An impartial game whose rules are a Lua 5.4 script.
///
/// A position is an integer, a string or a nested array of them, written as compact JSON. The
/// script defines `moves(position)`, which returns an array of next positions. It may define
/// `start`, and `parts(position)`, which returns the independent games that a position falls into.
/// It gets no files, processes or modules. Otherwise this is the same as [`Custom`](crate::Custom).
///
/// ```
/// use lastmove::{Budget, Input, Script};
///
/// let rules = "function moves(n) return n > 0 and {n - 1, n // 2} or {} end";
/// let mut solver = Script::new(Input::new("halve.lua", rules)).start("6").solver(&Budget::default())?;
/// assert_eq!(solver.solve(&Budget::default())?.outcome, lastmove::Outcome::Loss);
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Script {
    source: Input,
    start: Option<String>,
    grundy: bool,
}

impl Script {
    /// The game that this script describes, from the script's own `start`.
    pub fn new(source: Input) -> Self {
        Self {
            source,
            start: None,
            grundy: false,
        }
    }

    /// Begins play from this position. Text that is not JSON is taken as a string.
    #[must_use]
    pub fn start(mut self, position: impl Into<String>) -> Self {
        self.start = Some(position.into());
        self
    }

    /// Also finds Grundy values under normal play.
    #[must_use]
    pub fn grundy(mut self, grundy: bool) -> Self {
        self.grundy = grundy;
        self
    }

    /// Runs the script's top level within the budget, and sets the game up.
    pub fn solver(self, budget: &Budget) -> Result<Solver> {
        let text = Text::decode(self.source)?;
        let sandbox = Sandbox::load(&text, &Meter::new(budget))?;
        let start = match &self.start {
            Some(typed) => {
                values::respell(typed).map_err(|cause| Error::start(typed, cause, Vec::new()))?
            }
            None => sandbox.start()?,
        };
        let mut rules = Rules {
            sandbox,
            positions: Interner::default(),
            answers: Vec::new(),
            lists: Vec::new(),
            bytes: 0,
        };
        let start = rules.number(&start);
        Ok(Solver::new(
            Positions::new(rules, start, self.grundy),
            text.notices,
        ))
    }
}

/// Positions are numbered, and the script is asked about each only once.
struct Rules {
    sandbox: Sandbox,
    positions: Interner,
    /// For each position, where its moves and its parts stand in `lists`, once they are known.
    answers: Vec<[Option<(usize, usize)>; 2]>,
    lists: Vec<u32>,
    bytes: usize,
}

impl Rules {
    fn number(&mut self, position: &str) -> u32 {
        let number = self.positions.intern(position);
        if number as usize == self.answers.len() {
            self.answers.push([None; 2]);
            self.bytes += 2 * position.len() + 128;
        }
        number
    }

    fn ask(
        &mut self,
        function: sandbox::Question,
        position: u32,
        out: &mut Vec<u32>,
    ) -> Result<(), Stop> {
        let (first, end) = match self.answers[position as usize][function as usize] {
            Some(known) => known,
            None => {
                let (answer, first) = (
                    self.sandbox
                        .call(function, self.positions.items.get(position as usize))?,
                    self.lists.len(),
                );
                if !self.positions.items.has_room(answer.len()) {
                    return Err(Stop::Budget);
                }
                for next in answer.split_terminator('\n') {
                    let number = self.number(next);
                    self.lists.push(number);
                }
                *self.answers[position as usize][function as usize]
                    .insert((first, self.lists.len()))
            }
        };
        out.extend_from_slice(&self.lists[first..end]);
        Ok(())
    }
}

impl Source for Rules {
    type Position = u32;

    fn moves(&mut self, &position: &u32, next: &mut Vec<u32>) -> Result<(), Stop> {
        self.ask(sandbox::Question::Moves, position, next)
    }

    fn parts(&mut self, position: u32, parts: &mut Vec<u32>) -> Result<(), Stop> {
        if self.sandbox.has_parts() {
            return self.ask(sandbox::Question::Parts, position, parts);
        }
        parts.push(position);
        Ok(())
    }

    fn effort(&self, &position: &u32) -> u64 {
        self.positions.items.get(position as usize).len() as u64
    }

    fn own_bytes(&self) -> usize {
        self.bytes + 4 * self.lists.len()
    }
}

impl Named for Rules {
    fn name(&self, &position: &u32) -> String {
        self.positions.items.get(position as usize).to_owned()
    }

    fn respell(&self, typed: &str) -> String {
        values::respell(typed).unwrap_or_default()
    }

    fn watch(&mut self, meter: &Meter) {
        self.sandbox.watch(meter, self.own_bytes());
    }
}
