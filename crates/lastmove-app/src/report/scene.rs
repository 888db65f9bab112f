//! What was asked, as far as a sentence needs to say it.

use lastmove::{Next, Player};

use crate::wording::Wording;

#[derive(Debug, Clone)]
pub struct Scene {
    pub wording: Wording,
    /// It is empty before the first move of a game without a start.
    pub position: String,
    pub mover: Player,
    pub rounds: u64,
    pub next: Next,
}
