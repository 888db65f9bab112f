//! Each game's bare rules, written apart from the solver's and with no thought of speed.
//!
//! Each can also draw a random game, and set up the library's game for the same input.

pub mod chain;
pub mod geography;
pub mod ghost;
pub mod hackenbush;
pub mod heaps;
pub mod token;
