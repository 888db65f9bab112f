//! Memoised search for impartial games, part by part and without recursion.
//!
//! The question asked is whether a position's Grundy value is n, which is whether it loses beside a
//! Nim heap of n (Lemoine and Viennot, 2012). Of a sum, all parts but the largest are valued in
//! full, and that one is only asked the question. Values are tried from 0 up, each is given up as
//! soon as one move shows it impossible, and whatever is learnt about a move's value on the way
//! rules that value out too (Beling and Rogalski, 2020).

mod entry;
mod line;
mod search;
mod walk;

pub(crate) use entry::{Entry, Question, merge_facts};
pub(crate) use search::{NimberSearch, move_largest_last};
