//! Figures of boxes and lines: a map, a strategy, or the positions that follow.

mod map;
mod positions;
mod strategy;

pub use map::{MOST_KEYS, MOST_PLACES, of_map};
pub use positions::of_positions;
pub use strategy::of_strategy;
