//! A table's rows, with a sample of the first ones for the decisions about it.

use std::ops::Range;

use super::column::Column;
use super::comments::{has_later_tag, is_comment};
use super::fields::{Fields, column_key, width};
use super::rows::{RowReader, Separator};
use super::separator::{SAMPLE_ROWS, sample_lines};
use super::statements::Statements;
use crate::answer::{Error, Message, Result, quote};
use crate::input::json::rows::JsonRows;
use crate::input::text::Text;

/// How many columns a message lists.
const LISTED_COLUMNS: usize = 12;

/// How many columns the decisions look at.
const JUDGED_COLUMNS: usize = 64;

/// What the rows of a table are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Edges,
    Words,
}

#[derive(Debug, Clone)]
pub(crate) enum Rows<'a> {
    Text(RowReader<'a>),
    Json(JsonRows<'a>),
}

impl<'a> Rows<'a> {
    /// Fills `fields` with the next row that holds anything, up to its last field that does.
    /// Returns the row's offset.
    pub fn next(&mut self, fields: &mut Fields<'a>) -> Result<Option<usize>> {
        loop {
            let at = match self {
                Self::Text(rows) => rows.next(fields)?,
                Self::Json(rows) => rows.next(fields),
            };
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            if at.is_none() || !fields.is_empty() {
                return Ok(at);
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub text: &'a Text,
    pub content: Content,
    pub stated: Statements<'a>,
    pub header: Option<Fields<'a>>,
    /// The first rows that `rows` will give.
    pub sample: Vec<Fields<'a>>,
    /// The offset of each of those.
    pub starts: Vec<usize>,
    /// The sample has all the rows.
    pub is_whole: bool,
    pub rows: Rows<'a>,
    pub notices: Vec<Message>,
    /// Rows that are kept as words for now, each with the refusal that is due if it is played.
    pub doubtful: Vec<(Fields<'a>, Error)>,
}

impl<'a> Table<'a> {
    /// `guess` gives the separator from the first lines, unless the text states it.
    pub fn of_text(
        text: &'a Text,
        content: Content,
        guess: impl FnOnce(&[&str]) -> Separator,
    ) -> Result<Self> {
        let stated = Statements::read(text);
        let mut lines = sample_lines(text);
        lines.retain(|line| text.offset_of(line) >= stated.start);
        let separator = stated.separator.unwrap_or_else(|| guess(&lines));
        let mut rows = RowReader::new(text, separator);
        rows.at = stated.start;
        if let Separator::Byte(byte) = separator {
            rows.has_tags = lines.iter().any(|line| has_later_tag(line, byte));
            let is_plain = |line: &&str| !is_comment(line) && !line.contains("# ");
            if let Some(first) = lines.into_iter().find(is_plain) {
                rows.width = first.split(char::from(byte)).count().max(rows.width);
            }
        }
        let header = stated.header.and_then(|names| rows.fields_of(names));
        let header = header.filter(|names| !names.is_empty());
        Self::new(text, content, stated, header, Rows::Text(rows))
    }

    pub fn of_json(rows: JsonRows<'a>, content: Content) -> Result<Self> {
        let (text, header) = (rows.text, rows.header.clone());
        Self::new(
            text,
            content,
            Statements::default(),
            header,
            Rows::Json(rows),
        )
    }

    fn new(
        text: &'a Text,
        content: Content,
        stated: Statements<'a>,
        header: Option<Fields<'a>>,
        rows: Rows<'a>,
    ) -> Result<Self> {
        let (mut sample, mut starts) = (Vec::new(), Vec::new());
        let mut ahead = rows.clone();
        let mut fields = Fields::new();
        while sample.len() < SAMPLE_ROWS
            && let Some(at) = ahead.next(&mut fields)?
        {
            sample.push(std::mem::take(&mut fields));
            starts.push(at);
        }
        Ok(Self {
            text,
            content,
            stated,
            header,
            is_whole: sample.len() < SAMPLE_ROWS,
            sample,
            starts,
            rows,
            notices: Vec::new(),
            doubtful: Vec::new(),
        })
    }

    /// `None` for JSON.
    pub fn separator(&self) -> Option<Separator> {
        match &self.rows {
            Rows::Text(rows) => Some(rows.separator),
            Rows::Json(_) => None,
        }
    }

    /// The part of the text that has the rows.
    pub fn span(&self) -> Range<usize> {
        match &self.rows {
            Rows::Text(rows) => rows.at.min(rows.end)..rows.end,
            Rows::Json(_) => 0..self.text.body.len(),
        }
    }

    /// Takes the first row off the table, which must have one.
    pub fn take_row(&mut self) -> Result<Fields<'a>> {
        self.rows.next(&mut Fields::new())?;
        self.starts.remove(0);
        Ok(self.sample.remove(0))
    }

    /// As [`Rows::next`], but passes over the header where it is repeated, as in joined files.
    pub fn next_row(&mut self, fields: &mut Fields<'a>) -> Result<Option<usize>> {
        loop {
            let at = self.rows.next(fields)?;
            if at.is_none() || fields.len() == 1 || self.header.as_ref() != Some(fields) {
                return Ok(at);
            }
        }
    }

    /// The notices, once all rows are read.
    pub fn finish(&mut self) -> Vec<Message> {
        if let Rows::Text(rows) = &self.rows {
            self.notices.extend(rows.notice().map(Message::from));
        }
        std::mem::take(&mut self.notices)
    }

    /// How many filled fields most rows have.
    pub fn usual_width(&self) -> usize {
        let mut widths = Vec::from_iter(self.sample.iter().map(width));
        widths.sort_unstable();
        let upper_median = widths.get(widths.len() / 2).copied().unwrap_or(0);
        // Between spaces, a title is as likely to be wider than the rows below it.
        match (self.separator(), &self.sample[..]) {
            (Some(Separator::Spaces), [_, last]) => width(last),
            _ => upper_median,
        }
    }

    pub fn column(&self, column: usize) -> Column<'_> {
        Column::of(&self.sample, column)
    }

    /// The columns that hold anything in the sample.
    pub fn filled_columns(&self) -> Vec<usize> {
        let width = self.sample.iter().map(Vec::len).max().unwrap_or(0);
        let filled = (0..width).filter(|&column| self.column(column).len() > 0);
        filled.take(JUDGED_COLUMNS).collect()
    }

    /// What the header calls a column.
    pub fn column_name(&self, column: usize) -> Option<&str> {
        Some(self.header.as_ref()?.get(column)?)
    }

    /// What an option can call a column: its name if that finds it, or else its number.
    pub fn column_choice(&self, column: usize) -> String {
        let name = self.column_name(column).filter(|name| !name.contains(','));
        let name = name.filter(|name| !name.is_empty() && self.find_column(name) == Ok(column));
        name.map_or_else(|| (column + 1).to_string(), str::to_owned)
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
        let by_number = wanted.parse::<usize>().ok().and_then(|n| n.checked_sub(1));
        let found = by_number.filter(|&column| self.column(column).len() > 0);
        found.ok_or_else(|| {
            let (wanted, names) = (quote(wanted), self.first_row_in_quotes());
            let cause = format!("there is no column {wanted}; the first row has {names}");
            self.text.error(cause)
        })
    }

    pub fn first_row_in_quotes(&self) -> String {
        let first_row = self.header.as_ref().or(self.sample.first());
        let names = first_row.into_iter().flatten().take(LISTED_COLUMNS);
        Vec::from_iter(names.map(|name| quote(name))).join(", ")
    }

    /// Whether a label stands as a field below this row of the sample.
    pub fn recurs(&self, label: &str, row: usize) -> bool {
        let mut below = self.sample[row + 1..].iter().flatten();
        below.any(|cell| cell == label) || (!self.is_whole && self.is_past_sample(label))
    }

    /// This searches the bytes, as reading the rows would double the time of a large table.
    fn is_past_sample(&self, label: &str) -> bool {
        let rest = &self.text.body[self.starts.last().copied().unwrap_or(0)..];
        let is_spaced = self.separator() == Some(Separator::Spaces);
        let is_boundary = |c: char| "\t\n\r,;|\"".contains(c) || (is_spaced && c == ' ');
        memchr::memmem::find_iter(rest.as_bytes(), label).any(|at| {
            let after = &rest[at + label.len()..];
            rest[..at].ends_with(is_boundary) && after.chars().next().is_none_or(is_boundary)
        })
    }
}
