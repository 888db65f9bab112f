//! What comes back from a question: outcomes, rows, maps, previews and errors.

pub(crate) mod error;
mod map;
pub(crate) mod message;
pub(crate) mod outcome;
pub(crate) mod preview;
mod row;
mod rows;
mod solution;
mod stopped;
mod table;
mod value;
mod words;

pub(crate) use error::quote;
pub use error::{Error, Result};
pub(crate) use map::WholeMap;
pub use map::{Link, Map, Place};
pub use message::{Mention, Message, option, option_with};
pub(crate) use outcome::Convention;
pub use outcome::{Ending, Outcome, Player, RoundGoal};
pub(crate) use preview::{Preview, Previewer};
pub use row::{Coordinates, Row};
pub use rows::Rows;
pub(crate) use solution::best_outcome;
pub use solution::{Moves, Solution};
pub use stopped::Stopped;
pub use table::{Core, Period, Table};
pub use value::Value;
pub use words::{Critical, CriticalWord, Words};
