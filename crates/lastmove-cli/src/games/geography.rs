//! The arguments of `geography`.

use clap::Args;
use lastmove::{Geography, Solver};

use super::graph_file::GraphFile;
use super::{Rules, Wording};
use crate::failure::Result;

#[derive(Debug, Args)]
pub struct Options {
    /// The token's vertex [default: the first move places it anywhere]
    #[arg(long, value_name = "VERTEX", allow_hyphen_values = true, help_heading = "Position")]
    start: Option<String>,
    #[command(flatten)]
    file: GraphFile,
}

impl Rules for Options {
    fn solver(&self) -> Result<Solver> {
        let game = Geography::new(self.file.read()?);
        Ok(self.start.iter().fold(game, Geography::start).solver()?)
    }

    fn wording(&self) -> Wording {
        Wording { moving: "putting the token on", standing: "The token is on", row: ["start", "starts"] }
    }
}
