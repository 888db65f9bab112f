//! Word lists, and the files they come in.

mod affixes;
mod columns;
mod format;
mod headers;
mod hunspell;
mod json;
mod lines;
mod list;
mod tally;

use affixes::Affixes;
pub use format::WordFormat;
pub(crate) use list::Entry;
pub use list::WordList;
pub(crate) use tally::Tally;

use super::source::Input;
use super::text::Text;
use crate::answer::{Result, with_options};

impl WordList {
    /// Reads a list, recognising its format from the input's name and content.
    pub fn read(input: Input) -> Result<Self> {
        Self::read_with(input, None, None)
    }

    /// Reads a list, given its format or the column that holds the words, or both. A column is
    /// named by its header, or by its number from 1.
    pub fn read_with(
        mut input: Input,
        format: Option<WordFormat>,
        column: Option<&str>,
    ) -> Result<Self> {
        let affixes = match input.affixes.take() {
            Some(file) => Affixes::read(*file)?,
            None => Affixes::default(),
        };
        input.declared = affixes.encoding;

        let mut text = Text::decode(input)?;
        let format = format.unwrap_or_else(|| recognise(&text, column));
        if column.is_some() && matches!(format, WordFormat::Lines | WordFormat::Hunspell) {
            let cause =
                with_options("[column] needs a table or JSON objects, and this is a plain list");
            return Err(text.error(cause));
        }
        let mut list = Self::empty(&text.name);
        match format {
            WordFormat::Lines => lines::read(&mut text, &mut list),
            WordFormat::Hunspell => hunspell::read(&text, &affixes, &mut list),
            WordFormat::Csv => columns::read(&text, column, &mut list)?,
            WordFormat::Json => {
                text.tidy_json()?;
                json::read(&text, column, &mut list)?;
            }
        }
        if list.iter().next().is_none() {
            return Err(text.error("there is no word in it"));
        }
        // What decoding found comes first.
        list.notices.splice(..0, text.notices);
        Ok(list)
    }
}

fn recognise(text: &Text, column: Option<&str>) -> WordFormat {
    let extension = text.extension();
    if extension == "json" || text.looks_like_json() {
        WordFormat::Json
    } else if extension == "dic" || hunspell::looks_like(text) {
        WordFormat::Hunspell
    } else if column.is_some()
        || matches!(extension.as_str(), "csv" | "tsv")
        || columns::looks_like(text)
    {
        WordFormat::Csv
    } else {
        WordFormat::Lines
    }
}
