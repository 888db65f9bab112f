//! What the command and the Python package need of an operating system: paths, files that are
//! written whole, saved searches and memory. It has no terminal and no stable API.

pub mod files;
#[cfg(target_os = "linux")]
pub mod huge_pages;
pub mod job;
pub mod memory;
pub mod output;
mod reading;
pub mod save_file;
mod scratch;
