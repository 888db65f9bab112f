//! Holds every game, through the public API, against brute force written from its bare rules.
//!
//! `rules` has each game's bare rules, `oracle` solves them by brute force, and `compare`,
//! `coach`, `prover` and `referee` hold a solver to that. The other modules are tests.

mod coach;
mod compare;
mod long_paths;
mod oracle;
mod own;
mod prover;
mod referee;
mod rules;
mod sample;
mod terms;

mod budgets;
mod calculator;
mod chain;
mod costs;
mod custom;
mod endings;
mod files;
mod geography;
mod ghost;
mod hackenbush;
mod heaps;
mod house_rules;
mod judge;
mod known;
mod proofs;
mod saves;
#[cfg(feature = "lua")]
mod script;
mod starts;
mod strain;
mod strategy;
#[cfg(feature = "lua")]
mod sudden_death;
mod suggest;
#[cfg(feature = "lua")]
mod tables;
mod token;
mod words;
