//! What can be said about any text file, where a guess went wrong.

use std::ffi::OsStr;

use lastmove::Input;

use crate::door::Door;
use crate::error::Result;
use crate::options::{Choice, OptionSpec, Options};

/// What the page shows for an option that is guessed.
pub const RECOGNISED: &str = "Recognise it";

pub const HEADER: OptionSpec = OptionSpec::text("header")
    .help("Whether a table's first row names its columns [default: recognised]")
    .choices(&[
        Choice::new("yes", "Names the columns"),
        Choice::new("no", "Is like the others"),
    ])
    .value_name("ANSWER")
    .label("A table’s first row")
    .placeholder(RECOGNISED);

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
    if let Some(answer) = options.text(&HEADER) {
        input = input.header(answer == "yes");
    }
    Ok(input)
}
