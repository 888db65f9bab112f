//! Proofs of line games, Hex and placing games. The checker gets a board's sets or conflicts, and plays
//! by its own rules.

mod follow_up;
mod forms;
pub mod hex;
pub mod lines;
pub mod nimbers;
mod pieces;
pub mod placing;
pub mod strategy;

pub use pieces::{PieceSet, name_of_pieces};
