//! Tables as people save them: any separator, and perhaps a header and a title above it.

pub(super) mod comments;
pub(super) mod fields;
pub(super) mod header;
pub(super) mod rows;
pub(super) mod sample;

use comments::{has_later_tag, is_comment};
use fields::{Fields, column_key, field_at};
use header::{Evidence, commented_header, find_header};
use rows::{RowReader, Separator};
use sample::{SAMPLE_ROWS, declared_separator, sample_lines};

use super::text::Text;
use crate::answer::{Error, Message, Result, quote, with_options};
use crate::message;

/// How many columns a message lists.
const LISTED_COLUMNS: usize = 12;

/// A table whose header is found, ready to give its data rows.
#[derive(Debug)]
pub(crate) struct Sheet<'a> {
    pub header: Option<Fields<'a>>,
    /// The first data rows.
    pub sample: Vec<Fields<'a>>,
    /// Reads all data rows, those of the sample too.
    pub rows: RowReader<'a>,
    /// Says what was skipped, where that was a guess.
    pub notice: Option<Message>,
}

impl<'a> Sheet<'a> {
    /// `evidence` is given a row, and the sample of rows that it is one of.
    pub fn open(
        text: &'a Text,
        separator: Separator,
        evidence: impl Fn(&Fields, &[Fields]) -> Evidence,
    ) -> Result<Self> {
        let mut rows = reader_of(text, separator);

        let mut sample = Vec::new();
        let mut row_ends = Vec::new();
        let mut ahead = rows.clone();
        let mut fields = Fields::new();
        while sample.len() < SAMPLE_ROWS && ahead.next(&mut fields)?.is_some() {
            sample.push(std::mem::take(&mut fields));
            row_ends.push(ahead.at);
        }

        let mut header = None;
        let mut notice = None;
        if let Some((line, names)) = commented_header(&sample, &rows, &evidence) {
            rows.at = text.offset_of(line) + line.len();
            header = Some(names);
        } else if let Some(index) = find_header(&sample, &ahead, |row| evidence(row, &sample))? {
            let is_obvious = index == 0 && evidence(&sample[0], &sample) != Evidence::None;
            if text.header.is_none() && !is_obvious {
                notice = Some(guessed_header(&sample[index], index));
            }
            header = sample.drain(..=index).next_back();
            rows.at = row_ends[index];
        }
        Ok(Self {
            header,
            sample,
            rows,
            notice,
        })
    }

    /// The first row, if nothing but a guess says that it is data.
    pub fn doubtful_first_row(&self) -> Option<&Fields<'a>> {
        if self.header.is_some() || self.rows.text.header.is_some() {
            return None;
        }
        self.sample.first()
    }

    /// What the header calls a column.
    pub fn column_name(&self, column: usize) -> Option<&str> {
        Some(self.header.as_ref()?.get(column)?)
    }

    /// The first column whose name is one of `keys`, which are in order of preference.
    pub fn column_named(&self, keys: &[&str]) -> Option<usize> {
        let header = self.header.as_ref()?;
        keys.iter()
            .find_map(|key| header.iter().position(|name| column_key(name) == *key))
    }

    /// The column that a user names by its header, or by its number from 1.
    pub fn find_column(&self, wanted: &str) -> Result<usize> {
        if let Some(column) = self.column_named(&[&column_key(wanted)]) {
            return Ok(column);
        }
        let number = wanted.parse::<usize>().ok();
        self.filled_columns()
            .find(|column| Some(column + 1) == number)
            .ok_or_else(|| self.no_such_column(wanted))
    }

    fn no_such_column(&self, wanted: &str) -> Error {
        let first_row = self.header.as_ref().or(self.sample.first());
        let names = first_row.into_iter().flatten().take(LISTED_COLUMNS);
        let quoted: Vec<_> = names.map(|name| quote(name)).collect();
        self.rows.text.error(format!(
            "there is no column {}; the first row has {}",
            quote(wanted),
            quoted.join(", ")
        ))
    }

    /// The columns that hold anything in the sample.
    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        let width = self.sample.iter().map(Vec::len).max().unwrap_or(0);
        (0..width).filter(|&column| {
            self.sample
                .iter()
                .any(|row| !field_at(row, column).is_empty())
        })
    }
}

/// A reader at the table's first line, which knows how this table uses `#`.
fn reader_of(text: &Text, separator: Separator) -> RowReader<'_> {
    let mut rows = RowReader::new(text, separator);
    let mut lines = sample_lines(text);
    if let Some(first) = text.lines().next()
        && declared_separator(first).is_some()
    {
        rows.at = text.offset_of(first) + first.len();
        lines.remove(0);
    }
    if let Separator::Byte(byte) = separator {
        rows.has_tags = lines.iter().any(|line| has_later_tag(line, byte));
        let is_plain = |line: &&str| !is_comment(line) && !line.contains("# ");
        if let Some(first) = lines.into_iter().find(is_plain) {
            rows.width = first.split(char::from(byte)).count().max(rows.width);
        }
    }
    rows
}

fn guessed_header(header: &Fields, rows_above: usize) -> Message {
    let title = match rows_above {
        0 => "",
        _ => " and skipped what stands above it",
    };
    let header = quote(&header.join(", "));
    message!(
        "read {header} as the header{title}; ",
        with_options("[header=no] reads every row as data")
    )
}
