//! The command line's grammar. One definition feeds the parser and the help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::games::Game;
use crate::{picture, play};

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
    Moves(Listing),
    /// The outcome of every start
    Table(Listing),
    /// What the winner must remember to win from here
    Strategy(Planning),
    /// A game against the solver in the terminal
    ///
    /// The solver thinks for up to --timeout seconds a move, 3 by default, and says so if it has to guess.
    Play(play::Options),
    /// A picture: SVG, DOT, or an HTML page on which a click on a move shows what follows
    ///
    /// It searches for up to --timeout seconds, 10 by default, and draws the rest as unknown.
    Render(picture::Options),
    /// Answer an online judge's problem in its own format
    #[command(
        after_help = "Examples:\n  lastmove judge poj2599 cases.txt\n  lastmove judge cf455b < cases.txt"
    )]
    Judge {
        problem: Problem,
        /// The cases; standard input if left out or `-`
        file: Option<PathBuf>,
    },
    /// List the built-in inputs, or print one
    #[command(after_help = "Examples:\n  lastmove examples\n  lastmove examples chomp > mine.lua")]
    Examples {
        /// The example to print
        name: Option<String>,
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

#[derive(Debug, Args)]
pub struct Listing {
    /// Print the counts without the rows
    #[arg(long, global = true)]
    pub summary: bool,
    #[command(flatten)]
    pub request: Request,
}

#[derive(Debug, Args)]
pub struct Planning {
    /// Whose strategy [default: the winner's]
    #[arg(long, global = true)]
    pub player: Option<Player>,
    /// Follow a tree for this many of the opponent's moves [default: what fits a page or two]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub request: Request,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Player {
    First,
    Second,
}

impl From<Player> for lastmove::Player {
    fn from(player: Player) -> Self {
        if player == Player::First {
            Self::First
        } else {
            Self::Second
        }
    }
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
    #[command(subcommand)]
    pub game: Game,
    /// Swap the winner and the loser of every finished game
    #[arg(long, global = true)]
    pub misere: bool,
    /// Play a match of K rounds, 1 to 10^18; whoever wins the last round wins
    #[arg(long, global = true, value_name = "K", default_value = "1", value_parser = parse_count)]
    pub rounds: u64,
    /// Who starts the next round
    #[arg(long, global = true, value_name = "WHO", default_value = "loser")]
    pub next: Next,
    /// How to print the result
    #[arg(long, global = true, default_value = "text")]
    pub format: Format,
    /// Stop searching and print what is proved so far, as Ctrl-C does
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Cap on search memory, such as 512M or 8G; touched only as needed
    #[arg(long, global = true, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    pub memory: usize,
    /// Threads for a search [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Next {
    Loser,
    Winner,
    Alternate,
}

impl From<Next> for lastmove::Next {
    fn from(next: Next) -> Self {
        match next {
            Next::Loser => Self::Loser,
            Next::Winner => Self::Winner,
            Next::Alternate => Self::Alternate,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// A whole number, which may be written `1_000`, `1e18` or `10^18`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.trim().replace('_', "");
    let power = |base: &str, exponent: &str| {
        base.parse::<u64>()
            .ok()?
            .checked_pow(exponent.parse().ok()?)
    };
    let value = match (plain.split_once('^'), plain.split_once('e')) {
        (Some((base, exponent)), _) => power(base, exponent),
        (_, Some((factor, exponent))) => factor
            .parse::<u64>()
            .ok()
            .and_then(|factor| factor.checked_mul(power("10", exponent)?)),
        _ => plain.parse().ok(),
    };
    value.ok_or_else(|| {
        "expected a whole number up to 10^18, such as 3, 1e9 or 10^18; a list has commas, as in 3,4,5".into()
    })
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected seconds, such as 10 or 0.5".into())
}

fn parse_size(text: &str) -> Result<usize, String> {
    let upper = text.to_ascii_uppercase();
    let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|name| *name == unit.trim_end_matches("IB").trim_end_matches('B'));
    match number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(number, power)| number * 1024f64.powi(power as i32))
    {
        Some(bytes) if bytes >= f64::from(1 << 20) => Ok(bytes as usize),
        _ => Err("expected a size of at least 1M, such as 512M or 8G".into()),
    }
}
