//! The options of `script`.

use lastmove::{Budget, Graph, Player, Script, Solver, WordList};
use serde::{Deserialize, Serialize};

use super::graph_file::direction;
use super::played::Played;
use super::rules::{Rules, Subject};
use super::word_file::with_affixes;
use crate::door::{Door, Source};
use crate::error::{Error, Result};
use crate::numbers::Count;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ScriptOptions {
    /// A Lua script with the rules, or `-` for standard input
    #[cfg_attr(feature = "clap", arg(value_hint = clap::ValueHint::AnyPath))]
    file: Source,
    /// The position as JSON, such as 20 or [3,5]; repeat it for a sum [default: the script's own start]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "POSITION",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    #[serde(default)]
    start: Vec<String>,
    /// Which of the script's players begins [default: the first]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME", help_heading = "Position")
    )]
    turn: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// Give the script args.NAME: the value as JSON if it is JSON, else as text; repeat it for several
    #[serde(default)]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE", help_heading = "Input")
    )]
    set: Vec<String>,
    /// Give the script a graph, as args.graph
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath, help_heading = "Input"))]
    graph: Option<Source>,
    /// The graph's edges lead one way only; formats that state their direction need no flag
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Input"))]
    directed: bool,
    /// The graph's edges lead both ways, whatever the file says
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Input"))]
    undirected: bool,
    /// Give the script a word list, as args.words
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath, help_heading = "Input"))]
    words: Option<Source>,
    /// With table: a row for each integer from 0 to N, or for each pair of them if the start is a pair
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    up_to: Option<Count>,
    /// Also find canonical forms and their temperatures
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    value: bool,
    /// Also find Grundy values
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    grundy: bool,
}

impl Rules for ScriptOptions {
    fn solver(&self, door: &mut dyn Door, budget: &Budget) -> Result<Solver> {
        let mut game = Script::new(self.file.open(door)?)
            .sum(&self.start)
            .needs_start(false)
            .grundy(self.grundy)
            .value(self.value);
        if let Some(player) = &self.turn {
            game = game.turn(player);
        }
        if let Some(Count(last)) = self.up_to {
            game = game.up_to(last);
        }
        for setting in &self.set {
            let Some((name, value)) = setting
                .split_once('=')
                .filter(|(name, _)| !name.trim().is_empty())
            else {
                return Err(Error::usage(format!(
                    "--set takes NAME=VALUE, not \"{setting}\""
                )));
            };
            game = game.set(name.trim(), value);
        }
        let directed = direction(self.directed, self.undirected)?;
        if let Some(graph) = &self.graph {
            game = game.graph(Graph::read(graph.open(door)?)?, directed);
        } else if directed.is_some() {
            return Err(Error::usage(
                "--directed and --undirected are about --graph, which is not given",
            ));
        }
        if let Some(words) = &self.words {
            game = game.words(WordList::read(with_affixes(
                words.open(door)?,
                words,
                door,
            )?)?);
        }
        Ok(game.solver(budget)?)
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        Wording {
            moving: "moving to",
            standing: "The position is",
            row: ["position", "positions"],
            how_to_move: "Type the position that your move leads to. Who cannot move loses.",
        }
    }

    fn asks_for_values(&self) -> bool {
        self.grundy || self.value
    }

    fn wording_in(&self, solver: &Solver) -> Wording {
        let is_plain = solver.side(Player::First).is_none() && solver.lead().is_none();
        let mut wording = self.wording();
        if solver.has_named_moves() {
            wording.moving = "playing";
            wording.how_to_move = "Type the name of your move; /moves lists them.";
        } else if !is_plain {
            wording.how_to_move = "Type the position that your move leads to.";
        }
        wording
    }

    fn can_have_pattern(&self) -> bool {
        true
    }

    fn table_flag(&self) -> Option<&'static str> {
        self.up_to.map(|_| "--up-to")
    }

    fn subject(&self) -> Subject {
        Subject::Positions
    }
}
