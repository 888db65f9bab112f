//! A user's rules in Lua.

mod rules;
mod sandbox;
mod values;

use rules::ScriptRules;
use sandbox::Sandbox;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::custom::methods::OwnGame;
use crate::input::Input;
use crate::input::text::Text;
use crate::meter::Meter;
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
        let mut rules = ScriptRules::new(sandbox);
        let start = rules.number(&start);
        Ok(Solver::new(
            OwnGame::new(rules, start, self.grundy),
            text.notices,
        ))
    }
}
