//! Threads, and the instructions that the processor has.

pub(crate) mod cpu;
pub(crate) mod threads;
