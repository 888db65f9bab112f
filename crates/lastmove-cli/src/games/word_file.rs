//! The arguments that say how to read a word list.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lastmove::{WordFormat, WordList};

use crate::failure::Result;
use crate::files::{self, TextOptions};

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct WordFile {
    /// The file's format [default: recognised from its name and content]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,
    /// The column that holds the words: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Strike out the words of this list; repeat it for several
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    text: TextOptions,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Format {
    Lines,
    #[value(alias = "tsv")]
    Csv,
    Json,
    #[value(alias = "dic")]
    Hunspell,
}

impl WordFile {
    pub fn read(&self, path: &Path) -> Result<WordList> {
        let format = self.input_format.map(|format| match format {
            Format::Lines => WordFormat::Lines,
            Format::Csv => WordFormat::Csv,
            Format::Json => WordFormat::Json,
            Format::Hunspell => WordFormat::Hunspell,
        });
        let words = WordList::read_with(self.text.read(path)?, format, self.column.as_deref())?;
        self.exclude.iter().try_fold(words, |words, path| {
            Ok(words.exclude(&WordList::read(files::read(path)?)?))
        })
    }
}
