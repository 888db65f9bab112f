//! Ghost and its variants.

use std::ffi::OsString;

use lastmove::{Budget, Ghost, Solver, Variant, message, with_options};

use super::game::{Art, CommandEntry, Game, Notation, PageEntry, PythonEntry, View};
use super::game::{EXPLORE, PLAY, REVIEW};
use super::profile::{Display, Profile, Subject, Wording};
use super::word_file::{self, ADD, EXCLUDE};
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::{
    Ability, Choice, Condition, Content, Kind, OptionSpec, Options, Placement, Section,
};

const BUILT_IN_WORDS: &str = "example:english";

const WORDS: OptionSpec = OptionSpec::input("words", Content::Words)
    .help(
        "The word list, or `-` for standard input [default: the system's dictionary, else \
         example:english]",
    )
    .label("Word list");

const VARIANT: OptionSpec = OptionSpec::text("variant")
    .help("Where a letter may be added, and how the game ends")
    .choices(&[
        Choice::new("ghost", "Ghost").rules(GHOST_RULES),
        Choice::new("superghost", "Superghost").rules(
            "Take turns to add a letter at either end. The letters must stay part of a word, and \
             whoever completes one loses.",
        ),
        Choice::new("superduperghost", "Superduperghost").rules(
            "Add a letter at either end, and turn the letters round first if you like. The \
             letters must stay part of a word, and whoever completes one loses.",
        ),
        Choice::new("xghost", "Xghost").rules(
            "Take turns to add a letter anywhere. Some word must have the letters in this order, \
             and whoever completes one loses.",
        ),
        Choice::new("spook", "Spook").rules(
            "Take turns to add a letter to a pool. Some word must have all its letters, and \
             whoever completes one loses.",
        ),
        Choice::new("prefix", "The prefix game").rules(
            "Take turns to add a letter at the end. The letters must begin a word, and whoever \
             cannot move loses.",
        ),
    ])
    .default("ghost")
    .label("Variant")
    .restarts();

const GHOST_RULES: &str = "Take turns to add a letter at the end. The letters must stay part of a \
                           word, and whoever completes one loses.";

const MIN_LENGTH: OptionSpec = OptionSpec::integer("min_length", 0)
    .help("Shorter words do not exist [default: 1 for prefix, else 4]")
    .label("Shortest word")
    .placeholder("4");

const START: OptionSpec = OptionSpec::new("start", Kind::Position)
    .help("The fragment that play begins from [default: none]")
    .value_name("FRAGMENT")
    .label("Begin from")
    .placeholder("no letters")
    .about_input();

const KEEP_NAMES: OptionSpec = OptionSpec::flag("keep_names")
    .help("Keep the capitalised entries of a list that also has lower-case ones")
    .note("Entries with a capital letter.");

const STRIP_SYMBOLS: OptionSpec = OptionSpec::flag("strip_symbols")
    .help("Keep entries such as \"can't\" as their letters alone")
    .label("Keep the letters of entries like can’t");

const FOLD_ACCENTS: OptionSpec = OptionSpec::flag("fold_accents")
    .help("Fold accented letters to plain ones")
    .label("Ignore accents");

const KEEP: OptionSpec = OptionSpec::text("keep")
    .help("Letters that --fold-accents spares, such as ñ")
    .value_name("LETTERS")
    .label("Accents to keep")
    .placeholder("ñ")
    .only_if(Condition::is_given("fold_accents"));

const ALPHABET: OptionSpec = OptionSpec::text("alphabet")
    .help("Leave out every word that uses another letter than these, such as a-z")
    .value_name("LETTERS")
    .placeholder("any, or such as a-z");

const PREFER: OptionSpec = OptionSpec::input("prefer", Content::Words)
    .help("Words that people know: cheat sheets use as few others as they can")
    .label("Words that you know")
    .note("The cheat sheet uses as few others as it can.");

pub static GAME: Game = Game {
    name: "ghost",
    about: "Players add letters to a fragment, which must stay part of some word",
    input: Some(WORDS),
    sections: &[
        Section::new("Rules", Placement::Open, &[VARIANT, MIN_LENGTH, START]),
        Section::new(
            "Which words count",
            Placement::Folded,
            &[
                KEEP_NAMES,
                STRIP_SYMBOLS,
                FOLD_ACCENTS,
                KEEP,
                ALPHABET,
                ADD,
                EXCLUDE,
                PREFER,
            ],
        ),
        word_file::READING,
    ],
    abilities: &[Ability::CheatSheet],
    solver,
    profile,
    command: Some(CommandEntry {
        position_examples: [
            "example:animals --start ch",
            "example:animals --variant superghost",
        ],
        table_examples: [
            "example:animals --summary",
            "example:animals --variant prefix --format csv",
        ],
        played_example: "example:animals --after c --after ch",
        recognises: |_| false,
    }),
    python: PythonEntry {
        docstring: Some(
            "The words are a path, an open file or a collection; by default, the system's \
             dictionary. A move is the fragment that it makes. `variant` says where a letter may \
             be added.",
        ),
        notation: Notation::Text,
    },
    page: Some(PageEntry {
        id: "ghost",
        title: "Ghost",
        teaser: "Add a letter, but never finish a word. Which letters are safe?",
        rules: GHOST_RULES,
        views: &[EXPLORE, PLAY, (View::Sheet, "Cheat sheet"), REVIEW],
        defaults: &[("words", BUILT_IN_WORDS)],
        shortcuts: &[
            (
                "Superghost",
                View::Explore,
                &[("words", BUILT_IN_WORDS), ("variant", "superghost")],
            ),
            ("Cheat sheet", View::Sheet, &[("words", BUILT_IN_WORDS)]),
            ("Play it", View::Play, &[("words", BUILT_IN_WORDS)]),
        ],
        art: Art::Tiles {
            texts: &["G", "H", "O", "S", "?"],
        },
    }),
};

fn solver(options: &Options, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
    if options.has(&KEEP) && !options.has(&FOLD_ACCENTS) {
        return Err(Error::usage(with_options(
            "[keep] spares letters from [fold_accents], which is not given",
        )));
    }
    let name = match options.file(&WORDS) {
        Some(name) => name.to_owned(),
        None => default_words(door),
    };
    let mut game = Ghost::new(word_file::read(&name, options, door)?)
        .variant(options.choice(&VARIANT).unwrap_or_default())
        .keep_names(options.has(&KEEP_NAMES))
        .strip_symbols(options.has(&STRIP_SYMBOLS));
    if options.has(&FOLD_ACCENTS) {
        game = game.fold_accents(options.text(&KEEP).unwrap_or_default());
    }
    if let Some(letters) = options.number(&MIN_LENGTH) {
        game = game.min_length(letters);
    }
    if let Some(alphabet) = options.text(&ALPHABET) {
        game = game.alphabet(alphabet);
    }
    if let Some(name) = options.file(&PREFER) {
        game = game.prefer(word_file::read_further(name, door)?);
    }
    if let Some(start) = options.text(&START) {
        game = game.start(start);
    }
    Ok(game.solver()?)
}

fn default_words(door: &mut dyn Door) -> OsString {
    if let Some(name) = door.dictionary() {
        door.notice(format!("using the system's dictionary, {}", name.display()).into());
        return name;
    }
    door.notice(message!(
        "using {BUILT_IN_WORDS}, since this system has no dictionary"
    ));
    BUILT_IN_WORDS.into()
}

fn profile(options: &Options, _: &Solver) -> Profile {
    let variant = options.choice(&VARIANT).unwrap_or_default();
    // Where a letter can go in one place only, the letter is enough.
    let appends_letters = matches!(variant, Variant::Prefix | Variant::Ghost | Variant::Spook);
    let how_to_move = match variant {
        Variant::Prefix => "Type a letter to add to the fragment. Who cannot move loses.",
        _ if appends_letters => "Type a letter to add to the fragment. Who completes a word loses.",
        _ => "Add a letter, and type the whole new fragment. Who completes a word loses.",
    };
    let wording = Wording {
        moving: "playing",
        standing: "The fragment is",
        row: ["fragment", "fragments"],
        typed: if appends_letters {
            "a letter"
        } else {
            "the letters with one more"
        },
        how_to_move,
    };
    Profile {
        appends_letters,
        ..Profile::new(wording, Subject::Strategy, Display::Letters)
    }
}
