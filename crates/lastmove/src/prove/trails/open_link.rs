//! A first move that backward induction leaves open.

use crate::answer::outcome::Outcome;

pub(super) struct OpenLink {
    pub link: u32,
    pub outcome: Outcome,
    /// How many legal moves it stands for.
    pub moves: usize,
}
