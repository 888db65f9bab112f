//! The `lastmove` command: the front door for terminals, files and signals.

mod args;
mod failure;
mod files;
mod help;
#[cfg(target_os = "linux")]
mod huge_pages;
mod interrupt;
mod memory;
mod output;
mod play;
mod progress;
mod prompt;
mod verbs;

use std::process::ExitCode;

use clap::FromArgMatches;

fn main() -> ExitCode {
    let matches = help::command().get_matches();
    let cli = args::Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    verbs::run(cli.verb)
        .unwrap_or_else(failure::Failure::report)
        .into()
}
