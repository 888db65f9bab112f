//! The ability to judge what remains, in a game whose moves use things up.

use crate::answer::{Convention, Result, Table};
use crate::question::Meter;

pub(crate) trait Remainder {
    /// Judges every start without what play has used up.
    fn judge_remaining(&mut self, convention: Convention, meter: &Meter) -> Result<Table>;
}
