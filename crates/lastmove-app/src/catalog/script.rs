//! A game whose rules are a Lua script.

use lastmove::{Budget, Graph, Script, Solver, with_options};

use super::game::{CommandEntry, Game, Notation, PythonEntry};
use super::graph_file::{self, DIRECTION};
use super::own::{self, GRUNDY, START, TURN, UP_TO, VALUE};
use super::word_file;
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::numbers::Count;
use crate::options::{Content, Kind, OptionSpec, Options, Section};

const FILE: OptionSpec = OptionSpec::input("file", Content::Script)
    .help("A Lua script with the rules, or `-` for standard input")
    .required();

const SET: OptionSpec = OptionSpec::new("set", Kind::Assignment)
    .help(
        "Give the script args.NAME: the value as JSON if it is JSON, else as text; repeat it for \
         several",
    )
    .repeated();

const GRAPH: OptionSpec =
    OptionSpec::input("graph", Content::Graph).help("Give the script a graph, as args.graph");

const WORDS: OptionSpec =
    OptionSpec::input("words", Content::Words).help("Give the script a word list, as args.words");

pub static GAME: Game = Game {
    name: "script",
    about: "Your own game, written in Lua",
    input: Some(FILE),
    sections: &[
        own::START_AND_VALUES,
        own::TABLE,
        Section::input(&[SET, GRAPH, DIRECTION, WORDS]),
    ],
    abilities: own::ABILITIES,
    solver,
    profile: own::profile,
    command: Some(CommandEntry {
        position_examples: ["example:squares --start 12", "example:tictactoe --after b2"],
        table_examples: [
            "example:squares --start 99",
            "example:sheets --up-to 9 --grundy",
        ],
        played_example: "example:tictactoe --after a1 --after b1 --after b2",
        recognises: |name| name.ends_with(".lua"),
    }),
    python: PythonEntry {
        docstring: Some("The script is a path or an open file. `set` is a dict of its arguments."),
        notation: Notation::Json,
    },
    page: None,
};

fn solver(options: &Options, door: &mut dyn Door, budget: &Budget) -> Result<Solver> {
    let mut game = Script::new(door.input(options.file(&FILE).unwrap_or_default())?)
        .sum(options.texts(&START))
        .needs_start(false)
        .grundy(options.has(&GRUNDY))
        .value(options.has(&VALUE));
    if let Some(player) = options.text(&TURN) {
        game = game.turn(player);
    }
    if let Some(Count(last)) = options.number(&UP_TO) {
        game = game.up_to(last);
    }
    for (name, value) in options.texts(&SET).filter_map(|text| text.split_once('=')) {
        game = game.set(name.trim(), value);
    }
    let is_directed = graph_file::is_directed(options)?;
    if let Some(name) = options.file(&GRAPH) {
        game = game.graph(Graph::read(door.input(name)?)?, is_directed);
    } else if is_directed.is_some() {
        return Err(Error::usage(with_options(
            "[directed] and [undirected] are about [graph], which is not given",
        )));
    }
    if let Some(name) = options.file(&WORDS) {
        game = game.words(word_file::read_further(name, door)?);
    }
    Ok(game.solver(budget)?)
}
