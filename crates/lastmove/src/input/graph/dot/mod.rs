//! Graphviz's DOT language. Vertices are named by their ids; ports and looks do not count.
//!
//! The crates that parse DOT are copyleft, incomplete, or recurse without a limit.

mod tokens;

use std::collections::HashMap;

use tokens::{Token, Tokens};

use super::builder::{Builder, Label};
use super::{MAX_DEPTH, check_edge_count, state_direction};
use crate::error::{Result, quote};
use crate::input::text::Text;
use crate::labels::trim;

pub(super) fn looks_like(text: &Text) -> bool {
    Tokens::new(text)
        .and_then(|mut tokens| read_head(&mut tokens))
        .is_ok()
}

/// Reads up to the opening brace. Returns whether the graph is strict, and whether it is directed.
fn read_head(tokens: &mut Tokens) -> Result<(bool, bool)> {
    let (strict, directed) = (tokens.eat("strict")?, tokens.eat("digraph")?);
    if !directed && !tokens.eat("graph")? {
        return Err(tokens.unexpected("\"graph\" or \"digraph\""));
    }
    tokens.optional_id()?;
    if tokens.next == Token::Mark("{") {
        Ok((strict, directed))
    } else {
        Err(tokens.unexpected("\"{\""))
    }
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut tokens = Tokens::new(text)?;
    let (strict, is_digraph) = read_head(&mut tokens)?;
    let mut parser = Parser {
        tokens,
        graph,
        is_digraph,
        subgraphs: HashMap::new(),
    };
    parser.block(is_digraph, 1)?;
    if parser.tokens.next != Token::End {
        return Err(parser.tokens.error(
            "more follows the graph's closing brace, and files with several graphs are not supported",
        ));
    }
    let directed = *graph.directed.get_or_insert(is_digraph);
    if strict {
        graph
            .edges
            .iter_mut()
            .filter(|_| !directed)
            .for_each(|edge| edge.sort_unstable());
        graph.edges.sort_unstable();
        graph.edges.dedup();
    }
    Ok(())
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: &'a mut Builder,
    is_digraph: bool,
    /// The vertices of each named subgraph, which may be opened more than once.
    subgraphs: HashMap<String, Vec<Label>>,
}

impl Parser<'_> {
    /// Reads `{ statements }`, whose edges are `directed` unless they say otherwise.
    fn block(&mut self, mut directed: bool, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.tokens.error(format!(
                "subgraphs are nested deeper than the limit of {MAX_DEPTH}"
            )));
        }
        self.tokens.expect("{")?;
        while !self.tokens.eat("}")? {
            if self.tokens.eat("edge")? {
                directed = self.attributes(directed)?;
            } else if self.tokens.eat("node")? || self.tokens.eat("graph")? {
                self.attributes(directed)?;
            } else if !self.tokens.eat(";")? {
                self.statement(directed, depth)?;
            }
        }
        Ok(())
    }

    /// Reads an assignment, vertices, a subgraph, or a chain of edges between those.
    fn statement(&mut self, directed: bool, depth: usize) -> Result<()> {
        let first = self.tokens.optional_id()?;
        if first.is_some() && self.tokens.eat("=")? {
            return self.tokens.id().map(drop);
        }
        let (operator, other) = if self.is_digraph {
            ("->", "--")
        } else {
            ("--", "->")
        };
        let (mut from, mut has_edges) = (self.ends(first.as_deref(), directed, depth)?, false);
        while self.tokens.eat(operator)? {
            let first = self.tokens.optional_id()?;
            let to = self.ends(first.as_deref(), directed, depth)?;
            check_edge_count(self.graph.edges.len() + from.len() * to.len())
                .map_err(|cause| self.tokens.error(cause))?;
            self.graph.edges.extend(
                from.iter()
                    .flat_map(|&from| to.iter().map(move |&to| [from, to])),
            );
            (from, has_edges) = (to, true);
        }
        if self.tokens.next == Token::Mark(other) {
            return Err(self.tokens.error(format!(
                "mixed graphs are not supported: this one's edges are written {operator}, not {other}"
            )));
        }
        let after_ends = self.tokens.offset();
        let directed = self.attributes(directed)?;
        if has_edges {
            state_direction(self.graph, directed)
                .map_err(|cause| self.tokens.error_before(after_ends, cause))
        } else {
            Ok(())
        }
    }

    /// Reads `a:port, b` from after its first name, or else a subgraph. Returns the vertices.
    fn ends(&mut self, first: Option<&str>, directed: bool, depth: usize) -> Result<Vec<Label>> {
        let before = self.graph.lone.len();
        if let Some(first) = first {
            self.graph.add_vertex(trim(first));
            loop {
                if self.tokens.eat(":")? {
                    self.tokens.id()?;
                } else if self.tokens.eat(",")? {
                    self.graph.add_vertex(trim(&self.tokens.id()?));
                } else {
                    return Ok(self.graph.lone[before..].to_vec());
                }
            }
        }
        let name = match self.tokens.eat("subgraph")? {
            true => self.tokens.optional_id()?,
            false if self.tokens.next == Token::Mark("{") => None,
            false => return Err(self.tokens.unexpected("a vertex, a subgraph or \"}\"")),
        };
        self.block(directed, depth + 1)?;
        let mut members = self.graph.lone.split_off(before);
        members.sort_unstable();
        members.dedup();
        self.graph.lone.extend(&members);
        let Some(name) = name else { return Ok(members) };
        let all = self.subgraphs.entry(name.into_owned()).or_default();
        all.append(&mut members);
        all.sort();
        all.dedup();
        Ok(all.clone())
    }

    /// Reads any `[name=value, ...]`. Returns whether edges with these attributes are directed.
    fn attributes(&mut self, mut directed: bool) -> Result<bool> {
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                let name = self.tokens.id()?;
                let value = if self.tokens.eat("=")? {
                    self.tokens.id()?
                } else {
                    "true".into()
                };
                directed = match (&*name, &*value) {
                    ("dir", "forward") => true,
                    ("dir", "none" | "both") => false,
                    ("dir", "back") => {
                        return Err(self.tokens.error(format!(
                            "dir={} is not supported; write the edge the other way round",
                            quote(&value)
                        )));
                    }
                    _ => directed,
                };
                let _ = self.tokens.eat(",")? || self.tokens.eat(";")?;
            }
        }
        Ok(directed)
    }
}
