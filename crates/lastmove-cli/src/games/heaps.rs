//! The arguments of `heaps`.

use clap::Args;
use lastmove::{Budget, Heaps, Solver};

use super::{Rules, Subject, Wording};
use crate::args::parse_count;
use crate::failure::Result;

#[derive(Debug, Args)]
pub struct Options {
    /// nim, subtract:1,3,4, an octal code such as 0.77, kayles, dawson, officers, grundy or wythoff
    pub rule: String,
    /// The heaps, such as 3,4,5
    #[arg(long, value_name = "HEAPS", value_delimiter = ',', value_parser = parse_count, help_heading = "Position")]
    start: Vec<u64>,
    /// With table: the last heap
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub up_to: Option<u64>,
    /// With table: go on until a period is proved
    #[arg(long)]
    pub period: bool,
}

impl Rules for Options {
    fn solver(&self, _: &Budget) -> Result<Solver> {
        let game = self
            .up_to
            .into_iter()
            .fold(Heaps::new(&self.rule)?.period(self.period), Heaps::up_to);
        Ok(if self.start.is_empty() {
            game
        } else {
            game.start(self.start.iter().copied())
        }
        .solver()?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Values(self)
    }

    fn wording(&self) -> Wording {
        Wording {
            map: "",
            moving: "leaving",
            standing: "The heaps are",
            row: ["position", "positions"],
            how_to_move: "Type all the heaps that your move leaves, such as 1,4,5, or 0 for none. Who cannot move loses.",
        }
    }
}
