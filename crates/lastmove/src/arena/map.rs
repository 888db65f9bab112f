//! The ability to draw a game as a graph.

use crate::answer::{Convention, Map, Result};
use crate::question::Meter;

pub(crate) trait Maps {
    /// The `most` places nearest to the position, each judged, with a legal move marked.
    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Map>;
}
