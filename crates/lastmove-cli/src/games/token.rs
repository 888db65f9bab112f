//! The arguments of `token`.

use clap::Args;
use lastmove::{Budget, Solver, Token};

use super::graph_file::GraphFile;
use super::{Rules, Subject, Wording};
use crate::failure::Result;

#[derive(Debug, Args)]
pub struct Options {
    /// A token's vertex; repeat it for several tokens [default: the first move places one]
    #[arg(
        long,
        value_name = "VERTEX",
        allow_hyphen_values = true,
        help_heading = "Position"
    )]
    start: Vec<String>,
    #[command(flatten)]
    file: GraphFile,
}

impl Rules for Options {
    fn solver(&self, _: &Budget) -> Result<Solver> {
        let game = self
            .file
            .directed()
            .into_iter()
            .fold(Token::new(self.file.read()?), Token::directed);
        Ok(self.start.iter().fold(game, Token::start).solver()?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Map
    }

    fn wording(&self) -> Wording {
        let (moving, standing, how_to_move) = if self.start.len() > 1 {
            (
                "moving",
                "The tokens are on",
                "Move one token along an edge: type FROM>TO. Who cannot move loses.",
            )
        } else {
            (
                "putting the token on",
                "The token is on",
                "Name the vertex that the token moves to. Who cannot move loses.",
            )
        };
        Wording {
            map: "Each box is a vertex, judged with a single token on it.",
            moving,
            standing,
            row: ["vertex", "vertices"],
            how_to_move,
        }
    }
}
