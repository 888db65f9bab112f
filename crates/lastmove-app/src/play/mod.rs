//! A game or a match against the solver, as a state machine that neither prints nor waits.
//!
//! A door calls [`Match::advance`] again and again, and shows each [`Event`]. At
//! [`Event::UserToMove`] it gets a move from the user, and at [`Event::Over`] it stops.

pub mod narration;
pub mod options;
mod post_mortem;
mod state;
pub mod turn;

pub use post_mortem::TurningPoint;
pub use state::{Event, Match, THINKING_TIME};
