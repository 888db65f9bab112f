//! GML: keys with values, of which some are lists in brackets. Vertices are named by their
//! `label`, if those tell them apart.

use std::borrow::Cow;
use std::collections::HashMap;

use super::builder::{Builder, Label};
use crate::answer::{Result, quote};
use crate::collections::labels::tidy;
use crate::input::limits::MAX_DEPTH;
use crate::input::text::Text;

/// Keys that may stand before the graph.
const OPENING_KEYS: [&str; 2] = ["creator", "version"];

const FILL: &str = "fill";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    /// A key, a number, or a string without its quotes.
    Word(&'a str),
    Open,
    Close,
    End,
}

struct Tokens<'a> {
    text: &'a Text,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a Text) -> Self {
        let rest = &text.body;
        Self { text, rest }
    }

    fn next(&mut self) -> Result<Token<'a>> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self
                .rest
                .trim_start_matches(|c| c != '\n' && c != '\r')
                .trim_start();
        }
        let rest = self.rest;
        let (token, len) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'[') => (Token::Open, 1),
            Some(b']') => (Token::Close, 1),
            Some(b'"') => {
                let unclosed = || {
                    self.text
                        .error_in(rest, "a quote opens here and is never closed")
                };
                let (inside, _) = rest[1..].split_once('"').ok_or_else(unclosed)?;
                (Token::Word(inside), inside.len() + 2)
            }
            Some(_) => {
                let len = rest.find(|c: char| c.is_whitespace() || "[]".contains(c));
                let word = &rest[..len.unwrap_or(rest.len())];
                (Token::Word(word), word.len())
            }
        };
        self.rest = &rest[len..];
        Ok(token)
    }

    /// The next key of a list with its value, which is `None` if that is a list and is now open.
    /// Returns `None` at the list's `end`.
    fn member(&mut self, end: Token) -> Result<Option<(&'a str, Option<&'a str>)>> {
        let key = match self.next()? {
            Token::Word(key) => key,
            token if token == end => return Ok(None),
            Token::End => return Err(self.text.error("the file ends before its lists are closed")),
            _ => {
                return Err(self
                    .text
                    .error_in(self.rest, "a key is missing before this bracket"));
            }
        };
        match self.next()? {
            Token::Word(value) => Ok(Some((key, Some(value)))),
            Token::Open => Ok(Some((key, None))),
            _ => Err(self
                .text
                .error_in(key, format!("{} has no value", quote(key)))),
        }
    }

    /// Reads to the end of an open list. Gives the values in it that are no lists, and the `fill` of
    /// its graphics.
    fn finish_list(&mut self) -> Result<Vec<(&'a str, &'a str)>> {
        let mut values = Vec::new();
        let mut depth = 1;
        while depth > 0 {
            match self.member(Token::Close)? {
                None => depth -= 1,
                Some((key, None)) if depth == MAX_DEPTH => {
                    let cause = format!("lists are nested deeper than the limit of {MAX_DEPTH}");
                    return Err(self.text.error_in(key, cause));
                }
                Some((_, None)) => depth += 1,
                Some((key, Some(value))) if depth == 1 || (depth, key) == (2, FILL) => {
                    values.push((key, value))
                }
                Some(_) => {}
            }
        }
        Ok(values)
    }
}

pub(super) fn looks_like(text: &Text) -> bool {
    let mut tokens = Tokens::new(text);
    while let Ok(Some((key, value))) = tokens.member(Token::End) {
        if !OPENING_KEYS.contains(&key.to_lowercase().as_str()) {
            return key == "graph" && value.is_none();
        }
    }
    false
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut tokens = Tokens::new(text);
    while let Some((key, value)) = tokens.member(Token::End)? {
        match (key, value) {
            ("graph", None) if graph.directed.is_some() => {
                let cause =
                    "a second graph begins here, and files with several graphs are not supported";
                return Err(text.error_in(key, cause));
            }
            ("graph", None) => read_graph(&mut tokens, graph)?,
            (_, None) => drop(tokens.finish_list()?),
            _ => {}
        }
    }
    Ok(())
}

fn read_graph(tokens: &mut Tokens, graph: &mut Builder) -> Result<()> {
    let text = tokens.text;
    let mut names: HashMap<Label, String> = HashMap::new();
    graph.directed = Some(false);
    while let Some((kind, value)) = tokens.member(Token::Close)? {
        if let Some(value) = value {
            graph.directed = graph
                .directed
                .map(|is| is || (kind == "directed" && value != "0"));
            continue;
        }
        let values = tokens.finish_list()?;
        let find = |wanted: &str| {
            let found = values.iter().find(|(key, _)| *key == wanted);
            let missing = || text.error_in(kind, format!("this {kind} has no {wanted}"));
            found.map(|(_, value)| unescape(value)).ok_or_else(missing)
        };
        if kind == "node" {
            let id = find("id")?;
            let label = graph.label(&id);
            graph.lone.push(label);
            let has = |wanted: &&str| values.iter().any(|(key, _)| key == wanted);
            let name = ["label", "name"]
                .into_iter()
                .find(has)
                .map_or(Ok(id), find)?;
            if names.insert(label, name).is_some() {
                return Err(text.error_in(kind, "this node has the id of an earlier one"));
            }
        } else if kind == "edge" {
            graph.add_edge(&find("source")?, &find("target")?);
            let further = values
                .iter()
                .filter(|(key, _)| !matches!(*key, "source" | "target" | FILL));
            graph.describe_edge(|| {
                further
                    .map(|(key, value)| (key.to_string(), unescape(value)))
                    .collect()
            });
            if let Some((_, code)) = values.iter().find(|(key, _)| *key == FILL) {
                graph.set_drawn_colour(code);
            }
        }
    }
    graph.name_vertices(&names);
    Ok(())
}

/// Strings have entities as in XML. One that is unknown stays as it is written.
fn unescape(value: &str) -> String {
    let plain = quick_xml::escape::unescape(value).unwrap_or(Cow::Borrowed(value));
    tidy(&plain).into_owned()
}
