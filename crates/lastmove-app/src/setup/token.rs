//! The options of `token`.

use lastmove::{Budget, Solver, Token};
use serde::{Deserialize, Serialize};

use super::graph_file::GraphFile;
use super::played::Played;
use super::rules::{Rules, Subject};
use crate::door::Door;
use crate::error::Result;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct TokenOptions {
    /// A token's vertex; repeat it for several tokens [default: the first move places one]
    #[serde(default)]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "VERTEX",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    start: Vec<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    file: GraphFile,
}

const ONE_TOKEN: Wording = Wording {
    moving: "putting the token on",
    standing: "The token is on",
    row: ["vertex", "vertices"],
    how_to_move: "Name the vertex that the token moves to. Who cannot move loses.",
};

const SEVERAL_TOKENS: Wording = Wording {
    moving: "moving",
    standing: "The tokens are on",
    how_to_move: "Move one token along an edge: type FROM>TO. Who cannot move loses.",
    ..ONE_TOKEN
};

impl Rules for TokenOptions {
    fn solver(&self, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
        let mut game = Token::new(self.file.read(door)?);
        if let Some(directed) = self.file.directed()? {
            game = game.directed(directed);
        }
        for start in &self.start {
            game = game.start(start);
        }
        Ok(game.solver()?)
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        if self.start.len() > 1 {
            SEVERAL_TOKENS
        } else {
            ONE_TOKEN
        }
    }

    fn subject(&self) -> Subject {
        Subject::Map {
            caption: "Each box is a vertex, judged with a single token on it.",
        }
    }

    fn has_fresh_starts(&self) -> bool {
        true
    }
}
