//! Checks lastmove's proofs. It knows each game's bare rules, searches nothing, and never imports
//! the solver. The manual's page "Proofs" specifies the format, and argues each kind of step.
//!
//! To audit it, begin at [`verdict::check`]. That hands the steps of each part of a proof to the
//! [`examiner::Examiner`] of one game, and works out a match from what the parts establish.

pub mod boards;
pub mod chain;
pub mod examiner;
pub mod format;
pub mod geography;
pub mod ghost;
pub mod hackenbush;
pub mod heaps;
mod lines;
pub mod lists;
pub mod own;
pub mod positions;
pub mod token;
pub mod trails;
pub mod verdict;
