//! Word lists, and the files they come in.

mod affixes;
mod cedict;
mod columns;
mod format;
mod glossary;
mod hunspell;
mod json;
mod lines;
mod list;
mod readings;
mod rows;
mod tally;

use affixes::Affixes;
pub use format::WordFormat;
pub(crate) use list::Entry;
pub use list::WordList;
pub(crate) use tally::Tally;

use super::source::Input;
use super::table::rows::Separator;
use super::table::{Content, Table, separator};
use super::text::Text;
use crate::answer::{Result, with_options};

impl WordList {
    /// Reads a list, recognising its format from the input's name and content.
    ///
    /// A file that can as well be read as another list is refused, and the error's
    /// [`readings`](crate::Message::readings) say how to choose. Where only a first or a last row
    /// is in doubt, it is the game that refuses, if it would play that word.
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

        let mut text = Text::decode_table(input)?;
        let format = format.or_else(|| recognise(&text));
        if column.is_some() && !format.as_ref().is_none_or(WordFormat::has_columns) {
            let cause =
                with_options("[column] needs a table or JSON objects, and this is a plain list");
            return Err(text.error(cause));
        }
        let mut list = Self::empty(&text.name);
        match format {
            Some(WordFormat::Hunspell) => hunspell::read(&text, &affixes, &mut list),
            Some(WordFormat::Cedict) => cedict::read(&text, column, &mut list)?,
            Some(WordFormat::Json) => {
                text.tidy_json()?;
                json::read(&text, column, &mut list)?;
            }
            _ => read_text(&mut text, format, column, &mut list)?,
        }
        if list.iter().next().is_none() {
            return Err(text.error("there is no word in it"));
        }
        // What decoding found comes first.
        list.notices.splice(..0, text.notices);
        Ok(list)
    }
}

/// The format, or `None` for lines or a table, whose layout is decided once it is split.
fn recognise(text: &Text) -> Option<WordFormat> {
    let extension = text.extension();
    if text.is_sheet {
        None
    } else if matches!(extension.as_str(), "json" | "jsonl") || text.looks_like_json() {
        Some(WordFormat::Json)
    } else if cedict::looks_like(text) {
        Some(WordFormat::Cedict)
    } else {
        (extension == "dic" || hunspell::looks_like(text)).then_some(WordFormat::Hunspell)
    }
}

fn read_text(
    text: &mut Text,
    format: Option<WordFormat>,
    column: Option<&str>,
    list: &mut WordList,
) -> Result<()> {
    if text.body.trim_start().starts_with("['") {
        return Err(text.error("this is a list as Python prints it; JSON needs double quotes"));
    }
    let is_table = text.is_table() || column.is_some() || format == Some(WordFormat::Csv);
    let guess = |lines: &[&str]| match separator::of_words(lines, is_table) {
        _ if !format.as_ref().is_none_or(WordFormat::has_columns) => Separator::Lines,
        Separator::Byte(b',' | b';') if !is_table && glossary::has_commas_in_glosses(lines) => {
            Separator::Lines
        }
        Separator::Lines if column.is_some() && glossary::has_counts(lines) => Separator::Spaces,
        separator => separator,
    };
    let mut table = Table::of_text(text, Content::Words, guess)?;
    table.trim_margins(column.as_slice())?;
    if format == Some(WordFormat::Separated) {
        return rows::read_cells(table, list);
    }
    if table.separator() != Some(Separator::Lines) {
        return columns::read(table, column, list);
    }
    if let Some(column) = column {
        table.find_column(column)?;
    }
    let format = match format {
        None if !is_table => lines::decide(&mut table)?,
        stated => stated.unwrap_or(WordFormat::Lines),
    };
    if format == WordFormat::Separated {
        return rows::read_cells(table, list);
    }
    let span = table.span();
    list.take_doubts(&mut table, 0);
    lines::read(text, span, format == WordFormat::Glossary, list);
    Ok(())
}
