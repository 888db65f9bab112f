//! What is asked, and what it may cost.

pub(crate) mod budget;
pub(crate) mod meter;
mod rounds;

pub use budget::{Budget, Progress};
pub(crate) use meter::Meter;
pub use rounds::Next;
pub(crate) use rounds::{MAX_ROUNDS, round_goal, starter_outcome};
