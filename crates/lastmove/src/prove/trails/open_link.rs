//! A first move that backward induction leaves open.

use crate::answer::Outcome;

pub(super) struct OpenLink {
    pub link: u32,
    pub outcome: Outcome,
    /// How many legal moves it stands for.
    pub moves: usize,
}
