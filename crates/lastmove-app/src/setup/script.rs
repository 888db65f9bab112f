//! The options of `script`.

use lastmove::{Budget, Script, Solver};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::rules::{Rules, Subject};
use crate::door::{Door, Source};
use crate::error::Result;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ScriptOptions {
    /// A Lua script that defines moves(position), or `-` for standard input
    #[cfg_attr(feature = "clap", arg(value_hint = clap::ValueHint::AnyPath))]
    file: Source,
    /// The position as JSON, such as 20 or [3,5] [default: the script's own start]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "POSITION",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    start: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// Also find Grundy values
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    grundy: bool,
}

impl Rules for ScriptOptions {
    fn solver(&self, door: &mut dyn Door, budget: &Budget) -> Result<Solver> {
        let mut game = Script::new(self.file.open(door)?).grundy(self.grundy);
        if let Some(start) = &self.start {
            game = game.start(start);
        }
        Ok(game.solver(budget)?)
    }

    fn played(&self) -> &[String] {
        &self.played.after
    }

    fn wording(&self) -> Wording {
        Wording {
            moving: "moving to",
            standing: "The position is",
            row: ["position", "positions"],
            how_to_move: "Type the position that your move leads to. Who cannot move loses.",
        }
    }

    fn asks_for_values(&self) -> bool {
        self.grundy
    }

    fn subject(&self) -> Subject {
        Subject::Positions
    }
}
