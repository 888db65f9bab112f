//! What is asked, and what it may cost.

mod budget;
mod meter;
mod rounds;

pub(crate) use budget::Relay;
pub use budget::{Budget, Progress};
pub(crate) use meter::{Meter, Pacer};
pub use rounds::Next;
pub(crate) use rounds::{MAX_ROUNDS, round_goal, starter_outcome};
