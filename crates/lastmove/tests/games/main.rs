//! Holds every game, through the public API, against brute force written from its bare rules.

mod chain;
mod files;
mod geography;
mod ghost;
mod judge;
mod known;
mod oracle;
mod strategy;
mod token;
