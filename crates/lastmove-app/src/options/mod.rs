//! Options: how one is declared, and the values that a user has given.

pub mod numbers;
mod spec;
mod values;

pub use spec::{Ability, Choice, Condition, Content, Kind, OptionSpec, Placement, Section};
pub use values::Options;
