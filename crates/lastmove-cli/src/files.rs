//! Paths and standard input, which the library does not know.

use std::fs::File;
use std::io;
use std::path::Path;

use clap::{Args, ValueEnum};
use lastmove::Input;

use crate::failure::{Failure, Result};

/// Opens a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        return Ok(Input::read("standard input", io::stdin().lock(), None)?);
    }
    let name = path.display().to_string();
    let file =
        File::open(path).map_err(|error| Failure::Usage(format!("{name}: cannot open it: {error}")))?;
    let size = file.metadata().ok().map(|metadata| metadata.len());
    Ok(Input::read(name, file, size)?)
}

/// What can be said about any text file, where a guess went wrong.
#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct TextOptions {
    /// The text's encoding, such as windows-1251 [default: recognised]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Whether a table's first row names its columns [default: recognised]
    #[arg(long, value_name = "ANSWER")]
    header: Option<Answer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answer {
    Yes,
    No,
}

impl TextOptions {
    pub fn read(&self, path: &Path) -> Result<Input> {
        let input = self.encoding.iter().fold(read(path)?, Input::encoding);
        Ok(self.header.iter().fold(input, |input, &answer| input.header(answer == Answer::Yes)))
    }
}
