//! The whole command, with the examples of its help.

use std::ffi::OsString;

use clap::{Command, Subcommand};
use lastmove_app::catalog::game::CommandEntry;
use lastmove_app::protocol::{ExampleKind, Verb};
use lastmove_app::verbs::VERBS;

use crate::args;
use crate::failure::EXIT_CODES;
use crate::tools::Tool;

const ABOUT: &str = "An exact solver for two-player games: who wins under perfect play, and how";

const OVERVIEW: &str = "Examples:
  lastmove solve geography example:europe --start France
  lastmove strategy ghost example:animals --start ch
  lastmove table heaps kayles --period
  lastmove play chain example:capitals";

pub fn command() -> Command {
    with_options_of(&|_| true)
}

/// Only the verbs and the games that these arguments name get their options. Building all of them
/// would take longer than a small question does.
pub fn command_for(arguments: &[OsString]) -> Command {
    with_options_of(&|name| arguments.iter().any(|argument| argument == name))
}

fn with_options_of(is_named: &dyn Fn(&str) -> bool) -> Command {
    let verbs = VERBS.iter().map(|verb| match is_named(verb.name) {
        true => with_games(verb, is_named),
        false => Command::new(verb.name).about(verb.about),
    });
    Tool::augment_subcommands(Command::new("lastmove").subcommands(verbs))
        .about(ABOUT)
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_value_name("VERB")
        .subcommand_help_heading("Verbs")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(format!("{OVERVIEW}\n\nExit codes: {EXIT_CODES}"))
}

fn with_games(verb: &Verb, is_named: &dyn Fn(&str) -> bool) -> Command {
    let mut command = args::verb_command(verb);
    let mut overview = "Examples:".to_owned();
    for (game, entry) in args::games() {
        let [plain, fuller] = examples(verb, game.name, entry);
        let both = format!("Examples:{plain}{fuller}");
        command = command.subcommand(match is_named(game.name) {
            true => args::game_command(game).after_help(both),
            false => Command::new(game.name).about(game.about),
        });
        overview += &plain;
    }
    command.after_help(overview)
}

/// Two lines of the help, each after a line break.
fn examples(verb: &Verb, game: &str, entry: &CommandEntry) -> [String; 2] {
    let (kind, more) = verb.examples;
    let arguments = match kind {
        ExampleKind::Position => entry.position_examples,
        ExampleKind::Table => entry.table_examples,
        ExampleKind::Played => [entry.played_example; 2],
    };
    [0, 1].map(|at| {
        let line = ["lastmove", verb.name, game, arguments[at], more[at]].join(" ");
        format!("\n  {}", line.trim_end())
    })
}
