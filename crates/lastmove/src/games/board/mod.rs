//! The built-in board games. Each is a set of [`Rules`](crate::rules::Rules), so it has every verb. Line
//! games, placing games, Hex and Kalah also have an engine, which takes the general search's place.

mod bitboard;
mod engines;
mod grid;
mod hackenbush;
mod request;
mod ruleset;
mod rulesets;
mod spelling;
mod text;

use request::Request;
use rulesets::{RULESETS, SetUp};

use crate::answer::{Error, Result, quote};
use crate::input::Input;
use crate::input::graph::Graph;
use crate::solver::Solver;

/// A built-in board game, such as Connect Four, Domineering or Hex.
///
/// A position is a diagram: the rows from the top, joined by `|`, with `.` for an empty cell, `#` for
/// none, and `X` and `O` for the stones of players 1 and 2. The top left cell is `a1`.
///
/// ```
/// use lastmove::{Board, Budget, Outcome};
///
/// let mut solver = Board::new("connect4")?.width(6).height(4).solver()?;
/// assert_eq!(solver.solve(&Budget::default())?.outcome, Outcome::Loss);
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug)]
pub struct Board {
    request: Request,
    set_up: SetUp,
}

impl Board {
    /// The names of the rulesets.
    pub fn rulesets() -> impl Iterator<Item = &'static str> {
        RULESETS.iter().map(|&(name, _)| name)
    }

    /// The ruleset of this name, on its usual board. Case, spaces and hyphens do not count.
    pub fn new(ruleset: &str) -> Result<Self> {
        let plain = ruleset
            .to_lowercase()
            .replace([' ', '-', '_'], "")
            .replace("four", "4");
        let Some(&(ruleset, set_up)) = RULESETS.iter().find(|(name, _)| *name == plain) else {
            let names = Vec::from_iter(Self::rulesets()).join(", ");
            let cause = format!("there is no ruleset {}; there are {names}", quote(ruleset));
            return Err(Error::Rules(cause.into()));
        };
        let request = Request {
            ruleset,
            ..Request::default()
        };
        Ok(Self { request, set_up })
    }

    /// The ruleset's name, as [`rulesets`](Self::rulesets) spells it.
    pub fn ruleset(&self) -> &'static str {
        self.request.ruleset
    }

    /// The columns. Those of `dots` are its boxes.
    #[must_use]
    pub fn width(mut self, width: usize) -> Self {
        self.request.width = Some(width);
        self
    }

    /// The rows.
    #[must_use]
    pub fn height(mut self, height: usize) -> Self {
        self.request.height = Some(height);
        self
    }

    /// Begins from this diagram, which also gives the board its size.
    #[must_use]
    pub fn start(mut self, diagram: impl Into<String>) -> Self {
        self.request.start = Some(diagram.into());
        self
    }

    /// Plays `col`, `snort`, `nodekayles`, `arckayles` or `hackenbush` on a graph, whose edges lead both
    /// ways. For its colours, read a drawing with [`Input::with_edge_values`].
    #[must_use]
    pub fn graph(mut self, graph: Graph) -> Self {
        self.request.graph = Some(graph);
        self
    }

    /// For `hackenbush`: a vertex that is on the ground. Each call adds one.
    #[must_use]
    pub fn ground(mut self, vertex: impl Into<String>) -> Self {
        self.request.ground.push(vertex.into());
        self
    }

    /// For `hackenbush`: whether an edge that is listed from both its ends is one edge, or two.
    #[must_use]
    pub fn mirrored_once(mut self, is_one_edge: bool) -> Self {
        self.request.mirrored_once = Some(is_one_edge);
        self
    }

    /// For `sets`: a winning set on each line, with spaces between its cells.
    #[must_use]
    pub fn sets(mut self, sets: Input) -> Self {
        self.request.sets = Some(sets);
        self
    }

    /// For `tictactoe` and `connect4`: how many stones in a line win.
    #[must_use]
    pub fn line(mut self, length: usize) -> Self {
        self.request.line = Some(length);
        self
    }

    /// For `kalah`: the pits of each player.
    #[must_use]
    pub fn pits(mut self, pits: usize) -> Self {
        self.request.pits = Some(pits);
        self
    }

    /// For `kalah`: the seeds in each pit.
    #[must_use]
    pub fn seeds(mut self, seeds: usize) -> Self {
        self.request.seeds = Some(seeds);
        self
    }

    /// For `kalah`: a last seed is captured even if the pit opposite is empty.
    #[must_use]
    pub fn empty_captures(mut self, has_empty_captures: bool) -> Self {
        self.request.has_empty_captures = has_empty_captures;
        self
    }

    /// Who begins: `1`, `X` or `Left`; or `2`, `O` or `Right`. By default it is player 1, or in line
    /// games and Hex whoever has fewer stones.
    #[must_use]
    pub fn turn(mut self, player: impl Into<String>) -> Self {
        self.request.turn = Some(player.into());
        self
    }

    /// Also finds Grundy values under normal play, in a game without sides.
    #[must_use]
    pub fn grundy(mut self, grundy: bool) -> Self {
        self.request.wants_grundy = grundy;
        self
    }

    /// Also finds canonical forms and their temperatures, in a game that is lost by who cannot move.
    #[must_use]
    pub fn value(mut self, value: bool) -> Self {
        self.request.wants_value = value;
        self
    }

    /// Sets the game up. Fails if an option does not fit the ruleset, or the board is too large.
    pub fn solver(self) -> Result<Solver> {
        (self.set_up)(self.request)
    }
}
