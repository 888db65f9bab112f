//! Games of the `Rules` trait and of scripts that return a table.

mod brute;
mod easy;
mod integers;
mod random;
mod reductions;
mod scripts;
mod state;
mod strain;
mod values;
mod verdicts;
