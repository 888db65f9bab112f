//! A decoded input: its lines, and the errors and notices that point into it.

use super::source::Hints;
use crate::answer::{Error, Message};
use crate::collections::labels::trim;

/// An input as composed UTF-8, free of NULs. Line ends stay as they were: LF, CRLF or CR.
///
/// [`Text::decode`] makes one. Readers keep byte offsets; lines are counted only when a message
/// needs one.
#[derive(Debug)]
pub(crate) struct Text {
    pub name: String,
    pub body: String,
    pub hints: Hints,
    /// It is a workbook's sheet, written out as CSV.
    pub is_sheet: bool,
    /// How many threads may read it.
    pub threads: usize,
    pub notices: Vec<Message>,
}

impl Text {
    /// The name's extension in lower case, looking through `.gz`.
    pub fn extension(&self) -> String {
        let name = self.name.to_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        match name.rsplit_once('.') {
            Some((_, extension)) => extension.to_owned(),
            None => String::new(),
        }
    }

    /// Whether its name, or the kind of its file, says that it is a table.
    pub fn is_table(&self) -> bool {
        self.is_sheet || matches!(self.extension().as_str(), "csv" | "tsv")
    }

    /// The lines that are not blank, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.body
            .split(['\n', '\r'])
            .map(trim)
            .filter(|line| !line.is_empty())
    }

    /// The offset of `part`, which must be a slice of the body.
    pub fn offset_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.body.as_ptr().addr();
        debug_assert!(offset + part.len() <= self.body.len());
        offset
    }

    /// The line, from 1, that holds an offset. This reads all that stands before it.
    pub fn line_at(&self, offset: usize) -> usize {
        let bytes = self.body.as_bytes();
        let before = &bytes[..offset.min(bytes.len())];
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', before)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        1 + line_ends.count()
    }

    /// An error of the input as a whole.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        Error::input(&self.name, None, cause)
    }

    /// An error on the line that holds an offset.
    pub fn error_at(&self, offset: usize, cause: impl Into<Message>) -> Error {
        Error::input(&self.name, Some(self.line_at(offset)), cause)
    }

    /// An error on the line of `part`, a slice of the body.
    pub fn error_in(&self, part: &str, cause: impl Into<Message>) -> Error {
        self.error_at(self.offset_of(part), cause)
    }

    pub fn notice(&mut self, sentence: impl Into<Message>) {
        self.notices.push(sentence.into().at(&self.name));
    }
}
