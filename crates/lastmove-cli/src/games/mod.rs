//! Each game's own arguments, and the words that describe it.

mod chain;
mod geography;
mod ghost;
mod graph_file;
pub mod heaps;
#[cfg(feature = "lua")]
mod script;
mod token;
mod word_file;

use clap::{Args, Subcommand};
use lastmove::{Budget, Solver};

use crate::failure::Result;

#[derive(Debug, Subcommand)]
pub enum Game {
    /// A token moves along a graph's edges and may never come back
    Geography(Played<geography::Options>),
    /// Tokens move along a graph's edges, and play may go on for ever
    Token(Played<token::Options>),
    /// Players add letters to a fragment, which must stay part of some word
    Ghost(Played<ghost::Options>),
    /// Each word must begin as the last one ended, and none is used twice
    Chain(Played<chain::Options>),
    /// Nim and its kin: players take stones from heaps, and may split them
    Heaps(Played<heaps::Options>),
    /// Your own impartial game, written in Lua
    #[cfg(feature = "lua")]
    Script(Played<script::Options>),
}

/// A game's options, and the moves played since its start.
#[derive(Debug, Args)]
pub struct Played<O: Args> {
    #[command(flatten)]
    options: O,
    /// A move already played; repeat it for several
    #[arg(
        long,
        value_name = "MOVE",
        allow_hyphen_values = true,
        help_heading = "Position"
    )]
    after: Vec<String>,
}

impl Game {
    /// The game's rules, and the moves already played.
    pub fn parts(&self) -> (&dyn Rules, &[String]) {
        match self {
            Self::Geography(game) => (&game.options, &game.after),
            Self::Token(game) => (&game.options, &game.after),
            Self::Chain(game) => (&game.options, &game.after),
            Self::Heaps(game) => (&game.options, &game.after),
            #[cfg(feature = "lua")]
            Self::Script(game) => (&game.options, &game.after),
            Self::Ghost(game) => (&game.options, &game.after),
        }
    }
}

pub trait Rules {
    /// Reads the input and sets up the start.
    fn solver(&self, budget: &Budget) -> Result<Solver>;

    fn wording(&self) -> Wording;

    fn subject(&self) -> Subject<'_>;

    /// The move that a player's shorthand stands for.
    fn spell_out(&self, _position: &str, _typed: &str) -> Option<String> {
        None
    }

    fn table_ignores_position(&self) -> bool {
        matches!(self.subject(), Subject::Map)
    }
}

/// What a picture of a game shows.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    Map,
    Strategy,
    Values(&'a heaps::Options),
    #[cfg_attr(not(feature = "lua"), expect(dead_code))]
    Positions,
}

/// How sentences speak of a game.
#[derive(Debug, Clone, Copy)]
pub struct Wording {
    /// Completes "wins by … X".
    pub moving: &'static str,
    /// Introduces a position: "The fragment is".
    pub standing: &'static str,
    /// What a row of the table is, in the singular and the plural.
    pub row: [&'static str; 2],
    /// Tells a player the rules, and what to type.
    pub how_to_move: &'static str,
    /// Says what the boxes and lines of the game's map are, if it has one.
    pub map: &'static str,
}

impl Wording {
    /// Whether rows that are numbers are sizes, among which a pattern may show, and not just labels.
    pub fn has_numeric_positions(&self) -> bool {
        self.row[0] == "position"
    }
}
