//! Word chains.

use lastmove::{Budget, Chain, Solver};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::game::{COMPARE, EXPLORE, PLAY, REVIEW};
use super::house_rules::{self, LANG};
use super::profile::{Display, Profile, Subject, Wording};
use super::word_file::{self, ADD, EXCLUDE};
use crate::door::Door;
use crate::error::Result;
use crate::options::{Ability, Content, Kind, OptionSpec, Options, Placement, Section};

const WORDS: OptionSpec = OptionSpec::input("words", Content::Words)
    .help("The word list, or `-` for standard input")
    .required()
    .label("Word list");

const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help("What the first word must begin with [default: anything]")
    .value_name("KEY")
    .label("First word begins with")
    .placeholder("anything")
    .about_input();

const MANNER: OptionSpec = OptionSpec::flag("manner")
    .help("Ban killer words, which no word can answer")
    .label("Banned");

const STRICT_MANNER: OptionSpec = OptionSpec::flag("strict_manner")
    .help("Ban killer words, and then those that the ban has made killers, until none is left")
    .label("Banned, until none is left");

const KILLERS: OptionSpec = OptionSpec::text("killers")
    .one_of(&[MANNER, STRICT_MANNER])
    .label("Killer words")
    .placeholder("Allowed")
    .note("Words that no word can answer.");

const REUSE: OptionSpec = OptionSpec::flag("reuse")
    .help("Allow a word to be used again, so that draws can happen")
    .label("Words may be said again")
    .rules("Each word must begin as the last one ended. Whoever cannot move loses.");

const ACCEPT_UNLISTED: OptionSpec = OptionSpec::flag("accept_unlisted")
    .help("Accept a played word that is not in the list, if it fits the rules")
    .label("Accept words that the list lacks");

const OVERLAP: OptionSpec = OptionSpec::integer("overlap", 0)
    .help("Match this many letters [default: 1]")
    .label("Letters that must match")
    .placeholder("1");

const HEAD_AT: OptionSpec = OptionSpec::integer("head_at", i32::MIN)
    .help("Where a word's head stands: 1 is the first letter, -1 the last [default: 1]")
    .label("Place of a word’s head")
    .placeholder("1")
    .note("1 is the first letter, and -1 the last.");

const TAIL_AT: OptionSpec = OptionSpec::integer("tail_at", i32::MIN)
    .help("Where a word's tail stands; --head-at -1 --tail-at 1 runs backwards [default: -1]")
    .label("Place of a word’s tail")
    .placeholder("-1");

const FOLLOW: OptionSpec = OptionSpec::input("follow", Content::Keys)
    .help(
        "Allow further heads: each line of this file is a tail, then the heads that may follow it \
         too",
    )
    .label("Further heads")
    .note("Each line is a tail, then the heads that may follow it too, as in: c k q");

pub static GAME: Game = Game {
    name: "chain",
    about: "Each word must begin as the last one ended, and none is used twice",
    input: Some(WORDS),
    sections: &[
        Section::new("Rules", Placement::Open, &[START, KILLERS, REUSE]),
        Section::new("House rules", Placement::Folded, house_rules::OPTIONS),
        Section::new(
            "Which letters must match",
            Placement::Folded,
            &[OVERLAP, HEAD_AT, TAIL_AT, FOLLOW],
        ),
        Section::new(
            "Add or strike out words",
            Placement::Folded,
            &[ADD, EXCLUDE, ACCEPT_UNLISTED],
        ),
        word_file::READING,
    ],
    abilities: &[
        Ability::FreshStarts,
        Ability::UsesUp,
        Ability::CriticalWords,
        Ability::Previews,
        Ability::Cluster,
    ],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: [
            "example:capitals --after Madrid",
            "example:shiritori --start り --manner",
        ],
        table_examples: ["example:capitals", "example:shiritori --summary"],
        played_example: "example:shiritori --after しりとり --after りんご",
        recognises: |_| false,
    }),
    python: PythonEntry {
        docstring: Some(
            "The words are a path, an open file or a collection, in which a word may also be a \
             pair with its reading, or a triple with its head and its tail. `lang` says whose \
             rule to play by.",
        ),
        notation: Notation::Text,
    },
    page: Some(PageEntry {
        id: "chain",
        title: "Word chains",
        teaser: "Each word begins as the last one ended. Which word wins?",
        rules: "Each word must begin as the last one ended, and none is said twice. Whoever \
                cannot move loses.",
        views: &[EXPLORE, PLAY, (View::Keys, "Keys"), COMPARE, REVIEW],
        defaults: &[("words", "example:capitals")],
        shortcuts: &[
            ("しりとり", View::Explore, &[("words", "example:shiritori")]),
            (
                "끝말잇기",
                View::Play,
                &[
                    ("words", "example:korean"),
                    ("killers", "manner"),
                    ("level", "easy"),
                ],
            ),
            ("Play it", View::Play, &[("words", "example:capitals")]),
        ],
        art: Art::Tiles {
            texts: &["Paris", "Sofia", "Athens"],
        },
    }),
};

fn solver(options: &Options, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
    let words = word_file::read(options.file(&WORDS).unwrap_or_default(), options, door)?;
    let head_at = options.number(&HEAD_AT).unwrap_or(1);
    let tail_at = options.number(&TAIL_AT).unwrap_or(-1);
    let mut game = Chain::new(words)
        .reuse(options.has(&REUSE))
        .accept_unlisted(options.has(&ACCEPT_UNLISTED))
        .manner(options.has(&MANNER))
        .keys_at(head_at, tail_at);
    if options.has(&STRICT_MANNER) {
        game = game.strict_manner();
    }
    if let Some(name) = options.file(&FOLLOW) {
        game = game.follow(door.input(name)?);
    }
    if let Some(letters) = options.number(&OVERLAP) {
        game = game.overlap(letters);
    }
    if let Some(language) = options.choice(&LANG) {
        game = game.language(language);
    }
    for rule in house_rules::chosen(options) {
        game = game.house_rule(rule);
    }
    if let Some(start) = options.text(&START) {
        game = game.start(start);
    }
    Ok(game.solver()?)
}

fn profile(options: &Options, _: &Solver) -> Profile {
    let accepts_unlisted = options.has(&ACCEPT_UNLISTED);
    let how_to_move = if accepts_unlisted {
        "Say a word that begins as the last one ended. Who cannot move loses."
    } else {
        "Say a word of the list that begins as the last one ended. Who cannot move loses."
    };
    let wording = Wording {
        moving: "saying",
        standing: "The key is",
        row: ["key", "keys"],
        typed: "a word",
        how_to_move,
    };
    Profile {
        accepts_unlisted,
        ..Profile::new(wording, Subject::Keys, Display::Alternatives)
    }
}
