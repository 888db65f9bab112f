//! What can be said about any list or table, where it can be read in two ways.

use std::ffi::OsStr;

use lastmove::Input;

use crate::door::Door;
use crate::error::Result;
use crate::options::{Choice, Kind, OptionSpec, Options};

/// What the page shows for an option that is guessed.
pub const RECOGNISED: &str = "Recognise it";

pub const HEADER: OptionSpec = OptionSpec::text("header")
    .help("Whether a table's first row names its columns [default: recognised]")
    .choices(&[
        Choice::new("yes", "Names the columns"),
        Choice::new("no", "Is like the others"),
        Choice::new("title", "Is a title").help("It is a title, and no header follows"),
    ])
    .value_name("ANSWER")
    .label("A table’s first row")
    .placeholder(RECOGNISED);

pub const FOOTER: OptionSpec = OptionSpec::text("footer")
    .help("Whether a table's last row is a total or a note [default: recognised]")
    .choices(&[
        Choice::new("yes", "Is a total or a note"),
        Choice::new("no", "Is like the others"),
    ])
    .value_name("ANSWER")
    .label("A table’s last row")
    .placeholder(RECOGNISED);

pub const SHEET: OptionSpec = OptionSpec::new("sheet", Kind::Column)
    .help("A workbook's sheet: its name, or its number from 1")
    .value_name("NAME")
    .label("A workbook’s sheet")
    .placeholder("its name or number");

pub const ENCODING: OptionSpec = OptionSpec::text("encoding")
    .help("The text's encoding, such as windows-1251 [default: recognised]")
    .value_name("NAME")
    .label("Encoding")
    .placeholder("recognised, or such as euc-kr");

/// The option that names one of these formats.
pub const fn format(choices: &'static [Choice]) -> OptionSpec {
    OptionSpec::text("input_format")
        .help("The file's format [default: recognised from its name and content]")
        .choices(choices)
        .value_name("FORMAT")
        .label("Format")
        .placeholder(RECOGNISED)
}

pub fn open(name: &OsStr, options: &Options, door: &mut dyn Door) -> Result<Input> {
    let mut input = door.input(name)?;
    if let Some(encoding) = options.text(&ENCODING) {
        input = input.encoding(encoding);
    }
    input = match options.text(&HEADER) {
        Some("title") => input.title(),
        Some(answer) => input.header(answer == "yes"),
        None => input,
    };
    if let Some(answer) = options.text(&FOOTER) {
        input = input.footer(answer == "yes");
    }
    if let Some(sheet) = options.text(&SHEET) {
        input = input.sheet(sheet);
    }
    Ok(input)
}
