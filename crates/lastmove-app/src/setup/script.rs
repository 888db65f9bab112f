//! The options of `script`.

use lastmove::{Budget, Graph, Script, Solver, WordList, message, option};
use serde::{Deserialize, Serialize};

use super::graph_file::direction;
use super::own::OwnOptions;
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
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    own: OwnOptions,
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
}

impl Rules for ScriptOptions {
    fn solver(&self, door: &mut dyn Door, budget: &Budget) -> Result<Solver> {
        let mut game = Script::new(self.file.open(door)?)
            .sum(&self.own.start)
            .needs_start(false)
            .grundy(self.own.grundy)
            .value(self.own.value);
        if let Some(player) = &self.own.turn {
            game = game.turn(player);
        }
        if let Some(Count(last)) = self.own.up_to {
            game = game.up_to(last);
        }
        for setting in &self.set {
            let Some((name, value)) = setting
                .split_once('=')
                .filter(|(name, _)| !name.trim().is_empty())
            else {
                return Err(Error::usage(message!(
                    option("set"),
                    " takes NAME=VALUE, not \"{setting}\""
                )));
            };
            game = game.set(name.trim(), value);
        }
        let directed = direction(self.directed, self.undirected)?;
        if let Some(graph) = &self.graph {
            game = game.graph(Graph::read(graph.open(door)?)?, directed);
        } else if directed.is_some() {
            return Err(Error::usage(message!(
                option("directed"),
                " and ",
                option("undirected"),
                " are about ",
                option("graph"),
                ", which is not given"
            )));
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
        self.own.played()
    }

    fn wording(&self) -> Wording {
        self.own.wording()
    }

    fn asks_for_values(&self) -> bool {
        self.own.asks_for_values()
    }

    fn wording_in(&self, solver: &Solver) -> Wording {
        self.own.wording_in(solver)
    }

    fn can_have_pattern(&self) -> bool {
        self.own.can_have_pattern()
    }

    fn table_flag(&self) -> Option<&'static str> {
        self.own.table_flag()
    }

    fn subject(&self) -> Subject {
        self.own.subject()
    }
}
