//! Tokens on a graph.

use lastmove::{Budget, Solver, Token};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::graph_file::{self, DIRECTION, GRAPH};
use super::profile::{Display, Profile, Subject, Wording};
use crate::door::Door;
use crate::error::Result;
use crate::options::{Ability, Kind, OptionSpec, Options, Placement, Section};

const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help("A token's vertex; repeat it for several tokens [default: the first move places one]")
    .repeated()
    .value_name("VERTEX")
    .label("Tokens start on")
    .placeholder("the first move’s choice")
    .note("One place a line, for several tokens.")
    .about_input();

const COSTS: OptionSpec = OptionSpec::flag("costs")
    .help(
        "Each edge has a cost, in its third column or its weight. The first player wants play to end \
         at the least total, and the second wants the most, or no end",
    )
    .label("Edges have costs")
    .restarts();

const AT_STATION: &[(&str, &str)] = &[("graph", "example:streets"), ("start", "Station")];

pub static GAME: Game = Game {
    name: "token",
    about: "Tokens move along a graph's edges, and play may go on for ever",
    input: Some(GRAPH),
    sections: &[
        Section::new("Rules", Placement::Open, &[START, DIRECTION, COSTS]),
        graph_file::READING,
    ],
    abilities: &[Ability::FreshStarts, Ability::PlayableRows],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: [
            "example:streets --start Station",
            "example:streets --start Market --start Harbour",
        ],
        table_examples: ["example:streets", "example:streets --misere --format csv"],
        played_example: "example:streets --start Station --after Bridge",
        recognises: |_| false,
    }),
    python: PythonEntry {
        docstring: Some(
            "The graph is given as for `geography`. `start` is a node, or a list with one for \
             each token; a move is then a pair of nodes.",
        ),
        notation: Notation::Nodes,
    },
    page: Some(PageEntry {
        id: "token",
        title: "Tokens",
        teaser: "Drive through one-way streets. Who gets stuck, if anyone does?",
        rules: "Take turns to move a token along an edge. Whoever cannot move loses, and play may \
                go on for ever.",
        views: graph_file::VIEWS,
        defaults: AT_STATION,
        shortcuts: &[
            ("Every start", View::Starts, &[("graph", "example:streets")]),
            ("Play it", View::Play, AT_STATION),
        ],
        art: Art::Dots {
            path: "M48 44H98M90 39l8 5-8 5M118 36Q146 8 172 34M163 32l9 2-1-9M176 53Q146 80 120 \
                   54M129 56l-9-2 1 9",
            dots: &[(38, 44), (110, 44), (182, 44)],
        },
    }),
};

fn solver(options: &Options, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
    let graph = match options.file(&GRAPH).filter(|_| options.has(&COSTS)) {
        Some(name) => graph_file::read_with_values(name, options, door)?,
        None => graph_file::read(options, door)?,
    };
    let mut game = Token::new(graph).costs(options.has(&COSTS));
    if let Some(is_directed) = graph_file::is_directed(options)? {
        game = game.directed(is_directed);
    }
    for start in options.texts(&START) {
        game = game.start(start);
    }
    Ok(game.solver()?)
}

const ONE_TOKEN: Wording = Wording {
    moving: "putting the token on",
    standing: "The token is on",
    row: ["vertex", "vertices"],
    typed: "a place",
    how_to_move: "Name the vertex that the token moves to. Who cannot move loses.",
};

const SEVERAL_TOKENS: Wording = Wording {
    moving: "moving",
    standing: "The tokens are on",
    typed: "a move, as from>to",
    how_to_move: "Move one token along an edge: type FROM>TO. Who cannot move loses.",
    ..ONE_TOKEN
};

fn profile(options: &Options, _: &Solver) -> Profile {
    if options.has(&COSTS) {
        let wording = Wording {
            how_to_move: "Name the vertex that the token moves to. The first player wants play to \
                          end at the least total cost, and the second wants the most, or no end.",
            ..ONE_TOKEN
        };
        let caption =
            "Each box is a vertex, which the first player wins if play from it can be ended.";
        return Profile::new(wording, Subject::Map { caption }, Display::Text);
    }
    let wording = match options.texts(&START).count() {
        0 | 1 => ONE_TOKEN,
        _ => SEVERAL_TOKENS,
    };
    let caption = "Each box is a vertex, judged with a single token on it.";
    Profile::new(wording, Subject::Map { caption }, Display::Text)
}
