//! Graphviz's DOT language. Vertices are named by their ids; ports and looks do not count.
//!
//! The crates that parse DOT are copyleft, incomplete, or recurse without a limit.

mod tokens;

use std::collections::HashMap;

use tokens::{Token, Tokens};

use super::builder::{Builder, Label};
use crate::error::{Result, quote};
use crate::input::limits::{MAX_DEPTH, check_edge_count};
use crate::input::text::Text;
use crate::labels::trim;

/// What stands before the opening brace.
struct Heading {
    /// Parallel edges count as one.
    is_strict: bool,
    is_digraph: bool,
}

impl Heading {
    fn read(tokens: &mut Tokens) -> Result<Self> {
        let is_strict = tokens.eat("strict")?;
        let is_digraph = tokens.eat("digraph")?;
        if !is_digraph && !tokens.eat("graph")? {
            return Err(tokens.unexpected("\"graph\" or \"digraph\""));
        }
        tokens.optional_id()?;
        if tokens.next != Token::Mark("{") {
            return Err(tokens.unexpected("\"{\""));
        }
        Ok(Self {
            is_strict,
            is_digraph,
        })
    }
}

pub(super) fn looks_like(text: &Text) -> bool {
    Tokens::new(text).is_ok_and(|mut tokens| Heading::read(&mut tokens).is_ok())
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut tokens = Tokens::new(text)?;
    let heading = Heading::read(&mut tokens)?;
    let mut parser = Parser {
        tokens,
        graph,
        is_digraph: heading.is_digraph,
        subgraphs: HashMap::new(),
    };
    parser.block(Scope {
        directed: heading.is_digraph,
        depth: 1,
    })?;
    if parser.tokens.next != Token::End {
        return Err(parser.tokens.error(
            "more follows the graph's closing brace, \
             and files with several graphs are not supported",
        ));
    }
    graph.directed.get_or_insert(heading.is_digraph);
    if heading.is_strict {
        merge_parallel_edges(graph);
    }
    Ok(())
}

fn merge_parallel_edges(graph: &mut Builder) {
    if graph.directed == Some(false) {
        for ends in &mut graph.edges {
            ends.sort_unstable();
        }
    }
    graph.edges.sort_unstable();
    graph.edges.dedup();
}

/// What holds between a pair of braces.
#[derive(Clone, Copy)]
struct Scope {
    /// Whether edges are directed, unless they say otherwise.
    directed: bool,
    /// How many braces are open. [`MAX_DEPTH`] bounds it, and with it the parser's recursion.
    depth: usize,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: &'a mut Builder,
    is_digraph: bool,
    /// The vertices of each named subgraph, which may be opened more than once.
    subgraphs: HashMap<String, Vec<Label>>,
}

impl Parser<'_> {
    /// Reads `{ statements }`.
    fn block(&mut self, mut scope: Scope) -> Result<()> {
        if scope.depth > MAX_DEPTH {
            return Err(self.tokens.error(format!(
                "subgraphs are nested deeper than the limit of {MAX_DEPTH}"
            )));
        }
        self.tokens.expect("{")?;
        while !self.tokens.eat("}")? {
            if self.tokens.eat("edge")? {
                scope.directed = self.attributes(scope.directed)?;
            } else if self.tokens.eat("node")? || self.tokens.eat("graph")? {
                self.attributes(scope.directed)?;
            } else if !self.tokens.eat(";")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    /// Reads an assignment, vertices, a subgraph, or a chain of edges between those.
    fn statement(&mut self, scope: Scope) -> Result<()> {
        let first = self.tokens.optional_id()?;
        if first.is_some() && self.tokens.eat("=")? {
            self.tokens.id()?;
            return Ok(());
        }
        let operator = if self.is_digraph { "->" } else { "--" };
        let mut from = self.operand(first.as_deref(), scope)?;
        let has_edges = self.tokens.next == Token::Mark(operator);
        while self.tokens.eat(operator)? {
            let first = self.tokens.optional_id()?;
            let to = self.operand(first.as_deref(), scope)?;
            self.join_all(&from, &to)?;
            from = to;
        }
        if let Token::Mark(other @ ("->" | "--")) = self.tokens.next {
            return Err(self.tokens.error(format!(
                "mixed graphs are not supported: \
                 this one's edges are written {operator}, not {other}"
            )));
        }
        let after_operands = self.tokens.offset();
        let directed = self.attributes(scope.directed)?;
        if has_edges {
            self.graph
                .state_direction(directed)
                .map_err(|cause| self.tokens.error_before(after_operands, cause))?;
        }
        Ok(())
    }

    fn join_all(&mut self, sources: &[Label], targets: &[Label]) -> Result<()> {
        // These saturate, as 32 bits could not hold the product.
        let added = sources.len().saturating_mul(targets.len());
        let total = self.graph.edges.len().saturating_add(added);
        check_edge_count(total).map_err(|cause| self.tokens.error(cause))?;
        for &from in sources {
            for &to in targets {
                self.graph.edges.push([from, to]);
            }
        }
        Ok(())
    }

    /// Reads one side of an edge, whose `first` name is read already. Returns its vertices.
    fn operand(&mut self, first: Option<&str>, scope: Scope) -> Result<Vec<Label>> {
        match first {
            Some(first) => self.vertices(first),
            None => self.subgraph(scope),
        }
    }

    /// Reads `a:port, b` from after its first name.
    fn vertices(&mut self, first: &str) -> Result<Vec<Label>> {
        let start = self.graph.lone.len();
        self.graph.add_vertex(trim(first));
        loop {
            if self.tokens.eat(":")? {
                self.tokens.id()?;
            } else if self.tokens.eat(",")? {
                self.graph.add_vertex(trim(&self.tokens.id()?));
            } else {
                return Ok(self.graph.lone[start..].to_vec());
            }
        }
    }

    /// Reads `subgraph name { … }` or just the braces. Returns all its vertices so far, once each.
    fn subgraph(&mut self, outer: Scope) -> Result<Vec<Label>> {
        let mut name = None;
        if self.tokens.eat("subgraph")? {
            name = self.tokens.optional_id()?;
        } else if self.tokens.next != Token::Mark("{") {
            return Err(self.tokens.unexpected("a vertex, a subgraph or \"}\""));
        }
        // Every vertex that the block names lands in `lone`.
        let start = self.graph.lone.len();
        self.block(Scope {
            depth: outer.depth + 1,
            ..outer
        })?;
        let mut members = self.graph.lone.split_off(start);
        members.sort_unstable();
        members.dedup();
        self.graph.lone.extend(&members);
        let Some(name) = name else {
            return Ok(members);
        };
        let all = self.subgraphs.entry(name.into_owned()).or_default();
        all.append(&mut members);
        // The stable sort merges two sorted runs in linear time.
        all.sort();
        all.dedup();
        Ok(all.clone())
    }

    /// Reads any `[name=value, ...]`. Returns whether edges with these attributes are directed.
    fn attributes(&mut self, mut directed: bool) -> Result<bool> {
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                let name = self.tokens.id()?;
                if self.tokens.eat("=")? {
                    let value = self.tokens.id()?;
                    if name == "dir" {
                        directed = self.direction(&value)?.unwrap_or(directed);
                    }
                }
                if !self.tokens.eat(",")? {
                    self.tokens.eat(";")?;
                }
            }
        }
        Ok(directed)
    }

    /// Whether `dir=value` makes an edge directed, if it says.
    fn direction(&self, value: &str) -> Result<Option<bool>> {
        match value {
            "forward" => Ok(Some(true)),
            "none" | "both" => Ok(Some(false)),
            "back" => Err(self.tokens.error(format!(
                "dir={} is not supported; write the edge the other way round",
                quote(value)
            ))),
            _ => Ok(None),
        }
    }
}
