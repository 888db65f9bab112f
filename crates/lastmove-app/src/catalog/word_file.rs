//! The options that say how to read a word list.

use std::ffi::OsStr;

use lastmove::{Input, WordList};

use super::text_file::{self, ENCODING, FOOTER, HEADER, SHEET};
use crate::door::Door;
use crate::error::Result;
use crate::options::{Choice, Content, Kind, OptionSpec, Options, Section};

pub const FORMAT: OptionSpec = text_file::format(&[
    Choice::new("lines", "One word a line").help("One entry a line"),
    Choice::new("glossary", "Words with numbers or glosses")
        .help("A word on each line, after a number or a bullet, or before a count or a gloss"),
    Choice::new("separated", "Several words a line")
        .help("Any number of words on a line, between commas or else between spaces"),
    Choice::new("csv", "A table (csv)")
        .aliases(&["tsv"])
        .help("A table between commas, semicolons or tabs"),
    Choice::new("json", "JSON")
        .help("An array of strings or of objects, or an object whose keys are the words"),
    Choice::new("hunspell", "Hunspell")
        .aliases(&["dic"])
        .help("The stems of a Hunspell `.dic` file"),
    Choice::new("cedict", "CC-CEDICT")
        .help("The lines of CC-CEDICT, whose columns are `traditional` and `simplified`"),
]);

pub const COLUMN: OptionSpec = OptionSpec::new("column", Kind::Column)
    .help("The column that holds the words: its name, or its number from 1")
    .value_name("NAME")
    .label("Column of the words")
    .placeholder("its name or number");

pub const ADD: OptionSpec = OptionSpec::input("add", Content::Words)
    .help("Add the words of this list; repeat it for several")
    .repeated()
    .label("Words to add");

pub const EXCLUDE: OptionSpec = OptionSpec::input("exclude", Content::Words)
    .help("Strike out the words of this list; repeat it for several")
    .repeated()
    .label("Words to strike out");

pub const READING: Section = Section::input(&[FORMAT, COLUMN, HEADER, FOOTER, SHEET, ENCODING]);

/// A game's own list, as the options say to read it and to change it.
pub fn read(name: &OsStr, options: &Options, door: &mut dyn Door) -> Result<WordList> {
    let mut words = read_alone(name, options, door)?;
    for added in options.files(&ADD) {
        words = words.including(&read_further(added, door)?)?;
    }
    for banned in options.files(&EXCLUDE) {
        words = words.exclude(&read_further(banned, door)?);
    }
    Ok(words)
}

/// A list, as the options say to read it.
pub fn read_alone(name: &OsStr, options: &Options, door: &mut dyn Door) -> Result<WordList> {
    let input = with_affixes(text_file::open(name, options, door)?, name, door)?;
    Ok(WordList::read_with(
        input,
        options.choice(&FORMAT),
        options.text(&COLUMN),
    )?)
}

/// A further list, which no option says how to read.
pub fn read_further(name: &OsStr, door: &mut dyn Door) -> Result<WordList> {
    let input = with_affixes(door.input(name)?, name, door)?;
    Ok(WordList::read(input.without_options())?)
}

/// Gives a Hunspell dictionary the `.aff` file that stands beside it.
fn with_affixes(input: Input, name: &OsStr, door: &mut dyn Door) -> Result<Input> {
    let lower_case = name.to_string_lossy().to_lowercase();
    if lower_case.trim_end_matches(".gz").ends_with(".dic")
        && let Some(affixes) = door.open_beside(name, "aff")?
    {
        return Ok(input.affixes(affixes));
    }
    Ok(input)
}
