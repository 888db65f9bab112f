//! A game whose rules are a Lua script.

use lastmove::{Budget, Script, Solver, message, option, with_options};

use super::game::{CommandEntry, Game, Notation, PythonEntry};
use super::graph_file::{self, COLUMNS, DIRECTION};
use super::own::{self, GRUNDY, START, TURN, UP_TO, VALUE};
use super::text_file::{self, ENCODING, FOOTER, HEADER, SHEET};
use super::word_file::{self, COLUMN};
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::numbers::Count;
use crate::options::{Choice, Content, Kind, OptionSpec, Options, Placement, Section};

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

const INPUT: OptionSpec = OptionSpec::input("input", Content::Raw)
    .help("Give the script a file's text, untouched, as args.input; `-` for standard input");

/// The layouts of a table that a refusal may ask for. Other formats are recognised.
const FORMAT: OptionSpec = text_file::format(&[
    Choice::new("csv", "csv").help("A table"),
    Choice::new("edges", "edges").help("A graph with two labels a line"),
    Choice::new("counted", "counted").help("The same under a first line `n m`"),
    Choice::new("adjacency", "adjacency").help("A vertex and its neighbours on each line"),
    Choice::new("matrix", "matrix").help("An adjacency matrix"),
    Choice::new("lines", "lines").help("One word a line"),
    Choice::new("glossary", "glossary").help("Words with numbers or glosses"),
    Choice::new("separated", "separated").help("Several words a line"),
]);

const READING: &[OptionSpec] = &[FORMAT, COLUMNS, COLUMN, HEADER, FOOTER, SHEET, ENCODING];

pub static GAME: Game = Game {
    name: "script",
    about: "Your own game, written in Lua",
    input: Some(FILE),
    sections: &[
        own::START_AND_VALUES,
        own::TABLE,
        Section::input(&[SET, GRAPH, DIRECTION, WORDS, INPUT]),
        Section::new(
            "Reading the graph, or else the words",
            Placement::Input,
            READING,
        ),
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
        check_format(options, &graph_file::FORMAT, "a graph")?;
        let input =
            text_file::open(name, options, door)?.keep_attributes(game.asks_for_attributes());
        game = game.graph(graph_file::parse(input, options)?, is_directed);
    } else if is_directed.is_some() {
        return Err(Error::usage(with_options(
            "[directed] and [undirected] are about [graph], which is not given",
        )));
    }
    match options.file(&WORDS) {
        Some(name) if options.has(&GRAPH) => {
            game = game.words(word_file::read_further(name, door)?)
        }
        Some(name) => {
            check_format(options, &word_file::FORMAT, "a word list")?;
            game = game.words(word_file::read_alone(name, options, door)?);
        }
        None => {}
    }
    if let Some(name) = options.file(&INPUT) {
        game = game.input(door.input(name)?);
    }
    refuse_unused(options)?;
    Ok(game.solver(budget)?)
}

/// Refuses a format that is not among those of `known`.
fn check_format(options: &Options, known: &OptionSpec, content: &str) -> Result<()> {
    match options.text(&FORMAT) {
        Some(format) if known.kind.read(format.as_ref()).is_err() => {
            let cause = message!(option(FORMAT.name), " {format} is no format of {content}");
            Err(Error::usage(cause))
        }
        _ => Ok(()),
    }
}

fn refuse_unused(options: &Options) -> Result<()> {
    let is_used = |spec: &OptionSpec| match options.has(&GRAPH) {
        true => spec.name != COLUMN.name,
        false => options.has(&WORDS) && spec.name != COLUMNS.name,
    };
    match READING
        .iter()
        .find(|spec| options.has(spec) && !is_used(spec))
    {
        Some(spec) => Err(Error::usage(message!(
            option(spec.name),
            " fits no file that is given"
        ))),
        None => Ok(()),
    }
}
