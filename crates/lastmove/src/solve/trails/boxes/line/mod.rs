//! One thread's search of one opening.
//!
//! It is depth first, since only a position that is finished gives a box. But a move gives way once
//! its work, over its chance to win, is well past that of the next best. On a stack of its own:
//!
//! ```text
//! search(position):
//!     enter    a box if some move leads to a loss that is known; else list the moves
//!     choose   until the share of work is used: search the most promising move for a while
//!              a box if it wins, or if no move is left
//! ```

mod moves;
mod search;
mod stack;

pub(super) use search::Ending;
pub(super) use stack::{Commons, Line, Tools};
