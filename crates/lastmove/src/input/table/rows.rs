//! Splitting text into rows and fields.
//!
//! This is not the `csv` crate because that accepts an unclosed quote in silence, and knows
//! neither runs of spaces as a separator nor spaces before a quote.

use std::borrow::Cow;

use crate::error::Result;
use crate::input::text::Text;
use crate::labels::trim;

/// What stands between the fields of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of spaces and tabs.
    Spaces,
    /// Exactly one of this ASCII character.
    Byte(u8),
}

pub(crate) type Fields<'a> = Vec<Cow<'a, str>>;

/// Reads one row at a time, passing over blank lines and comments.
#[derive(Debug, Clone)]
pub(crate) struct RowReader<'a> {
    pub text: &'a Text,
    pub separator: Separator,
    /// Where reading goes on.
    pub at: usize,
}

/// Whether a trimmed line holds no data: a comment, or the fence of a block copied from Markdown.
pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with('#')
        || line == "%"
        || ["% ", "%%", "// ", "```"]
            .iter()
            .any(|mark| line.starts_with(mark))
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> RowReader<'a> {
    /// Fills `fields` with the next row, trimmed and without empty fields at its end. Returns the
    /// offset of its start.
    pub fn next(&mut self, fields: &mut Fields<'a>) -> Result<Option<usize>> {
        let body = self.text.body.as_str();
        while self.at < body.len() {
            let start = self.at;
            fields.clear();
            let line = &body[start..self.line_end()];
            if !is_comment(trim(line)) {
                while self.read_field(fields)? {}
            }
            self.at = self.line_end();
            self.at += if body[self.at..].starts_with("\r\n") {
                2
            } else {
                usize::from(self.at < body.len())
            };
            while fields.last().is_some_and(|field| field.is_empty()) {
                fields.pop();
            }
            if !fields.is_empty() {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    fn rest(&self) -> &'a str {
        &self.text.body[self.at..]
    }

    fn line_end(&self) -> usize {
        let rest = self.rest().as_bytes();
        self.at
            + rest
                .iter()
                .position(|&byte| is_line_end(byte))
                .unwrap_or(rest.len())
    }

    fn skip_spaces(&mut self) {
        let is_padding = |c: char| {
            (c.is_whitespace() || c == '\u{feff}')
                && !matches!(c, '\n' | '\r')
                && !self.is_separator_byte(c)
        };
        self.at = self.text.body.len() - self.rest().trim_start_matches(is_padding).len();
    }

    fn is_separator_byte(&self, c: char) -> bool {
        matches!(self.separator, Separator::Byte(byte) if c == char::from(byte))
    }

    /// Reads one field. Returns whether the row goes on.
    fn read_field(&mut self, fields: &mut Fields<'a>) -> Result<bool> {
        self.skip_spaces();
        let rest = self.rest();
        let first = rest.bytes().next().unwrap_or(b'\n');
        if is_line_end(first) || self.starts_comment(rest) {
            return Ok(false);
        }
        if first == b'"' {
            fields.push(self.read_quoted()?);
        } else {
            let len = self.bare_len(rest);
            fields.push(trim(&rest[..len]).into());
            self.at += len;
        }
        if self.separator == Separator::Spaces {
            return Ok(true);
        }
        let goes_on = self.rest().starts_with(|c| self.is_separator_byte(c));
        self.at += usize::from(goes_on);
        Ok(goes_on)
    }

    /// Between commas, "#5" is more likely a label than a comment.
    fn starts_comment(&self, rest: &str) -> bool {
        rest.starts_with(if self.separator == Separator::Spaces {
            "#"
        } else {
            "# "
        })
    }

    fn bare_len(&self, rest: &str) -> usize {
        let end = match self.separator {
            Separator::Spaces => bracketed_len(rest).or_else(|| rest.find(char::is_whitespace)),
            Separator::Byte(separator) => rest.bytes().enumerate().position(|(at, byte)| {
                byte == separator
                    || is_line_end(byte)
                    || (byte == b' ' && rest[at..].starts_with(" # "))
            }),
        };
        end.unwrap_or(rest.len())
    }

    fn read_quoted(&mut self) -> Result<Cow<'a, str>> {
        let (opening, inside) = (self.at, &self.rest()[1..]);
        let mut len = 0;
        loop {
            let Some(quote) = inside[len..].find('"') else {
                return Err(self
                    .text
                    .error_at(opening, "a quote opens here and is never closed"));
            };
            len += quote;
            if !inside[len..].starts_with("\"\"") {
                break;
            }
            len += 2;
        }
        self.at += len + 2;
        let closing = self.at;
        self.skip_spaces();
        let spaced = self.at > closing
            && (self.separator == Separator::Spaces || self.rest().starts_with('#'));
        if !spaced
            && self
                .rest()
                .starts_with(|c| !matches!(c, '\n' | '\r') && !self.is_separator_byte(c))
        {
            return Err(self.text.error_at(
                opening,
                "text follows a closing quote; inside quotes, write \"\" for \"",
            ));
        }
        let field = trim(&inside[..len]);
        Ok(if field.contains('"') {
            field.replace("\"\"", "\"").into()
        } else {
            field.into()
        })
    }
}

/// The length of a Python tuple or dictionary, which networkx writes with spaces inside.
pub(crate) fn bracketed_len(text: &str) -> Option<usize> {
    let (open, close) = match text.bytes().next()? {
        b'(' => (b'(', b')'),
        b'{' => (b'{', b'}'),
        _ => return None,
    };
    let mut depth = 0;
    // Bounded, so that a line of unclosed brackets takes linear time.
    let last = text
        .bytes()
        .take(1024)
        .take_while(|&byte| !is_line_end(byte))
        .position(|byte| {
            depth += i32::from(byte == open) - i32::from(byte == close);
            depth == 0
        })?;
    text[last + 1..]
        .chars()
        .next()
        .is_none_or(char::is_whitespace)
        .then_some(last + 1)
}
