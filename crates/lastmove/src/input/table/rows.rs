//! Splitting text into rows and fields.
//!
//! This is not the `csv` crate because that accepts an unclosed quote in silence, and knows
//! neither runs of spaces as a separator nor spaces before a quote.

use std::borrow::Cow;

use super::comments::{self, HashMeaning, is_comment, is_rule, starts_with_tag, without_comment};
use super::fields::Fields;
use crate::answer::Result;
use crate::collections::labels::trim;
use crate::input::text::Text;

/// How far a closing bracket is looked for, so that a line of unclosed ones takes linear time.
const MAX_BRACKETED_LEN: usize = 1024;

/// How far to look for a tab, to tell whether tabs or spaces are the usual blank.
const TAB_SEARCH_BYTES: usize = 4096;

/// What stands between the fields of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of spaces and tabs.
    Spaces,
    /// Exactly one of this ASCII character.
    Byte(u8),
    /// None: each line is one field.
    Lines,
}

impl Separator {
    /// Whether this is a [`Separator::Byte`] of that character.
    fn is(self, c: char) -> bool {
        matches!(self, Self::Byte(byte) if c == char::from(byte))
    }
}

/// Reads one row at a time, passing over blank lines and comments.
#[derive(Debug, Clone)]
pub(crate) struct RowReader<'a> {
    pub text: &'a Text,
    pub separator: Separator,
    /// The one byte that most likely stands between two fields.
    pub usual_separator: u8,
    /// Where reading goes on.
    pub at: usize,
    /// Where the rows end, and a footer may begin.
    pub end: usize,
    /// A line that begins like `#red` is a row.
    pub(super) has_tags: bool,
    /// How many fields a row usually has. A `#` is text if a row would fall short without the rest.
    pub(super) width: usize,
    /// The first `#` that could have been read the other way.
    doubt: Option<(usize, HashMeaning)>,
}

/// How many bytes stand before the first line end.
pub(crate) fn line_len(bytes: &[u8]) -> usize {
    let end = bytes.iter().position(|&byte| is_line_end(byte));
    end.unwrap_or(bytes.len())
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a Text, separator: Separator) -> Self {
        let top = &text.body.as_bytes()[..text.body.len().min(TAB_SEARCH_BYTES)];
        Self {
            text,
            separator,
            usual_separator: match separator {
                Separator::Byte(byte) => byte,
                _ if top.contains(&b'\t') => b'\t',
                _ => b' ',
            },
            at: 0,
            end: text.body.len(),
            has_tags: false,
            width: 2,
            doubt: None,
        }
    }

    pub fn bytes_left(&self) -> &'a [u8] {
        &self.text.body.as_bytes()[self.at.min(self.end)..self.end]
    }

    /// Says how a doubtful `#` in the rows so far was read.
    pub fn notice(&self) -> Option<String> {
        let (at, reading) = self.doubt?;
        Some(comments::doubt(self.text, at, reading))
    }

    /// The fields in a slice of the text, up to the end of its first row.
    pub fn fields_of(&self, part: &str) -> Option<Fields<'a>> {
        let mut reader = self.clone();
        reader.at = self.text.offset_of(part);
        reader.end = reader.at + part.len();
        let mut fields = Fields::new();
        reader.read_fields(&mut fields).ok()?;
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Some(fields)
    }

    /// Fills `fields` with the next line's, trimmed, and returns its offset. A comment has none.
    pub fn next(&mut self, fields: &mut Fields<'a>) -> Result<Option<usize>> {
        fields.clear();
        let start = self.at;
        if start >= self.end {
            return Ok(None);
        }
        if self.is_at_row() {
            self.read_fields(fields)?;
        }
        self.skip_line();
        Ok(Some(start))
    }

    /// Whether the line that begins here is anything but a comment.
    fn is_at_row(&mut self) -> bool {
        let line = trim(self.rest_of_line());
        if !is_comment(line) {
            return !is_rule(line);
        }
        if !starts_with_tag(line) || self.separator == Separator::Lines {
            return false;
        }
        if self.has_tags {
            self.doubt.get_or_insert((self.at, HashMeaning::Label));
        } else if self.has_separator(line) {
            self.doubt.get_or_insert((self.at, HashMeaning::Comment));
        }
        self.has_tags
    }

    fn has_separator(&self, text: &str) -> bool {
        text.contains(|c| self.separator.is(c))
    }

    fn rest(&self) -> &'a str {
        &self.text.body[self.at..self.end]
    }

    fn rest_of_line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..line_len(rest.as_bytes())]
    }

    fn is_at_line_end(&self) -> bool {
        self.rest().bytes().next().is_none_or(is_line_end)
    }

    fn is_at_separator(&self) -> bool {
        self.rest().starts_with(|c| self.separator.is(c))
    }

    /// Whether a comment stands where the field of this column would begin.
    fn is_at_comment(&mut self, column: usize) -> bool {
        let rest = self.rest();
        if !rest.starts_with('#') {
            return false;
        }
        match self.separator {
            Separator::Spaces => {
                if column == 1 && starts_with_tag(rest) {
                    self.doubt.get_or_insert((self.at, HashMeaning::Comment));
                }
                true
            }
            _ => rest.starts_with("# ") && self.takes_for_comment(self.at, column),
        }
    }

    /// Decides on a `#` between spaces, which stands at an offset in the field of this column.
    fn takes_for_comment(&mut self, at: usize, column: usize) -> bool {
        let rest = &self.text.body[at..];
        let is_short = column + 1 < self.width;
        if is_short && self.has_separator(&rest[..line_len(rest.as_bytes())]) {
            return false;
        }
        if column < self.width {
            self.doubt.get_or_insert((at, HashMeaning::Comment));
        }
        true
    }

    fn skip_line(&mut self) {
        self.at += self.rest_of_line().len();
        self.at += match self.rest().as_bytes() {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
    }

    fn skip_spaces(&mut self) {
        let is_padding = |c: char| {
            (c.is_whitespace() || c == '\u{feff}')
                && !matches!(c, '\n' | '\r')
                && !self.separator.is(c)
        };
        let rest = self.rest().trim_start_matches(is_padding);
        self.at = self.end - rest.len();
    }

    /// Reads up to the end of the row, or to a comment.
    fn read_fields(&mut self, fields: &mut Fields<'a>) -> Result<()> {
        if self.separator == Separator::Lines {
            fields.push(entry_of(trim(self.rest_of_line())));
            return Ok(());
        }
        loop {
            self.skip_spaces();
            if self.is_at_line_end() || self.is_at_comment(fields.len()) {
                return Ok(());
            }
            if self.rest().starts_with('"') {
                fields.push(self.read_quoted()?);
            } else {
                fields.push(self.read_bare(fields.len()).into());
            }
            if self.separator != Separator::Spaces {
                if !self.is_at_separator() {
                    return Ok(());
                }
                self.at += 1;
            }
        }
    }

    fn read_bare(&mut self, column: usize) -> &'a str {
        let rest = self.rest();
        let len = match self.separator {
            Separator::Byte(separator) => self.cell_len(separator, column),
            _ => bracketed_len(rest)
                .filter(|&len| rest[len..].chars().next().is_none_or(char::is_whitespace))
                .or_else(|| rest.find(char::is_whitespace))
                .unwrap_or(rest.len()),
        };
        self.at += len;
        trim(&rest[..len])
    }

    /// How many bytes stand before the separator, the line's end or a comment.
    fn cell_len(&mut self, separator: u8, column: usize) -> usize {
        let bytes = self.rest().as_bytes();
        let mut may_have_comment = true;
        for (len, &byte) in bytes.iter().enumerate() {
            if byte == separator || is_line_end(byte) {
                return len;
            }
            if byte == b' ' && may_have_comment && bytes[len..].starts_with(b" # ") {
                if self.takes_for_comment(self.at + len + 1, column) {
                    return len;
                }
                may_have_comment = false;
            }
        }
        bytes.len()
    }

    fn read_quoted(&mut self) -> Result<Cow<'a, str>> {
        let opening = self.at;
        let inside = &self.rest()[1..];
        let Some(len) = closing_quote(inside) else {
            let cause = "a quote opens here and is never closed";
            return Err(self.text.error_at(opening, cause));
        };
        let after_closing = opening + 1 + len + 1;
        self.at = after_closing;
        self.skip_spaces();
        let ends_at_space = self.at > after_closing
            && (self.separator == Separator::Spaces || self.rest().starts_with('#'));
        if !(ends_at_space || self.is_at_line_end() || self.is_at_separator()) {
            let cause = "text follows a closing quote; inside quotes, write \"\" for \"";
            return Err(self.text.error_at(opening, cause));
        }
        let field = trim(&inside[..len]);
        if field.contains('"') {
            return Ok(field.replace("\"\"", "\"").into());
        }
        Ok(field.into())
    }
}

/// The one field of a trimmed line, without its comment, its quotes and a comma after it.
pub(crate) fn entry_of(line: &str) -> Cow<'_, str> {
    let entry = trim(without_comment(line).trim_end_matches([',', ';', ' ', '\t']));
    match entry
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(quoted) => trim(quoted).replace("\"\"", "\"").into(),
        None => entry.into(),
    }
}

/// The offset of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at..].starts_with("\"\"") {
            return Some(at);
        }
        at += 2;
    }
}

/// The length of a Python tuple or dictionary, which networkx writes with spaces inside.
pub(super) fn bracketed_len(text: &str) -> Option<usize> {
    let open = text.bytes().next()?;
    let close = match open {
        b'(' => b')',
        b'{' => b'}',
        _ => return None,
    };
    let mut depth = 0;
    for (at, byte) in text.bytes().take(MAX_BRACKETED_LEN).enumerate() {
        if is_line_end(byte) {
            break;
        }
        depth += i32::from(byte == open) - i32::from(byte == close);
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}
