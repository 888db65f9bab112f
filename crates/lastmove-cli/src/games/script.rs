//! The arguments of `script`.

use std::path::PathBuf;

use clap::Args;
use lastmove::{Budget, Script, Solver};

use super::{Rules, Subject, Wording};
use crate::failure::Result;
use crate::files;

#[derive(Debug, Args)]
pub struct Options {
    /// A Lua script that defines moves(position), or `-` for standard input
    file: PathBuf,
    /// The position as JSON, such as 20 or [3,5] [default: the script's own start]
    #[arg(
        long,
        value_name = "POSITION",
        allow_hyphen_values = true,
        help_heading = "Position"
    )]
    start: Option<String>,
    /// Also find Grundy values
    #[arg(long)]
    grundy: bool,
}

impl Rules for Options {
    fn solver(&self, budget: &Budget) -> Result<Solver> {
        let game = Script::new(files::read(&self.file)?).grundy(self.grundy);
        Ok(self.start.iter().fold(game, Script::start).solver(budget)?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Positions
    }

    fn wording(&self) -> Wording {
        Wording {
            map: "",
            moving: "moving to",
            standing: "The position is",
            row: ["position", "positions"],
            how_to_move: "Type the position that your move leads to. Who cannot move loses.",
        }
    }
}
