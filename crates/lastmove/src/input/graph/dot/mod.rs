//! Graphviz's DOT language. Vertices are named by their ids; ports do not count.
//!
//! The crates that parse DOT are copyleft, incomplete, or recurse without a limit.

mod drawing;
mod tokens;

use std::collections::HashMap;

use drawing::{Drawing, Look, Setting};
use tokens::{DotToken, Tokens};

use super::builder::{Builder, Label};
use crate::answer::Result;
use crate::input::limits::{MAX_DEPTH, check_edge_count};
use crate::input::text::Text;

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
        if tokens.next != DotToken::Mark("{") {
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
        drawing: Drawing::new(heading.is_digraph, heading.is_strict),
        subgraphs: HashMap::new(),
        members: Vec::new(),
    };
    parser.block(BraceScope {
        depth: 1,
        ..BraceScope::default()
    })?;
    if parser.tokens.next != DotToken::End {
        return Err(parser.tokens.error(
            "more follows the graph's closing brace, \
             and files with several graphs are not supported",
        ));
    }
    parser.drawing.finish(text, graph)
}

/// What holds between a pair of braces.
#[derive(Clone, Default)]
struct BraceScope {
    /// For edges and vertices that do not say otherwise.
    edges: Look,
    vertices: Look,
    /// How many braces are open. [`MAX_DEPTH`] bounds it, and with it the parser's recursion.
    depth: usize,
    /// The subgraph's place in `Parser::members`, or `None` for the graph itself.
    subgraph: Option<usize>,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: &'a mut Builder,
    drawing: Drawing,
    /// A name may open its subgraph again, but only within the same parent.
    subgraphs: HashMap<(Option<usize>, String), usize>,
    /// The vertices of each subgraph that has a name.
    members: Vec<Vec<Label>>,
}

impl<'a> Parser<'a> {
    /// Reads `{ statements }`.
    fn block(&mut self, mut scope: BraceScope) -> Result<()> {
        if scope.depth > MAX_DEPTH {
            return Err(self.tokens.error(format!(
                "subgraphs are nested deeper than the limit of {MAX_DEPTH}"
            )));
        }
        self.tokens.expect("{")?;
        while !self.tokens.eat("}")? {
            if self.tokens.eat("edge")? {
                scope
                    .edges
                    .apply(&self.attributes()?, self.graph.attributes.is_some());
            } else if self.tokens.eat("node")? {
                scope.vertices.apply(&self.attributes()?, false);
            } else if self.tokens.eat("graph")? {
                self.attributes()?;
            } else if !self.tokens.eat(";")? {
                self.statement(&scope)?;
            }
        }
        Ok(())
    }

    /// Reads an assignment, vertices, a subgraph, or a chain of edges between those.
    fn statement(&mut self, scope: &BraceScope) -> Result<()> {
        let first = self.tokens.optional_id()?;
        if first.is_some() && self.tokens.eat("=")? {
            self.tokens.id()?;
            return Ok(());
        }
        let operator = if self.drawing.is_digraph { "->" } else { "--" };
        let mut chain = vec![self.operand(first.as_deref(), scope)?];
        while self.tokens.eat(operator)? {
            let first = self.tokens.optional_id()?;
            chain.push(self.operand(first.as_deref(), scope)?);
        }
        if let DotToken::Mark(other @ ("->" | "--")) = self.tokens.next {
            return Err(self.tokens.error(format!(
                "mixed graphs are not supported: \
                 this one's edges are written {operator}, not {other}"
            )));
        }
        let at = self.tokens.end_of_last();
        let settings = self.attributes()?;
        if let ([vertices], Some(_)) = (&chain[..], first) {
            self.drawing.restyle_vertices(vertices, &settings);
        }
        let keeps_attributes = self.graph.attributes.is_some();
        for pair in chain.windows(2) {
            // These saturate, as 32 bits could not hold the product.
            let added = pair[0].len().saturating_mul(pair[1].len());
            let total = self.drawing.edge_count().saturating_add(added);
            check_edge_count(total).map_err(|cause| self.tokens.error(cause))?;
            for &from in &pair[0] {
                for &to in &pair[1] {
                    let look = self.drawing.edge([from, to], &settings, &scope.edges, at);
                    look.apply(&settings, keeps_attributes);
                }
            }
        }
        Ok(())
    }

    /// Reads one side of an edge, whose `first` name is read already. Returns its vertices.
    fn operand(&mut self, first: Option<&str>, scope: &BraceScope) -> Result<Vec<Label>> {
        match first {
            Some(first) => self.vertices(first, scope),
            None => self.subgraph(scope),
        }
    }

    /// Reads `a:port, b` from after its first name.
    fn vertices(&mut self, first: &str, scope: &BraceScope) -> Result<Vec<Label>> {
        let start = self.graph.lone.len();
        self.add_vertex(first, scope);
        loop {
            if self.tokens.eat(":")? {
                self.tokens.id()?;
            } else if self.tokens.eat(",")? {
                let name = self.tokens.id()?;
                self.add_vertex(&name, scope);
            } else {
                return Ok(self.graph.lone[start..].to_vec());
            }
        }
    }

    fn add_vertex(&mut self, name: &str, scope: &BraceScope) {
        let name = self.graph.tidied(name);
        let label = self.graph.label(&name);
        self.graph.lone.push(label);
        self.drawing.mention_vertex(label, &scope.vertices);
    }

    /// Reads `subgraph name { … }` or just the braces. Returns all its vertices so far, once each.
    fn subgraph(&mut self, outer: &BraceScope) -> Result<Vec<Label>> {
        let mut name = None;
        if self.tokens.eat("subgraph")? {
            name = self.tokens.optional_id()?;
        } else if self.tokens.next != DotToken::Mark("{") {
            return Err(self.tokens.unexpected("a vertex, a subgraph or \"}\""));
        }
        let fresh = self.members.len();
        let index = match &name {
            Some(name) => {
                let key = (outer.subgraph, name.to_string());
                *self.subgraphs.entry(key).or_insert(fresh)
            }
            None => fresh,
        };
        if index == fresh {
            self.members.push(Vec::new());
        }
        // Every vertex that the block names lands in `lone`.
        let start = self.graph.lone.len();
        self.block(BraceScope {
            depth: outer.depth + 1,
            subgraph: Some(index),
            ..outer.clone()
        })?;
        let mut members = self.graph.lone.split_off(start);
        members.sort_unstable();
        members.dedup();
        self.graph.lone.extend(&members);
        if name.is_none() {
            return Ok(members);
        }
        let all = &mut self.members[index];
        all.append(&mut members);
        // The stable sort merges two sorted runs in linear time.
        all.sort();
        all.dedup();
        Ok(all.clone())
    }

    /// Reads any `[name=value, ...]`.
    fn attributes(&mut self) -> Result<Vec<Setting<'a>>> {
        let mut settings = Vec::new();
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                let name = self.tokens.id()?;
                if self.tokens.eat("=")? {
                    settings.push((name, self.tokens.id()?));
                }
                if !self.tokens.eat(",")? {
                    self.tokens.eat(";")?;
                }
            }
        }
        Ok(settings)
    }
}
