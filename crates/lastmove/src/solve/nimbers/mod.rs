//! Memoised search for impartial games, part by part and without recursion.
//!
//! The search asks whether a position's Grundy value is n, which is whether it loses beside a Nim
//! heap of n (Lemoine and Viennot, 2012). In a sum, all parts but the largest are valued in full,
//! and only that question is asked of the largest. Values are tried from 0 up. One is ruled out as
//! soon as a move is seen to have it, also while another is being tried (Beling and Rogalski,
//! 2020).

mod entry;
mod line;
mod search;
#[cfg(test)]
mod tests;
mod tuning;
mod walk;

pub(crate) use entry::{NimberEntry, NimberQuestion, merge_facts};
pub(crate) use search::{NimberSearch, take_largest};
