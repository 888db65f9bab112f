//! One call of a user's function, and how much it may return.

use super::definition::Function;
use super::fault::Fault;
use crate::question::Meter;

/// The most that the positions of one call may take.
const MOST_BYTES: usize = 64 << 20;

/// A position counts as this much more against the memory, for what a search keeps beside it.
const BYTES_PER_POSITION: usize = 16;

/// A call may always return this much.
const LEAST_ROOM: usize = 128 << 10;

pub struct Call<'a, P> {
    pub function: Function,
    pub position: &'a P,
    /// 1 or 2, if the function is to get it.
    pub player: Option<u8>,
    pub room: Room,
}

/// The bytes of memory that the positions of one call may take.
#[derive(Debug, Clone, Copy, Default)]
pub struct Room(usize);

impl Room {
    /// 1/8 of the free memory, since a position takes many times its length once it is listed.
    pub(crate) fn left_by(meter: &Meter) -> Self {
        Self((meter.memory_left() / 8).max(LEAST_ROOM))
    }

    #[inline]
    pub fn check(self, positions: usize, bytes: usize) -> Result<(), Fault> {
        if bytes > MOST_BYTES {
            return Err(Fault::too_long());
        }
        if bytes + positions * BYTES_PER_POSITION > self.0 {
            return Err(Fault::no_room());
        }
        Ok(())
    }
}
