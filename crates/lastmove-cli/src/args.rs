//! The command line's verbs. Their options, and the games', come from the shared crate.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use lastmove::Player;
use lastmove_app::limits::Limits;
use lastmove_app::play::options::PlayOptions;
use lastmove_app::question::{ListOptions, ProofOptions, StrategyOptions, TableOptions};
use lastmove_app::setup::Setup;
use lastmove_app::view::Format;

/// An exact solver for two-player games: who wins under perfect play, and how
#[derive(Debug, Parser)]
#[command(
    name = "lastmove",
    version,
    subcommand_value_name = "VERB",
    subcommand_help_heading = "Verbs"
)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Who wins from this position, and a best move
    Solve(Request),
    /// Every legal move here, and how it ends
    Moves(With<ListOptions>),
    /// The outcome of every start
    Table(With<TableOptions>),
    /// What the winner must remember to win from here
    Strategy(With<StrategyOptions>),
    /// A move to make now, proved or not
    ///
    /// It thinks for up to --timeout seconds, 3 by default, and says so if it has to guess.
    Suggest(Request),
    /// Each move played so far, judged, with its mistakes
    ///
    /// It searches for up to --timeout seconds, 10 by default, from the last move backwards.
    Review(Request),
    /// A game against the solver in the terminal
    ///
    /// The solver thinks for up to --timeout seconds a move, 3 by default, and says so if it has to guess.
    Play(With<PlayOptions>),
    /// A picture: SVG, DOT, or an HTML page on which a click on a move shows what follows
    ///
    /// It searches for up to --timeout seconds, 10 by default, and draws the rest as unknown.
    Render(With<RenderOptions>),
    /// As solve, and write a proof that `check` or another program can verify
    Prove(With<ProveOptions>),
    /// Whether a proof holds for this input, these rules and this position
    ///
    /// It knows only the bare rules, and searches nothing. It exits with 1 if the proof does not hold.
    Check(With<CheckOptions>),
    /// Answer an online judge's problem in its own format
    #[command(
        after_help = "Examples:\n  lastmove judge poj2599 cases.txt\n  lastmove judge cf455b < cases.txt"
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

/// A verb's own options, then a game.
#[derive(Debug, Args)]
pub struct With<O: Args> {
    #[command(flatten)]
    pub options: O,
    #[command(flatten)]
    pub request: Request,
}

#[derive(Debug, Args)]
pub struct RenderOptions {
    /// Where to write the picture: FILE.svg, FILE.html or FILE.dot
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// For ghost: whose strategy [default: the winner's]
    #[arg(long, global = true)]
    pub player: Option<Player>,
}

#[derive(Debug, Args)]
pub struct ProveOptions {
    /// Where to write the proof; it is gzipped if its name ends in .gz
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub proof: ProofOptions,
}

#[derive(Debug, Args)]
pub struct CheckOptions {
    /// The proof, or `-` for standard input
    #[arg(long, global = true, value_name = "FILE")]
    pub proof: Option<PathBuf>,
}

/// A game, and the options that every game has.
#[derive(Debug, Args)]
#[command(
    subcommand_value_name = "GAME",
    subcommand_help_heading = "Games",
    disable_help_subcommand = true
)]
#[command(next_help_heading = "Options of every game")]
pub struct Request {
    #[command(flatten)]
    pub setup: Setup,
    /// How to print the result
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
    /// Go on from this file if it exists, and keep in it what is proved
    #[arg(long, global = true, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;
    use lastmove_app::setup;
    use serde_json::json;

    use super::*;

    /// The flags, the help and the fields of a setup in JSON are one definition.
    #[test]
    fn each_flag_of_a_game_is_a_field_of_its_setup() {
        let mut root = Cli::command();
        root.build();
        for game in root.find_subcommand("solve").unwrap().get_subcommands() {
            let cli = Cli::parse_from(["lastmove", "solve", game.get_name(), "input"]);
            let Verb::Solve(request) = cli.verb else {
                panic!("{cli:?}")
            };
            let written = json!(request.setup);
            assert_eq!(setup::from_json(written.clone()).unwrap(), request.setup);
            let mut fields = BTreeSet::new();
            for object in [
                written,
                json!(request.limits),
                json!({"format": 0, "help": 0, "save": 0}),
            ] {
                fields.extend(object.as_object().unwrap().keys().cloned());
            }
            let mut flags = BTreeSet::from(["game".to_owned()]);
            for argument in game.get_arguments() {
                assert!(argument.get_help().is_some(), "{argument}");
                flags.insert(argument.get_id().to_string());
            }
            assert_eq!(flags, fields);
        }
    }
}
