//! Word lists, and the files they come in.

mod columns;
mod json;
mod lines;

use std::collections::HashSet;

use super::text::Text;
use super::{Input, scan};
use crate::collections::strings::Strings;
use crate::error::{Error, Result, count, quote};
use crate::labels::tidy;

/// A way to write a word list down.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordFormat {
    /// One entry a line.
    Lines,
    /// A table between commas, semicolons or tabs.
    Csv,
    /// An array of strings or of objects, or an object whose keys are the words.
    Json,
    /// The stems of a Hunspell `.dic` file.
    Hunspell,
}

/// Entries as their list spells them. Each game decides which of them it can use.
#[derive(Debug, Clone, Default)]
pub struct WordList {
    name: String,
    /// One entry a line. Empty lines do not count.
    pub(crate) text: String,
    /// The text is known to hold nothing but `a` to `z` and line ends.
    pub(crate) is_plain: bool,
    /// Each entry's head, tail and reading in turn, if the list has any of those columns.
    details: Strings,
    /// The list has the columns `head` and `tail`.
    pub(crate) has_keys: bool,
    pub(crate) notices: Vec<String>,
}

impl WordList {
    /// Reads a list, recognising its format from the input's name and content.
    pub fn read(input: Input) -> Result<Self> {
        Self::read_with(input, None, None)
    }

    /// Reads a list, given its format or the column that holds the words, or both. A column is
    /// named by its header, or by its number from 1.
    pub fn read_with(
        input: Input,
        format: Option<WordFormat>,
        column: Option<&str>,
    ) -> Result<Self> {
        let mut text = Text::decode(input)?;
        let mut list = Self {
            name: text.name.clone(),
            ..Self::default()
        };
        let format = format.unwrap_or_else(|| recognise(&text, column.is_some()));
        if column.is_some() && matches!(format, WordFormat::Lines | WordFormat::Hunspell) {
            return Err(
                text.error("--column needs a table or JSON objects, and this is a plain list")
            );
        }
        let first = text
            .lines()
            .next()
            .filter(|_| format == WordFormat::Lines && text.header.is_none());
        if let Some(first) = first.filter(|line| line.len() < 32 && columns::could_be_header(line))
        {
            list.notice(columns::first_row_is_a_word(first));
        }
        let is_plain = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
        match format {
            WordFormat::Lines
                if text.header != Some(true) && scan::all(text.body.as_bytes(), is_plain) =>
            {
                (list.text, list.is_plain) = (std::mem::take(&mut text.body), true);
            }
            WordFormat::Lines => lines::read(&text, &mut list),
            WordFormat::Hunspell => lines::read_hunspell(&text, &mut list),
            WordFormat::Csv => columns::read(&text, column, &mut list)?,
            WordFormat::Json => text
                .tidy_json()
                .and_then(|()| json::read(&text, column, &mut list))?,
        }
        if list.iter().next().is_none() {
            return Err(text.error("there is no word in it"));
        }
        list.notices.splice(..0, text.notices);
        Ok(list)
    }

    /// Makes a list from its entries.
    pub fn new<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> Self {
        let mut list = Self {
            name: "word list".into(),
            ..Self::default()
        };
        words
            .into_iter()
            .for_each(|word| list.push(&tidy(word.as_ref())));
        list
    }

    /// Strikes out the entries that `other` has, in any letter case.
    #[must_use]
    pub fn exclude(mut self, other: &Self) -> Self {
        let banned: HashSet<String> = other.iter().map(str::to_lowercase).collect();
        let all = self.clone();
        (self.text, self.details) = Default::default();
        let mut struck = Tally::default();
        for entry in all.keyed() {
            if banned.contains(&entry.word.to_lowercase()) {
                struck.add(entry.word);
            } else {
                self.push_detailed(entry);
            }
        }
        self.notices.extend_from_slice(&other.notices);
        let what = struck
            .describe("entry", "entries")
            .unwrap_or("no entry".into());
        self.notice(format!("--exclude {} left out {what}", other.name));
        self
    }

    /// The entries, in the order of the list.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        entries(&self.text)
    }

    pub(crate) fn keyed(&self) -> impl Iterator<Item = Entry<'_>> {
        self.iter().enumerate().map(|(index, word)| {
            let [head, tail, reading] = [0, 1, 2].map(|column| {
                if self.details.len() == 0 {
                    ""
                } else {
                    self.details.get(3 * index + column)
                }
            });
            Entry {
                word,
                head,
                tail,
                reading,
            }
        })
    }

    fn push_detailed(&mut self, entry: Entry) {
        if !entry.word.is_empty() {
            self.push(entry.word);
            [entry.head, entry.tail, entry.reading]
                .into_iter()
                .for_each(|detail| self.details.push(detail));
        }
    }

    fn push(&mut self, entry: &str) {
        if entry.contains(['\n', '\r']) {
            self.text
                .push_str(&entry.replace("\r\n", " ").replace(['\n', '\r'], " "));
        } else {
            self.text.push_str(entry);
        }
        self.text.push('\n');
    }

    pub(crate) fn notice(&mut self, sentence: impl AsRef<str>) {
        self.notices
            .push(format!("{}: {}", self.name, sentence.as_ref()));
    }

    /// The error for a list of which the rules left nothing. The notices say why.
    pub(crate) fn emptied(&self) -> Error {
        let prefix = format!("{}: ", self.name);
        let reasons: String = self
            .notices
            .iter()
            .filter_map(|notice| notice.strip_prefix(&prefix))
            .map(|reason| format!("\n  {reason}"))
            .collect();
        Error::Input {
            name: self.name.clone(),
            line: None,
            cause: format!("no word is left to play with{reasons}"),
        }
    }
}

/// An entry, and what its row says of it. What the row does not say is empty.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub word: &'a str,
    pub head: &'a str,
    pub tail: &'a str,
    pub reading: &'a str,
}

/// Entries that one rule touched.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub entries: usize,
    pub example: String,
}

impl Tally {
    pub fn add(&mut self, entry: &str) {
        // The first entries of a dictionary are poor examples: "A", "AA".
        if self.entries == 0 || (self.example.len() < 4 && entry.len() >= 4) {
            entry.clone_into(&mut self.example);
        }
        self.entries += 1;
    }

    /// Such as `2 names, such as "Ann"`, unless there were none.
    pub fn describe(&self, one: &str, many: &str) -> Option<String> {
        (self.entries > 0).then(|| {
            format!(
                "{}, such as {}",
                count(self.entries, one, many),
                quote(&self.example)
            )
        })
    }
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|entry| !entry.is_empty())
}

fn recognise(text: &Text, has_column: bool) -> WordFormat {
    let extension = text.extension();
    if extension == "json" || text.looks_like_json() {
        WordFormat::Json
    } else if lines::looks_like_hunspell(text, extension == "dic") {
        WordFormat::Hunspell
    } else if has_column
        || matches!(extension.as_str(), "csv" | "tsv")
        || columns::separator(text).is_some()
    {
        WordFormat::Csv
    } else {
        WordFormat::Lines
    }
}
