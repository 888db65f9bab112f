//! The verbs that are about no game.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use clap::{Subcommand, ValueEnum, ValueHint};
use lastmove::judge;
use lastmove_app::door::Door;
use lastmove_app::examples;
use lastmove_app::view::aligned;
use lastmove_host::files::Files;

use crate::failure::{Result, notice};
use crate::manual;
use crate::value::Calculation;

#[derive(Debug, Subcommand)]
pub enum Tool {
    /// Add and subtract the values of games, and draw their thermographs
    #[command(
        after_help = "Examples:\n  lastmove value '{2|0} + ^ - 1/2'\n  lastmove value '{4||2|0}' \
                      --output heat.svg"
    )]
    Value(Calculation),
    /// Answer an online judge's problem in its own format
    #[command(
        after_help = "Examples:\n  lastmove judge poj2599 cases.txt\n  lastmove judge cf455b < \
                      cases.txt"
    )]
    Judge {
        problem: Problem,
        /// The cases; standard input if left out or `-`
        #[arg(value_hint = ValueHint::AnyPath)]
        file: Option<OsString>,
    },
    /// List the built-in inputs, or print one
    #[command(after_help = "Examples:\n  lastmove examples\n  lastmove examples chomp > mine.lua")]
    Examples {
        /// The example to print
        name: Option<String>,
        /// Print the licence that a word list comes under, in place of the list
        #[arg(long, requires = "name")]
        licence: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  lastmove completions bash > lastmove.bash")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:\n  lastmove manual > lastmove.1")]
    Manual,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Problem {
    /// "A funny game", also called timus1045: geography on a tree
    #[value(alias = "timus1045")]
    Poj2599,
    /// "A Lot of Games": k rounds of the prefix game
    Cf455b,
}

/// `grammar` is that of the whole command.
pub fn run(tool: Tool, grammar: impl FnOnce() -> clap::Command) -> Result<()> {
    match tool {
        Tool::Value(calculation) => calculation.run()?,
        Tool::Judge { problem, file } => answer_judge(problem, &file.unwrap_or("-".into()))?,
        Tool::Examples { name, licence } => match name {
            Some(name) => print_example(&name, licence)?,
            None => list_examples()?,
        },
        Tool::Completions { shell } => manual::write_completions(shell, grammar())?,
        Tool::Manual => manual::write(&grammar())?,
    }
    Ok(())
}

fn answer_judge(problem: Problem, cases: &OsStr) -> Result<()> {
    let door: &mut dyn Door = &mut Files::new(|sentence| notice(sentence));
    let input = door.input(cases)?;
    let answers = match problem {
        Problem::Poj2599 => judge::poj2599(input)?,
        Problem::Cf455b => judge::cf455b(input)?,
    };
    Ok(io::stdout().write_all(answers.as_bytes())?)
}

fn print_example(name: &str, wants_licence: bool) -> Result<()> {
    let example = examples::find(name)?;
    if wants_licence {
        let own = concat!(
            "This example is part of lastmove: ",
            env!("CARGO_PKG_LICENSE"),
            "\n"
        );
        return Ok(io::stdout().write_all(example.notice.unwrap_or(own).as_bytes())?);
    }
    Ok(io::stdout().write_all(example.input().bytes())?)
}

fn list_examples() -> io::Result<()> {
    let lines = examples::ALL.iter().map(|example| {
        let input = format!("{}{}", examples::PREFIX, example.name());
        vec![input, example.games.join(", "), example.about.into()]
    });
    let header = ["Input", "Games", "What it is"];
    aligned::write(&mut io::stdout().lock(), &header, lines)
}
