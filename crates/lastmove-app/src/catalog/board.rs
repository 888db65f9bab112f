//! The built-in board games.

use lastmove::{Board, Budget, Solver, message, option};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::graph_file::{self, COLUMNS, FORMAT};
use super::own::{self, GRUNDY, VALUE};
use super::profile::{Display, Profile, Subject, Wording};
use super::text_file::{self, ENCODING, FOOTER, HEADER, SHEET};
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::{Ability, Choice, Condition, Content, Kind, OptionSpec, Options};
use crate::options::{Placement, Section};

const RULESETS: &[Choice] = &[
    Choice::new("connect4", "Connect Four")
        .rules("Drop a stone into a column. Whoever first has four in a line wins."),
    Choice::new("tictactoe", "Tic-tac-toe, and m,n,k games")
        .rules("Take an empty cell. Whoever first has a whole line wins."),
    Choice::new("qubic", "Qubic")
        .rules("Take a cell of a 4×4×4 cube. Whoever first has four in a line wins."),
    Choice::new("sets", "Any winning sets")
        .rules("Take a cell. Whoever first has all the cells of a set wins."),
    Choice::new("domineering", "Domineering")
        .rules("Left places dominoes upright, and Right across. Whoever cannot place loses."),
    Choice::new("cram", "Cram")
        .rules("Place a domino, either way round. Whoever cannot place loses."),
    Choice::new("col", "Col")
        .rules("Place a stone that touches none of your own. Whoever cannot place loses."),
    Choice::new("snort", "Snort")
        .rules("Place a stone that touches none of the opponent’s. Whoever cannot place loses."),
    Choice::new("nodekayles", "Node Kayles")
        .rules("Place a stone that touches no other. Whoever cannot place loses."),
    Choice::new("arckayles", "Arc Kayles")
        .rules("Take an edge with both its ends. Whoever cannot loses."),
    Choice::new("queens", "Queens")
        .rules("Place a queen that no other attacks. Whoever cannot place loses."),
    Choice::new("hex", "Hex").rules(
        "Take a cell. X wins by joining the top to the bottom, and O the left to the right.",
    ),
    Choice::new("clobber", "Clobber").rules(
        "Move a stone onto one of the opponent’s beside it, which is taken off. Whoever cannot \
         move loses.",
    ),
    Choice::new("nogo", "NoGo").rules(
        "Place a stone so that every group keeps an empty cell beside it. Whoever cannot place \
         loses.",
    ),
    Choice::new("toads", "Toads and Frogs").rules(
        "X goes right and O goes left, by a step or by a hop over one opponent. Whoever cannot \
         move loses.",
    ),
    Choice::new("chomp", "Chomp").rules(
        "Eat a square, with all below it and to its right. Whoever is left with only the top left \
         one loses.",
    ),
    Choice::new("dots", "Dots and Boxes")
        .rules("Draw a line between two dots. Whoever completes a box scores it, and moves again."),
    Choice::new("othello", "Othello").rules(
        "Place a stone that encloses some of the opponent’s, which become yours. More stones win.",
    ),
    Choice::new("kalah", "Kalah").rules(
        "Sow the seeds of one of your pits. A last seed in your store earns another move, and one \
         in an empty pit of yours captures. More seeds win.",
    ),
    Choice::new("hackenbush", "Hackenbush").rules(
        "Cut an edge, and all falls that no longer reaches the ground. Left cuts blue, Right red, \
         and either green. Whoever cannot cut loses.",
    ),
];

const RULESET: OptionSpec = OptionSpec::text("ruleset")
    .presets(RULESETS)
    .help(
        "tictactoe, connect4, qubic, sets, domineering, cram, col, snort, nodekayles, arckayles, \
         queens, hex, clobber, nogo, toads, chomp, dots, othello, kalah or hackenbush",
    )
    .required()
    .label("Game")
    .page_default("connect4")
    .restarts();

/// On the page, the usual ruleset is the empty value.
const fn for_rulesets(names: &'static [&'static str]) -> Condition {
    Condition::is("ruleset", names)
}

const HAS_SIZE: Condition = Condition::is_not("ruleset", &["qubic", "sets", "kalah", "hackenbush"]);
const IS_KALAH: Condition = for_rulesets(&["kalah"]);

/// The games that are lost by who cannot move, and that have no sides.
const IS_IMPARTIAL: Condition =
    for_rulesets(&["cram", "nodekayles", "arckayles", "queens", "chomp"]);
const HAS_VALUES: Condition = for_rulesets(&[
    "domineering",
    "col",
    "snort",
    "clobber",
    "nogo",
    "toads",
    "hackenbush",
]);

const fn number(name: &'static str, help: &'static str, condition: Condition) -> OptionSpec {
    let spec = OptionSpec::integer(name, 1).help(help);
    spec.placeholder("as usual").only_if(condition).restarts()
}

const WIDTH: OptionSpec = number(
    "width",
    "The columns; in dots, of boxes [default: the ruleset's]",
    HAS_SIZE,
);
const HEIGHT: OptionSpec = number(
    "height",
    "The rows [default: the ruleset's, or the width if its board is square]",
    HAS_SIZE,
);
const LINE: OptionSpec = number(
    "line",
    "How many stones in a line win [default: 3 in tictactoe, 4 in connect4]",
    for_rulesets(&["", "connect4", "tictactoe"]),
)
.label("Stones in a line");
const PITS: OptionSpec = number(
    "pits",
    "In kalah, each player's pits [default: 6]",
    IS_KALAH,
);
const SEEDS: OptionSpec = number(
    "seeds",
    "In kalah, the seeds in each pit [default: 4]",
    IS_KALAH,
);

const EMPTY_CAPTURES: OptionSpec = OptionSpec::flag("empty_captures")
    .help("In kalah, a last seed is captured even if the pit opposite is empty")
    .only_if(IS_KALAH)
    .restarts();

const SETS: OptionSpec = OptionSpec::input("sets", Content::Sets)
    .help("For sets: a file with a winning set on each line, and spaces between its cells")
    .label("Winning sets")
    .only_if(for_rulesets(&["sets"]))
    .restarts();

const GRAPH: OptionSpec = OptionSpec::input("graph", Content::Graph)
    .help("Play col, snort, nodekayles or arckayles on this graph, and not on a grid; or the drawing of \
         hackenbush, whose edges have a color")
    .label("A graph, in place of the grid")
    .only_if(for_rulesets(&["col", "snort", "nodekayles", "arckayles", "hackenbush"]))
    .restarts();

const GROUND: OptionSpec = OptionSpec::new("ground", Kind::Position)
    .help("In hackenbush, a vertex on the ground; repeat it for several")
    .repeated()
    .value_name("VERTEX")
    .label("On the ground")
    .note("One vertex a line.")
    .only_if(for_rulesets(&["hackenbush"]));

const MIRRORED: OptionSpec = graph_file::MIRRORED
    .help("In hackenbush: what an edge is that is listed from both its ends")
    .only_if(for_rulesets(&["hackenbush"]))
    .restarts();

const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help(
        "A diagram such as 'X.O|.#.': the rows from the top, with . for an empty cell, # for none, \
         and X and O for stones",
    )
    .value_name("DIAGRAM")
    .label("Start from")
    .placeholder("a diagram, such as X.O|.#.");

const TURN: OptionSpec = OptionSpec::new("turn", Kind::Side)
    .help(
        "Who begins: 1, X or Left; or 2, O or Right [default: 1; in line games and hex, who has \
         fewer stones]",
    )
    .label("Who begins")
    .placeholder("1 or 2");

const READING: &[OptionSpec] = &[FORMAT, COLUMNS, HEADER, FOOTER, SHEET, ENCODING];

pub static GAME: Game = Game {
    name: "board",
    about: "Connect Four, Domineering, Hex and other board games",
    input: Some(RULESET),
    sections: &[
        Section::new(
            "Board",
            Placement::Open,
            &[WIDTH, HEIGHT, LINE, PITS, SEEDS, EMPTY_CAPTURES, SETS],
        ),
        Section::new(
            "Start and values",
            Placement::Folded,
            &[
                START,
                TURN,
                GRAPH,
                GROUND,
                MIRRORED,
                GRUNDY.only_if(IS_IMPARTIAL),
                VALUE.only_if(HAS_VALUES),
            ],
        ),
        Section::new("Reading the graph", Placement::Input, READING),
    ],
    abilities: &[
        Ability::ShapedByStart,
        Ability::PlayableRows,
        Ability::Cluster,
    ],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: [
            "connect4 --width 6 --height 4",
            "domineering --start '...|.#.|...' --value",
        ],
        table_examples: ["tictactoe --after b2", "cram --width 3 --grundy"],
        played_example: "tictactoe --after a1 --after b1 --after b2",
        recognises: |name| Board::new(name).is_ok(),
    }),
    python: PythonEntry {
        docstring: Some(
            "The ruleset is \"connect4\", \"domineering\", \"hex\" or another. `start` is a diagram \
             such as \"X.O|.#.\". A move is a cell such as \"a1\", two cells such as \"a1-a2\", or a \
             column's or a pit's number. `sets` is a file, or a list of the winning sets.",
        ),
        notation: Notation::Nodes,
    },
    page: Some(PageEntry {
        id: "board",
        title: "Board games",
        teaser: "Connect Four, Domineering, Hex and more. Which moves win?",
        rules: "Drop a stone into a column. Whoever first has four in a line wins.",
        views: own::VIEWS,
        defaults: &[("width", "5"), ("height", "4")],
        shortcuts: &[
            (
                "Domineering",
                View::Explore,
                &[("ruleset", "domineering"), ("width", "6")],
            ),
            ("Hex", View::Explore, &[("ruleset", "hex")]),
            (
                "Play it",
                View::Play,
                &[("ruleset", "connect4"), ("level", "easy")],
            ),
        ],
        art: Art::Dots {
            path: "M76 11h88v66h-88zM98 11v66M120 11v66M142 11v66M76 33h88M76 55h88",
            dots: &[
                (131, 22),
                (87, 66),
                (109, 44),
                (109, 66),
                (131, 44),
                (131, 66),
            ],
        },
    }),
};

fn solver(options: &Options, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
    let mut game = Board::new(options.text(&RULESET).unwrap_or_default())?
        .empty_captures(options.has(&EMPTY_CAPTURES))
        .grundy(options.has(&GRUNDY))
        .value(options.has(&VALUE));
    let setters = [
        Board::width,
        Board::height,
        Board::line,
        Board::pits,
        Board::seeds,
    ];
    for (spec, set) in [WIDTH, HEIGHT, LINE, PITS, SEEDS].iter().zip(setters) {
        if let Some(number) = options.number(spec) {
            game = set(game, number);
        }
    }
    if let Some(diagram) = options.text(&START) {
        game = game.start(diagram);
    }
    if let Some(answer) = options.text(&MIRRORED) {
        game = game.mirrored_once(answer == "once");
    }
    for vertex in options.texts(&GROUND) {
        game = game.ground(vertex);
    }
    if let Some(player) = options.text(&TURN) {
        game = game.turn(player);
    }
    if let Some(name) = options.file(&SETS) {
        game = game.sets(text_file::open(name, options, door)?);
    }
    let is_used = |spec: &OptionSpec| spec.name == ENCODING.name && options.has(&SETS);
    if let Some(name) = options.file(&GRAPH) {
        let graph = match game.ruleset() {
            "hackenbush" => graph_file::read_with_values(name, options, door)?,
            _ => graph_file::parse(text_file::open(name, options, door)?, options)?,
        };
        game = game.graph(graph);
    } else if let Some(spec) = READING
        .iter()
        .find(|spec| options.has(spec) && !is_used(spec))
    {
        return Err(Error::usage(message!(
            option(spec.name),
            " is about ",
            option(GRAPH.name),
            ", which is not given"
        )));
    }
    Ok(game.solver()?)
}

fn profile(options: &Options, _: &Solver) -> Profile {
    let wording = Wording {
        moving: "playing",
        standing: "The position is",
        row: ["position", "positions"],
        typed: "a move",
        how_to_move: "Type a cell such as b2, two cells such as a1-a2, or the number of a column or \
                      a pit; /moves lists the moves.",
    };
    let wording = match options.has(&GROUND) {
        true => Wording {
            moving: "cutting",
            typed: "an edge",
            how_to_move: "Type the two ends of the edge to cut, such as a-b; /moves lists the moves.",
            ..wording
        },
        false => wording,
    };
    Profile {
        asks_for_values: options.has(&GRUNDY) || options.has(&VALUE),
        ..Profile::new(wording, Subject::Board, Display::Text)
    }
}

#[test]
fn every_ruleset_is_offered() {
    let help = RULESET.help.replace(" or ", ", ");
    assert!(help.split(", ").eq(Board::rulesets()));
    assert!(Board::rulesets().all(|name| RULESETS.iter().any(|choice| choice.name == name)));
}
