//! A game whose rules are functions in the door's own language, and what it shares with every game
//! on the [`Rules`] trait.

use lastmove::rules::Rules;
use lastmove::{Contest, Player, Solver};

use super::game::{Art, Game, Notation, PageEntry, PythonEntry, View};
use super::game::{EXPLORE, PLAY, REVIEW};
use super::profile::{Display, Profile, Subject, Wording};
use crate::error::{Error, Result};
use crate::options::numbers::Count;
use crate::options::{Ability, Content, Kind, OptionSpec, Options, Placement, Section};

/// The page's worker runs it, so the engine never opens it.
const SCRIPT: OptionSpec = OptionSpec::input("script", Content::Script)
    .label("Rules")
    .only_on_page();

pub(super) const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help(
        "The position as JSON, such as 20 or [3,5]; repeat it for a sum [default: the rules' own \
         start]",
    )
    .repeated()
    .label("Start from")
    .placeholder("the rules’ own start")
    .note("Several lines make a sum, in which each move is made in just one part.")
    .about_input();

pub(super) const TURN: OptionSpec = OptionSpec::new("turn", Kind::Side)
    .help("Which of the players begins [default: the first]")
    .label("Who begins")
    .placeholder("the first of the players")
    .about_input();

pub(super) const GRUNDY: OptionSpec = OptionSpec::flag("grundy")
    .help("Also find Grundy values")
    .label("Grundy values")
    .about_input();

pub(super) const VALUE: OptionSpec = OptionSpec::flag("value")
    .help("Also find canonical forms and their temperatures")
    .label("Canonical forms and temperatures")
    .about_input();

pub(super) const UP_TO: OptionSpec = OptionSpec::new("up_to", Kind::Count)
    .help(
        "A row for each integer from 0 to N, or for each list of as many of them as the start has",
    )
    .label("Positions from 0 up to")
    .placeholder("all that play reaches");

pub const START_AND_VALUES: Section = Section::new(
    "Start and values",
    Placement::Folded,
    &[START, TURN, GRUNDY, VALUE],
);

pub const TABLE: Section = Section::new("With table", Placement::Table, &[UP_TO]);

pub const ABILITIES: &[Ability] = &[
    Ability::NumberedRows,
    Ability::PlayableRows,
    Ability::Cluster,
];

pub const VIEWS: &[(View, &str)] = &[EXPLORE, PLAY, (View::Starts, "Every position"), REVIEW];

pub static GAME: Game = Game {
    name: "rules",
    about: "Your own game, in the language of the door",
    input: Some(SCRIPT),
    sections: &[START_AND_VALUES, TABLE],
    abilities: ABILITIES,
    // The door has the functions, so it calls `solver` itself.
    solver: |_, _, _| Err(Error::usage("the functions of these rules are not given")),
    profile,
    command: None,
    python: PythonEntry {
        docstring: None,
        notation: Notation::Text,
    },
    page: Some(PageEntry {
        id: "own",
        title: "Your own game",
        teaser: "Write the rules in a few lines of JavaScript, and have them solved.",
        rules: "Write the rules of any game for two players who see everything, in JavaScript.",
        views: VIEWS,
        defaults: &[("script", "example:tictactoe")],
        shortcuts: &[
            (
                "Connect Four",
                View::Explore,
                &[("script", "example:connect4")],
            ),
            ("Chomp", View::Explore, &[("script", "example:chomp")]),
            ("Dots", View::Play, &[("script", "example:dots")]),
        ],
        art: Art::Dots {
            path: "M108 10v68M132 10v68M86 32h68M86 56h68M91 15l11 11M102 15l-11 11M138 62l11 \
                   11M149 62l-11 11",
            dots: &[(120, 44), (144, 20)],
        },
    }),
};

/// Sets up any rules with the options of [`START_AND_VALUES`] and [`TABLE`]. Play begins from
/// `usual_start` unless the options name another.
pub fn solver<R: Rules + 'static>(
    rules: R,
    usual_start: Option<R::Position>,
    options: &Options,
) -> Result<Solver> {
    let mut starts = Vec::new();
    for name in options.texts(&START) {
        starts.push(rules.parse(name)?);
    }
    if starts.is_empty() {
        starts.extend(usual_start);
    }
    let terms = rules.terms();
    let mut contest = Contest::sum(rules, starts)
        .grundy(options.has(&GRUNDY))
        .value(options.has(&VALUE));
    if let Some(player) = options.text(&TURN) {
        contest = contest.turn(terms.seat(player)?);
    }
    if let Some(Count(last)) = options.number(&UP_TO) {
        contest = contest.up_to(last);
    }
    Ok(contest.solver()?)
}

pub fn profile(options: &Options, solver: &Solver) -> Profile {
    let is_plain = solver.side(Player::First).is_none() && solver.lead().is_none();
    let (moving, how_to_move) = if solver.has_named_moves() {
        ("playing", "Type the name of your move; /moves lists them.")
    } else if is_plain {
        (
            "moving to",
            "Type the position that your move leads to. Who cannot move loses.",
        )
    } else {
        ("moving to", "Type the position that your move leads to.")
    };
    let wording = Wording {
        moving,
        standing: "The position is",
        row: ["position", "positions"],
        typed: "a move",
        how_to_move,
    };
    Profile {
        asks_for_values: options.has(&GRUNDY) || options.has(&VALUE),
        ..Profile::new(wording, Subject::Positions, Display::Text)
    }
}
