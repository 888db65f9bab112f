//! Geography.

use lastmove::{Budget, Burn, Geography, Solver};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::graph_file::{self, DIRECTION, GRAPH};
use super::profile::{Display, Profile, Subject, Wording};
use crate::door::Door;
use crate::error::Result;
use crate::options::{Ability, Choice, Condition, Kind, OptionSpec, Options, Placement, Section};

const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help("The token's vertex [default: the first move places it anywhere]")
    .value_name("VERTEX")
    .label("The token starts on")
    .placeholder("the first move’s choice")
    .about_input();

const BURN: OptionSpec = OptionSpec::text("burn")
    .help("What a move destroys")
    .choices(&[
        Choice::new("vertex", "The place that it leaves").help("The vertex that the token leaves"),
        Choice::new("edge", "Its edge")
            .help("The edge that the token takes")
            .rules(
                "Take turns to move a token along an edge, and use no edge twice. Whoever cannot \
                 move loses.",
            ),
    ])
    .default("vertex")
    .value_name("WHAT")
    .label("A move uses up");

const MIRRORED: OptionSpec = graph_file::MIRRORED
    .only_if(Condition::is("burn", &["edge"]))
    .about_input();

pub static GAME: Game = Game {
    name: "geography",
    about: "A token moves along a graph's edges and may never come back",
    input: Some(GRAPH),
    sections: &[
        Section::new(
            "Rules",
            Placement::Open,
            &[START, BURN, DIRECTION, MIRRORED],
        ),
        graph_file::READING,
    ],
    abilities: &[Ability::FreshStarts, Ability::UsesUp, Ability::Cluster],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: [
            "example:europe --start France",
            "example:airports --start Oslo --rounds 2",
        ],
        table_examples: ["example:europe", "example:europe --summary --format json"],
        played_example: "example:airports --start Oslo --after Tromsø --after Alta",
        recognises: |_| false,
    }),
    python: PythonEntry {
        docstring: Some(
            "The graph is a path, an open file, pairs, a networkx graph, or a mapping from each \
             node to those that it leads to. Its own nodes are the `start` and the moves. \
             `burn=\"edge\"` lets a move destroy its edge, and not the vertex that it leaves.",
        ),
        notation: Notation::Nodes,
    },
    page: Some(PageEntry {
        id: "geography",
        title: "Geography",
        teaser: "Travel across a map, and never come back. Who is stranded?",
        rules: "Take turns to move a token along an edge, never to a place where it has been. \
                Whoever cannot move loses.",
        views: graph_file::VIEWS,
        defaults: &[("graph", "example:europe"), ("start", "France")],
        shortcuts: &[
            ("Draw your own", View::Starts, &[("graph", "new:drawing")]),
            (
                "Play it",
                View::Play,
                &[("graph", "example:europe"), ("start", "Austria")],
            ),
        ],
        art: Art::Dots {
            path: "M50 48L92 22L138 30L190 20M92 22L100 66L138 30L156 66L100 66L50 48M156 66L196 \
                   56",
            dots: &[
                (138, 30),
                (50, 48),
                (92, 22),
                (100, 66),
                (156, 66),
                (190, 20),
                (196, 56),
            ],
        },
    }),
};

fn solver(options: &Options, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
    let burn = options.choice(&BURN).unwrap_or_default();
    let mut game = Geography::new(graph_file::read(options, door)?).burn(burn);
    if let Some(is_directed) = graph_file::is_directed(options)? {
        game = game.directed(is_directed);
    }
    if let Some(answer) = options.text(&MIRRORED) {
        game = game.mirrored_once(answer == "once");
    }
    if let Some(start) = options.text(&START) {
        game = game.start(start);
    }
    Ok(game.solver()?)
}

fn profile(options: &Options, _: &Solver) -> Profile {
    let wording = Wording {
        moving: "putting the token on",
        standing: "The token is on",
        row: ["start", "starts"],
        typed: "a place",
        how_to_move: "Name the vertex that the token moves to. Who cannot move loses.",
    };
    let caption = "Each box is a vertex, judged as the start of a fresh game.";
    let display = match options.choice(&BURN) {
        Some(Burn::Edge) => Display::UsedEdges,
        _ => Display::UsedVertices,
    };
    Profile::new(wording, Subject::Map { caption }, display)
}
