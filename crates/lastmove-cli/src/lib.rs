//! The `lastmove` command: the front door for terminals and signals. It is a library only so that
//! the Python package can carry it, and has no stable API.

mod args;
mod failure;
mod help;
mod interrupt;
mod manual;
mod meant;
mod play;
mod progress;
mod prompt;
mod run;
mod tools;
mod value;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::ErrorKind;
use clap::{ArgMatches, FromArgMatches};
use lastmove_app::verbs::VERBS;

/// Runs a command line, whose first word is the program's name, and returns its exit code. The
/// process must end then: memory is left unfreed, and Ctrl-C stays taken over.
pub fn run(arguments: &[OsString]) -> u8 {
    let matches = match help::command_for(arguments).try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => return refuse(&error, arguments) as u8,
    };
    let finish = |status| Ok(io::stdout().flush().map(|()| status)?);
    let status = obey(&matches).and_then(finish);
    status.unwrap_or_else(failure::Failure::report) as u8
}

fn obey(matches: &ArgMatches) -> failure::Result<failure::Status> {
    for verb in VERBS {
        if let Some(matches) = matches.subcommand_matches(verb.name) {
            return run::run(args::Invocation::read(verb, matches)?);
        }
    }
    let tool = tools::Tool::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    tools::run(tool, help::command)?;
    Ok(failure::Status::Answered)
}

/// Ends the run with a message, where Rust would abort it. It allocates nothing.
pub fn exit_for_lack_of_memory() -> ! {
    let message =
        "error: the system has no more memory for this; a lower --memory stops a search sooner\n";
    let _ = io::stderr().write_all(message.as_bytes());
    signal_hook::low_level::exit(failure::Status::Unknown as i32)
}

fn refuse(error: &clap::Error, arguments: &[OsString]) -> failure::Status {
    let words = arguments.iter().skip(1).map(|word| word.to_string_lossy());
    let words: Vec<String> = words.map(String::from).collect();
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
