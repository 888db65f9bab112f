//! The arguments of `geography`.

use clap::{Args, ValueEnum};
use lastmove::{Budget, Geography, Solver};

use super::graph_file::GraphFile;
use super::{Rules, Subject, Wording};
use crate::failure::Result;

#[derive(Debug, Args)]
pub struct Options {
    /// The token's vertex [default: the first move places it anywhere]
    #[arg(
        long,
        value_name = "VERTEX",
        allow_hyphen_values = true,
        help_heading = "Position"
    )]
    start: Option<String>,
    /// What a move destroys
    #[arg(
        long,
        default_value = "vertex",
        value_name = "WHAT",
        help_heading = "Rules"
    )]
    burn: Burn,
    #[command(flatten)]
    file: GraphFile,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Burn {
    /// The vertex just left
    Vertex,
    /// The edge just used; parallel edges and loops count
    Edge,
}

impl Rules for Options {
    fn solver(&self, _: &Budget) -> Result<Solver> {
        let burn = match self.burn {
            Burn::Vertex => lastmove::Burn::Vertex,
            Burn::Edge => lastmove::Burn::Edge,
        };
        let game = self.file.directed().into_iter().fold(
            Geography::new(self.file.read()?).burn(burn),
            Geography::directed,
        );
        Ok(self.start.iter().fold(game, Geography::start).solver()?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Map
    }

    fn wording(&self) -> Wording {
        Wording {
            map: "Each box is a vertex, judged as the start of a fresh game.",
            moving: "putting the token on",
            standing: "The token is on",
            row: ["start", "starts"],
            how_to_move: "Name the vertex that the token moves to. Who cannot move loses.",
        }
    }
}
