//! The `lastmove` command: the front door for terminals, files and signals.

mod args;
mod failure;
mod files;
mod help;
#[cfg(target_os = "linux")]
mod huge_pages;
mod interrupt;
mod meant;
mod memory;
mod output;
mod play;
mod progress;
mod prompt;
mod proofs;
mod run;
mod saving;
mod verbs;

use std::process::ExitCode;

use clap::FromArgMatches;
use clap::error::ErrorKind;

fn main() -> ExitCode {
    let matches = match help::command().try_get_matches() {
        Ok(matches) => matches,
        Err(error) => return refuse(&error).into(),
    };
    let cli = args::Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    verbs::run(cli.verb)
        .unwrap_or_else(failure::Failure::report)
        .into()
}

fn refuse(error: &clap::Error) -> failure::Status {
    let words: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let is_verb = words
        .first()
        .is_some_and(|verb| help::command().find_subcommand(verb).is_some());
    match meant::command(&words) {
        Some(command) if is_verb && error.kind() == ErrorKind::InvalidSubcommand => {
            let message = format!("a game must follow the verb. Did you mean this?\n  {command}");
            failure::Failure::usage(message).report()
        }
        _ => error.exit(),
    }
}
