//! The words of the DOT language.

use std::borrow::Cow;

use crate::answer::{Error, Message, Result, quote};
use crate::input::text::Text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum DotToken<'a> {
    /// A name, a number, a quoted string or an HTML string.
    Id(Cow<'a, str>),
    /// A keyword in lower case, an edge operator or a punctuation mark.
    Mark(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const PUNCTUATION: [&str; 10] = ["->", "--", "{", "}", "[", "]", ";", ",", "=", ":"];

/// What begins a comment, or a fence from Markdown, that runs to the end of its line.
const LINE_COMMENTS: [&str; 3] = ["//", "#", "```"];

/// What a backslash in quotes may begin, and what that means. It escapes only a quote or a line end.
const ESCAPES: [(&str, &str); 6] = [
    ("\\\"", "\""),
    ("\\\\", "\\\\"),
    ("\\\r\n", ""),
    ("\\\n", ""),
    ("\\\r", ""),
    ("\\", "\\"),
];

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace())
}

/// Reads one token ahead.
pub(super) struct Tokens<'a> {
    text: &'a Text,
    rest: &'a str,
    pub next: DotToken<'a>,
    /// Where `next` begins.
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a Text) -> Result<Self> {
        let mut tokens = Self {
            text,
            rest: &text.body,
            next: DotToken::End,
            at: 0,
        };
        tokens.advance()?;
        Ok(tokens)
    }

    /// An error on the line of the next token.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        self.text.error_at(self.at, cause)
    }

    /// Where the last token ends, or a comment after it.
    pub fn end_of_last(&self) -> usize {
        self.text.body[..self.at].trim_end().len()
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let found = match &self.next {
            DotToken::Id(id) => quote(id),
            DotToken::Mark(mark) => quote(mark),
            DotToken::End => "the end of the file".into(),
        };
        self.error(format!("expected {expected}, but found {found}"))
    }

    /// Passes over the next token if it is this mark.
    pub fn eat(&mut self, mark: &'static str) -> Result<bool> {
        let matches = self.next == DotToken::Mark(mark);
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
        let DotToken::Id(id) = &mut self.next else {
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
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let len = self.rest.find(|c| !test(c)).unwrap_or(self.rest.len());
        self.take(len)
    }

    /// Passes over white space and comments.
    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            if LINE_COMMENTS.iter().any(|mark| self.rest.starts_with(mark)) {
                self.take_while(|c| !matches!(c, '\n' | '\r'));
            } else if let Some(inside) = self.rest.strip_prefix("/*") {
                let Some((_, after)) = inside.split_once("*/") else {
                    let cause = "a comment opens here and is never closed";
                    return Err(self.text.error_in(self.rest, cause));
                };
                self.rest = after;
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.skip_blanks()?;
        self.at = self.text.offset_of(self.rest);
        self.next = self.token()?;
        Ok(())
    }

    fn token(&mut self) -> Result<DotToken<'a>> {
        let Some(first) = self.rest.chars().next() else {
            return Ok(DotToken::End);
        };
        if let Some(mark) = PUNCTUATION
            .into_iter()
            .find(|mark| self.rest.starts_with(mark))
        {
            self.take(mark.len());
            return Ok(DotToken::Mark(mark));
        }
        match first {
            '"' => Ok(DotToken::Id(self.quoted()?.into())),
            '<' => Ok(DotToken::Id(self.html()?.into())),
            '-' | '.' | '0'..='9' => Ok(DotToken::Id(self.number()?.into())),
            letter if is_word_part(letter) => Ok(self.word()),
            other => {
                let other = quote(&other.to_string());
                Err(self.error(format!("{other} is not DOT, unless it is in quotes")))
            }
        }
    }

    /// A keyword or a name.
    fn word(&mut self) -> DotToken<'a> {
        let whole = self.rest;
        let word = self.take_while(is_word_part);
        let is_word = |keyword: &&&str| keyword.eq_ignore_ascii_case(word);
        if let Some(keyword) = KEYWORDS.iter().find(is_word) {
            return DotToken::Mark(keyword);
        }
        // To Graphviz, all beyond ASCII is a letter: a wide space does not end a name.
        self.take_while(|c| is_word_part(c) || !c.is_ascii());
        let name = &whole[..whole.len() - self.rest.len()];
        DotToken::Id(name.trim_end().into())
    }

    fn number(&mut self) -> Result<&'a str> {
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = self.take(self.rest.len() - after.len());
        let has_digit = number.contains(|c: char| c.is_ascii_digit());
        if !has_digit || after.starts_with(is_word_part) {
            return Err(self.error("a name that starts like a number must be in quotes"));
        }
        Ok(number)
    }

    /// One quoted string, or several joined by `+`.
    fn quoted(&mut self) -> Result<String> {
        let mut id = String::new();
        loop {
            self.append_quoted(&mut id)?;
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

    /// Reads from an opening quote to after the closing one.
    fn append_quoted(&mut self, id: &mut String) -> Result<()> {
        debug_assert!(self.rest.starts_with('"'));
        self.take(1);
        loop {
            id.push_str(self.take_while(|c| !matches!(c, '"' | '\\')));
            if self.rest.starts_with('"') {
                self.take(1);
                return Ok(());
            }
            let escape = ESCAPES
                .iter()
                .find(|(written, _)| self.rest.starts_with(written));
            let Some((written, meant)) = escape else {
                return Err(self.error("a quote opens here and is never closed"));
            };
            self.take(written.len());
            id.push_str(meant);
        }
    }

    /// What stands between a `<` and the `>` that matches it.
    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0;
        for (at, byte) in self.rest.bytes().enumerate() {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            if depth == 0 {
                let bracketed = self.take(at + 1);
                return Ok(&bracketed[1..at]);
            }
        }
        Err(self.error("a < opens here and is never closed"))
    }
}
