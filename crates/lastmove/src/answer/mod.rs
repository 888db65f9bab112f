//! What comes back from a question: outcomes, rows, maps, previews and errors.

mod board;
mod cost;
mod error;
mod map;
mod message;
mod outcome;
mod preview;
mod row;
mod rows;
mod solution;
mod table;
mod value;
mod words;

pub use board::{BoardView, Colour, Spot, SpotContent, Stem, Tiling};
pub use cost::Cost;
pub use error::{Error, Result};
pub(crate) use error::{count, quote};
pub(crate) use map::WholeMap;
pub use map::{Link, Map, Place};
pub use message::{Mention, Message, Reading, option, with_options};
pub(crate) use outcome::Convention;
pub use outcome::{Ending, Outcome, Player, RoundGoal, Stopped};
pub(crate) use preview::{Preview, Previewer};
pub use row::{Coordinates, Row};
pub use rows::Rows;
pub(crate) use solution::best_outcome;
pub use solution::{Moves, Solution};
pub use table::{Core, Period, Table};
pub use value::{Evaluation, Value, Winner};
pub use words::{Critical, CriticalWord, Words};
