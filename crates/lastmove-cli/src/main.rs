//! The `lastmove` command: arguments → a validated request → the library → a view.

mod args;
mod examples;
mod failure;
mod files;
mod games;
mod help;
#[cfg(target_os = "linux")]
mod huge_pages;
mod limits;
mod picture;
mod play;
mod verbs;
mod view;

use std::process::ExitCode;

use clap::FromArgMatches;

fn main() -> ExitCode {
    let cli = args::Cli::from_arg_matches(&help::command().get_matches())
        .unwrap_or_else(|error| error.exit());
    verbs::run(cli.verb)
        .unwrap_or_else(failure::Failure::report)
        .into()
}
