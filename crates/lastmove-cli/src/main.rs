//! The `lastmove` command: arguments → a validated request → the library → a view.

mod args;
mod failure;
mod files;
mod games;
#[cfg(target_os = "linux")]
mod huge_pages;
mod limits;
mod verbs;
mod view;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    verbs::run(args::Cli::parse().verb).unwrap_or_else(failure::Failure::report).into()
}
