//! Files as programs write them and as people save them.

mod clean;
mod encodings;
mod graphs;
mod mutations;
mod samples;
mod words;
