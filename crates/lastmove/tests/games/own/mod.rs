//! Games of the `Rules` trait and of scripts that return a table.

mod brute;
mod random;
mod scripts;
mod values;
mod verdicts;
