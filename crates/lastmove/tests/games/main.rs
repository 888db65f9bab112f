//! Holds every game, through the public API, against brute force written from its bare rules.

mod chain;
mod custom;
mod files;
mod geography;
mod ghost;
mod heaps;
mod judge;
mod known;
mod oracle;
#[cfg(feature = "lua")]
mod script;
mod strategy;
mod suggest;
mod token;
