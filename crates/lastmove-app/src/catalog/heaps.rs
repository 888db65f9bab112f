//! Nim and the other games on heaps.

use lastmove::{Budget, Heaps, Solver};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::game::{EXPLORE, LinkOptions, PLAY, REVIEW};
use super::profile::{Chart, Display, Profile, StoneClick, Subject, Wording};
use crate::door::Door;
use crate::error::Result;
use crate::options::numbers::{Count, HeapRange};
use crate::options::{Ability, Choice, Condition, Kind, OptionSpec, Options, Placement, Section};

const RULESETS: &[Choice] = &[
    Choice::new("nim", "Nim"),
    Choice::new("subtract", "A subtraction game").rules(
        "Take one of the allowed numbers of stones from one heap. Whoever cannot move loses.",
    ),
    Choice::new("kayles", "Kayles").rules(
        "Take one stone, or two that lie side by side. That may split a row. Whoever cannot move \
         loses.",
    ),
    Choice::new("dawson", "Dawson’s chess").rules(
        "Take a stone with the stones beside it. That may split a row. Whoever cannot move loses.",
    ),
    Choice::new("officers", "Officers").rules(
        "Take one stone, but never the last of a row. That may split it. Whoever cannot move \
         loses.",
    ),
    Choice::new("grundy", "Grundy’s game")
        .rules("Split a heap into two unequal ones. Whoever cannot move loses."),
    Choice::new("wythoff", "Wythoff’s game").start("7,9").rules(
        "Take any number of stones from one heap, or the same number from both. Whoever cannot \
         move loses.",
    ),
    Choice::new("staircase", "Staircase Nim").rules(
        "Move any number of stones down one stair, or off the first. Whoever cannot move loses.",
    ),
    Choice::new("octal", "Any octal game").rules(
        "Digit k of the code says what taking k stones may leave: add 1 for no heap, 2 for one, \
         4 for two and 8 for three. Whoever cannot move loses.",
    ),
];

const RULE: OptionSpec = OptionSpec::text("rule")
    .presets(RULESETS)
    .help(
        "nim, subtract:1,3,4, subtract:1-5, a code such as 0.77, 0.3F or 0.30[3], kayles, dawson, \
         officers, grundy, wythoff or staircase",
    )
    .required()
    .label("Game")
    .page_default("nim")
    .restarts();

const TAKES: OptionSpec = OptionSpec::text("takes")
    .part_of("rule", "subtract:")
    .label("Stones that a move may take")
    .page_default("1,3,4")
    .note("1-5 stands for a range.")
    .only_if(Condition::is("rule", &["subtract"]))
    .restarts();

const CODE: OptionSpec = OptionSpec::text("code")
    .part_of("rule", "")
    .label("Octal code")
    .page_default("0.07")
    .note("Digits go up to F, and those in brackets repeat for ever.")
    .only_if(Condition::is("rule", &["octal"]))
    .restarts();

const START: OptionSpec = OptionSpec::new("start", Kind::Heaps)
    .help("The heaps, such as 3,4,5; 5..9 is one of each size")
    .repeated()
    .label("Heaps")
    .placeholder("such as 3,4,5");

const UP_TO: OptionSpec = OptionSpec::new("up_to", Kind::Count)
    .help("The last heap")
    .label("Heaps up to")
    .page_default("100")
    .only_if(Condition::is("period", &[""]));

const PERIOD: OptionSpec = OptionSpec::flag("period")
    .help("Go on until a period is proved")
    .label("Go on until a period is proved")
    .only_if(Condition::is_not(
        "rule",
        &["", "nim", "grundy", "wythoff", "staircase"],
    ));

const KAYLES: LinkOptions = &[("rule", "kayles"), ("start", "7,10")];
const WYTHOFF: LinkOptions = &[("rule", "wythoff"), ("start", "7,9")];

pub static GAME: Game = Game {
    name: "heaps",
    about: "Nim and its kin: players take stones from heaps, and may split them",
    input: Some(RULE),
    sections: &[
        Section::new("Rules", Placement::Open, &[TAKES, CODE, START]),
        Section::new("With table", Placement::Table, &[UP_TO, PERIOD]),
    ],
    abilities: &[Ability::NumberedRows],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: ["nim --start 3,4,5", "kayles --start 7,10 --misere"],
        table_examples: ["subtract:1,3,4 --up-to 40", "kayles --period"],
        played_example: "nim --start 3,4,5 --after 3,4 --after 3,3",
        recognises: |rule| Heaps::new(rule).is_ok(),
    }),
    python: PythonEntry {
        docstring: Some(
            "The rule is \"nim\", \"subtract:1,3,4\", an octal code such as \"0.77\", \"wythoff\" \
             or another. `start` is a heap, a range or a list of them. A move is the heaps that it leaves: \
             \"1,4,5\", or a list.",
        ),
        notation: Notation::Heaps,
    },
    page: Some(PageEntry {
        id: "heaps",
        title: "Heaps",
        teaser: "Nim and its kin: take stones from heaps. Who takes the last?",
        rules: "Take any number of stones from one heap. Whoever cannot move loses.",
        views: &[EXPLORE, PLAY, (View::Starts, "Table and period"), REVIEW],
        defaults: &[("start", "3,4,5")],
        shortcuts: &[
            ("Kayles", View::Explore, KAYLES),
            ("Wythoff", View::Explore, WYTHOFF),
            ("Play it", View::Play, &[("start", "3,4,5")]),
        ],
        art: Art::Dots {
            path: "",
            dots: &[
                (120, 22),
                (76, 22),
                (98, 22),
                (76, 44),
                (98, 44),
                (120, 44),
                (142, 44),
                (76, 66),
                (98, 66),
                (120, 66),
                (142, 66),
                (164, 66),
            ],
        },
    }),
};

fn chart(options: &Options) -> Chart {
    Chart {
        rule: options.text(&RULE).unwrap_or_default().to_owned(),
        up_to: options.number(&UP_TO).map(|Count(heap)| heap),
        finds_period: options.has(&PERIOD),
    }
}

fn solver(options: &Options, _: &mut dyn Door, _: &Budget) -> Result<Solver> {
    let chart = chart(options);
    let mut game = chart.game()?;
    if let Some(heap) = chart.up_to {
        game = game.up_to(heap);
    }
    if options.has(&START) {
        game = game.start_ranges(options.numbers(&START).map(|HeapRange(heaps)| heaps));
    }
    Ok(game.solver()?)
}

fn profile(options: &Options, solver: &Solver) -> Profile {
    let wording = Wording {
        moving: "leaving",
        standing: "The heaps are",
        row: ["position", "positions"],
        typed: "the heaps that you leave",
        how_to_move: "Type all the heaps that your move leaves, such as 1,4,5, or 0 for none. Who \
                      cannot move loses.",
    };
    let chart = chart(options);
    if solver.heaps().is_none() && options.has(&START) {
        // The heaps are too many to draw.
        return Profile::new(wording, Subject::Positions, Display::Text);
    }
    if chart.game().is_ok_and(|game| game.has_stairs()) {
        let wording = Wording {
            standing: "The stairs are",
            typed: "the stairs that you leave",
            how_to_move: "Type the stones on all the stairs after your move, from the lowest, such \
                          as 4,0,5. Who cannot move loses.",
            ..wording
        };
        let click = StoneClick::MoveDown;
        return Profile::new(wording, Subject::Positions, Display::Stones { click });
    }
    let click = match chart.rule.split(':').next() {
        Some("nim" | "subtract") => StoneClick::TakeRest,
        Some("wythoff") => StoneClick::MarkRest,
        Some("grundy") => StoneClick::Split,
        _ => StoneClick::MarkOne,
    };
    let subject = Subject::Values { chart };
    Profile::new(wording, subject, Display::Stones { click })
}
