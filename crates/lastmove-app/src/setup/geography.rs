//! The options of `geography`.

use lastmove::{Budget, Burn, Geography, Solver};
use serde::{Deserialize, Serialize};

use super::graph_file::GraphFile;
use super::played::Played;
use super::rules::{Rules, Subject};
use crate::door::Door;
use crate::error::Result;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GeographyOptions {
    /// The token's vertex [default: the first move places it anywhere]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "VERTEX",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    start: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// What a move destroys
    #[serde(default)]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "WHAT",
            value_enum,
            default_value_t,
            help_heading = "Rules"
        )
    )]
    burn: Burn,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    file: GraphFile,
}

impl Rules for GeographyOptions {
    fn solver(&self, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
        let mut game = Geography::new(self.file.read(door)?).burn(self.burn);
        if let Some(directed) = self.file.directed()? {
            game = game.directed(directed);
        }
        if let Some(start) = &self.start {
            game = game.start(start);
        }
        Ok(game.solver()?)
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        Wording {
            moving: "putting the token on",
            standing: "The token is on",
            row: ["start", "starts"],
            how_to_move: "Name the vertex that the token moves to. Who cannot move loses.",
        }
    }

    fn subject(&self) -> Subject {
        Subject::Map {
            caption: "Each box is a vertex, judged as the start of a fresh game.",
        }
    }

    fn has_fresh_starts(&self) -> bool {
        true
    }
}
