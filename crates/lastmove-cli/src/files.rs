//! Paths and standard input, which the library does not know.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum};
use lastmove::Input;

use crate::examples;
use crate::failure::{Failure, Result};

static HAS_READ_STANDARD_INPUT: AtomicBool = AtomicBool::new(false);

pub fn has_read_standard_input() -> bool {
    HAS_READ_STANDARD_INPUT.load(Ordering::Relaxed)
}

/// Opens a file, a built-in example, or standard input for `-`.
pub fn read(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        HAS_READ_STANDARD_INPUT.store(true, Ordering::Relaxed);
        return Ok(Input::read("standard input", io::stdin().lock(), None)?);
    }
    let name = path.display().to_string();
    if name.starts_with(examples::PREFIX) && !path.exists() {
        let example = examples::find(&name)?;
        return Ok(Input::new(example.file, example.text));
    }
    let file = File::open(path)
        .map_err(|error| Failure::Usage(format!("{name}: cannot open it: {error}")))?;
    let size = file.metadata().ok().map(|metadata| metadata.len());
    Ok(Input::read(name, file, size)?)
}

/// Writes a file whole or not at all.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        // A link keeps leading to the file.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        folder.metadata()?;
        let mut file = tempfile::Builder::new()
            .prefix(".lastmove")
            .make_in(folder, |path| File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().map_err(|error| Failure::Usage(format!("{}: cannot write it: {error}", path.display())))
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
        Ok(self
            .header
            .iter()
            .fold(input, |input, &answer| input.header(answer == Answer::Yes)))
    }
}
