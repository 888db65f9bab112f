//! Where the search gets the position of a job from.

use std::sync::Arc;

use crate::collections::bits::WIDEST;
use crate::solve::trails::packed::{BitLayout, Opening, PackedPosition};

#[derive(Clone)]
pub(super) enum Openings {
    /// A job's step is one from the root of these positions, and is reduced when it is needed.
    Reduced(Box<PackedPosition<WIDEST>>),
    /// A job's step is an index of these.
    Listed(Arc<[Opening]>),
}

impl Openings {
    pub fn of_layout(layout: &BitLayout) -> Self {
        Self::Reduced(Box::new(PackedPosition::new(layout)))
    }

    /// The position after a job's step; or, if that needs no search, whether its mover wins.
    pub fn get(&mut self, layout: &BitLayout, step: u32) -> Result<Opening, bool> {
        match self {
            Self::Reduced(packed) => packed.opening(layout, step),
            Self::Listed(openings) => Ok(openings[step as usize].clone()),
        }
    }
}
