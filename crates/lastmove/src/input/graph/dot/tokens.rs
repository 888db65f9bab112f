//! The words of the DOT language.

use std::borrow::Cow;

use crate::error::{Result, quote};
use crate::input::text::Text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a number, a quoted string or an HTML string.
    Id(Cow<'a, str>),
    /// A keyword in lower case, an edge operator or a punctuation mark.
    Mark(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const PUNCTUATION: [&str; 10] = ["->", "--", "{", "}", "[", "]", ";", ",", "=", ":"];

/// Reads one token ahead.
pub(super) struct Tokens<'a> {
    text: &'a Text,
    rest: &'a str,
    pub next: Token<'a>,
    /// Where `next` begins.
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a Text) -> Result<Self> {
        let mut tokens = Self {
            text,
            rest: &text.body,
            next: Token::End,
            at: 0,
        };
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn error(&self, cause: impl Into<String>) -> crate::Error {
        self.text.error_at(self.at, cause)
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// An error on the line of the token that ends before `offset`.
    pub fn error_before(&self, offset: usize, cause: &str) -> crate::Error {
        self.text
            .error_at(self.text.body[..offset].trim_end().len(), cause)
    }

    pub fn unexpected(&self, expected: &str) -> crate::Error {
        let found = match &self.next {
            Token::Id(id) => quote(id),
            Token::Mark(mark) => quote(mark),
            Token::End => "the end of the file".into(),
        };
        self.error(format!("expected {expected}, but found {found}"))
    }

    /// Passes over the next token if it is this mark.
    pub fn eat(&mut self, mark: &'static str) -> Result<bool> {
        let matches = self.next == Token::Mark(mark);
        if matches {
            self.advance()?;
        }
        Ok(matches)
    }

    pub fn expect(&mut self, mark: &'static str) -> Result<()> {
        if self.eat(mark)? {
            Ok(())
        } else {
            Err(self.unexpected(&quote(mark)))
        }
    }

    pub fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Token::Id(id) = &mut self.next else {
            return Ok(None);
        };
        let id = std::mem::take(id);
        self.advance()?;
        Ok(Some(id))
    }

    pub fn id(&mut self) -> Result<Cow<'a, str>> {
        self.optional_id()?.ok_or_else(|| self.unexpected("a name"))
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            if ["//", "#", "```"]
                .iter()
                .any(|mark| self.rest.starts_with(mark))
            {
                self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
            } else if let Some(inside) = self.rest.strip_prefix("/*") {
                self.rest = inside
                    .split_once("*/")
                    .ok_or_else(|| {
                        self.text
                            .error_in(self.rest, "a comment opens here and is never closed")
                    })?
                    .1;
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.skip_blanks()?;
        self.at = self.text.offset_of(self.rest);
        let is_word_part =
            |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
        self.next = match self.rest.chars().next() {
            None => Token::End,
            _ if let Some(mark) = PUNCTUATION
                .into_iter()
                .find(|mark| self.rest.starts_with(mark)) =>
            {
                self.take(mark.len());
                Token::Mark(mark)
            }
            Some('"') => Token::Id(self.quoted()?.into()),
            Some('<') => Token::Id(self.html()?.into()),
            Some('-' | '.' | '0'..='9') => {
                let number = self.take(
                    self.rest[1..]
                        .find(|c: char| !c.is_ascii_digit() && c != '.')
                        .map_or(self.rest.len(), |len| len + 1),
                );
                if self.rest.starts_with(is_word_part)
                    || !number.contains(|c: char| c.is_ascii_digit())
                {
                    return Err(self.error("a name that starts like a number must be in quotes"));
                }
                Token::Id(number.into())
            }
            Some(c) if is_word_part(c) => {
                let word = self.take(
                    self.rest
                        .find(|c| !is_word_part(c))
                        .unwrap_or(self.rest.len()),
                );
                KEYWORDS
                    .into_iter()
                    .find(|keyword| keyword.eq_ignore_ascii_case(word))
                    .map_or(Token::Id(word.into()), Token::Mark)
            }
            Some(c) => {
                return Err(self.error(format!(
                    "{} is not DOT, unless it is in quotes",
                    quote(&c.to_string())
                )));
            }
        };
        Ok(())
    }

    /// One quoted string, or several joined by `+`.
    fn quoted(&mut self) -> Result<String> {
        let mut id = String::new();
        loop {
            self.take(1);
            loop {
                let len = self
                    .rest
                    .find(['"', '\\'])
                    .ok_or_else(|| self.error("a quote opens here and is never closed"))?;
                id.push_str(self.take(len));
                let escapes = [
                    ("\\\"", "\""),
                    ("\\\\", "\\\\"),
                    ("\\\r\n", ""),
                    ("\\\n", ""),
                    ("\\\r", ""),
                    ("\\", "\\"),
                ];
                let Some((written, meant)) = escapes
                    .into_iter()
                    .find(|(written, _)| self.rest.starts_with(written))
                else {
                    break;
                };
                self.take(written.len());
                id.push_str(meant);
            }
            self.take(1);
            self.skip_blanks()?;
            if !self.rest.starts_with('+') {
                return Ok(id);
            }
            self.take(1);
            self.skip_blanks()?;
            if !self.rest.starts_with('"') {
                return Err(self.error("a + must stand between two quoted strings"));
            }
        }
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0;
        let closing = self.rest.bytes().position(|byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth == 0
        });
        let closing = closing.ok_or_else(|| self.error("a < opens here and is never closed"))?;
        Ok(&self.take(closing + 1)[1..closing])
    }
}
