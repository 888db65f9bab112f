//! A game and its options, defined once for the command line, for JSON and for the help.
//!
//! A new option is a field of one of these structs, and a line in its `solver`.

mod chain;
mod geography;
mod ghost;
mod graph_file;
mod heaps;
pub mod own;
mod played;
pub mod rules;
#[cfg(feature = "lua")]
mod script;
mod text_file;
mod token;
mod word_file;

use lastmove::Next;
use rules::Rules;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::numbers::Count;

/// A game, and the options that every game has. In JSON, all options are fields of one object.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Setup {
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(subcommand))]
    pub game: Game,
    /// Swap the winner and the loser of every finished game
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub misere: bool,
    /// With solve and moves: count the moves left exactly, and name the quickest win or the slowest loss
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub plies: bool,
    /// Play a match of K rounds, 1 to 10^18; whoever wins the last round wins [default: 1]
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "K"))]
    pub rounds: Option<Count>,
    /// Who starts the next round
    #[serde(default)]
    #[cfg_attr(
        feature = "clap",
        arg(long, global = true, value_name = "WHO", value_enum, default_value_t)
    )]
    pub next: Next,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::Subcommand))]
pub enum Game {
    /// A token moves along a graph's edges and may never come back
    Geography(geography::GeographyOptions),
    /// Tokens move along a graph's edges, and play may go on for ever
    Token(token::TokenOptions),
    /// Players add letters to a fragment, which must stay part of some word
    Ghost(ghost::GhostOptions),
    /// Each word must begin as the last one ended, and none is used twice
    Chain(chain::ChainOptions),
    /// Nim and its kin: players take stones from heaps, and may split them
    Heaps(heaps::HeapsOptions),
    /// Your own game, written in Lua
    #[cfg(feature = "lua")]
    Script(script::ScriptOptions),
    /// Your own game, in the language of the front door.
    #[cfg_attr(feature = "clap", command(skip))]
    Rules(own::OwnOptions),
}

impl Setup {
    pub fn rounds(&self) -> u64 {
        self.rounds.map_or(1, |Count(rounds)| rounds)
    }

    /// The first option that is given, of those that name a position.
    pub fn position_flag(&self) -> Option<&'static str> {
        let fields = json!(self);
        let is_given = |name: &&str| !fields[name].is_null() && fields[name] != json!([]);
        ["start", "after", "played"].into_iter().find(is_given)
    }

    pub fn rules(&self) -> &dyn Rules {
        match &self.game {
            Game::Geography(options) => options,
            Game::Token(options) => options,
            Game::Ghost(options) => options,
            Game::Chain(options) => options,
            Game::Heaps(options) => options,
            #[cfg(feature = "lua")]
            Game::Script(options) => options,
            Game::Rules(options) => options,
        }
    }
}

/// Reads a setup, and refuses a field that is no option of its game.
pub fn from_json(fields: Value) -> Result<Setup> {
    let setup: Setup = crate::fields::read(&fields)?;
    // Serde cannot refuse unknown fields of flattened structs, but it writes all known ones.
    let known = json!(setup);
    for name in fields
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys())
    {
        if known.get(name).is_none() {
            return Err(Error::usage(format!(
                "{} has no option \"{name}\"",
                known["game"]
            )));
        }
    }
    Ok(setup)
}
