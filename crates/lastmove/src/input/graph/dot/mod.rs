//! Graphviz's DOT language. Vertices are named by their ids; ports and looks do not count.
//!
//! The crates that parse DOT are copyleft, incomplete, or recurse without a limit.

mod tokens;

use std::collections::HashMap;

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
        is_digraph: heading.is_digraph,
        subgraphs: HashMap::new(),
        members: Vec::new(),
        has_reversed_edges: false,
    };
    parser.block(BraceScope {
        arrow: if heading.is_digraph {
            Arrow::Forward
        } else {
            Arrow::Undirected
        },
        depth: 1,
        subgraph: None,
    })?;
    if parser.tokens.next != DotToken::End {
        return Err(parser.tokens.error(
            "more follows the graph's closing brace, \
             and files with several graphs are not supported",
        ));
    }
    if parser.has_reversed_edges {
        let notice = "an edge with dir=back leads the way that its arrow is drawn, \
                      against the way that it is written";
        graph.notice(notice);
    }
    let is_directed = *graph.directed.get_or_insert(heading.is_digraph);
    graph.hides_arrows = heading.is_digraph && !is_directed;
    if heading.is_strict {
        graph.merge_parallel_edges(!heading.is_digraph && !is_directed);
    }
    Ok(())
}

/// Where an edge is drawn with an arrow, by its attribute `dir`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrow {
    Forward,
    Back,
    /// At both ends, or at neither.
    Undirected,
}

/// What holds between a pair of braces.
#[derive(Clone, Copy)]
struct BraceScope {
    /// For edges that do not say otherwise.
    arrow: Arrow,
    /// How many braces are open. [`MAX_DEPTH`] bounds it, and with it the parser's recursion.
    depth: usize,
    /// The subgraph's place in `Parser::members`, or `None` for the graph itself.
    subgraph: Option<usize>,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: &'a mut Builder,
    is_digraph: bool,
    /// A name may open its subgraph again, but only within the same parent.
    subgraphs: HashMap<(Option<usize>, String), usize>,
    /// The vertices of each subgraph that has a name.
    members: Vec<Vec<Label>>,
    has_reversed_edges: bool,
}

impl Parser<'_> {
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
                scope.arrow = self.attributes(scope.arrow)?;
            } else if self.tokens.eat("node")? || self.tokens.eat("graph")? {
                self.attributes(scope.arrow)?;
            } else if !self.tokens.eat(";")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    /// Reads an assignment, vertices, a subgraph, or a chain of edges between those.
    fn statement(&mut self, scope: BraceScope) -> Result<()> {
        let first = self.tokens.optional_id()?;
        if first.is_some() && self.tokens.eat("=")? {
            self.tokens.id()?;
            return Ok(());
        }
        let operator = if self.is_digraph { "->" } else { "--" };
        let mut from = self.operand(first.as_deref(), scope)?;

        // Edges inside the subgraphs of a chain have arrows of their own.
        let mut joined = Vec::new();
        while self.tokens.eat(operator)? {
            let first = self.tokens.optional_id()?;
            let to = self.operand(first.as_deref(), scope)?;
            let start = self.graph.edges.len();

            self.join_all(&from, &to)?;
            joined.push(start..self.graph.edges.len());
            from = to;
        }
        if let DotToken::Mark(other @ ("->" | "--")) = self.tokens.next {
            return Err(self.tokens.error(format!(
                "mixed graphs are not supported: \
                 this one's edges are written {operator}, not {other}"
            )));
        }
        let after_operands = self.tokens.offset();
        let arrow = self.attributes(scope.arrow)?;
        if !joined.is_empty() {
            self.graph
                .state_direction(arrow != Arrow::Undirected)
                .map_err(|cause| self.tokens.error_before(after_operands, cause))?;
        }
        if arrow == Arrow::Back {
            for edge in joined.into_iter().flatten() {
                self.graph.edges[edge].reverse();
                self.has_reversed_edges = true;
            }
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
    fn operand(&mut self, first: Option<&str>, scope: BraceScope) -> Result<Vec<Label>> {
        match first {
            Some(first) => self.vertices(first),
            None => self.subgraph(scope),
        }
    }

    /// Reads `a:port, b` from after its first name.
    fn vertices(&mut self, first: &str) -> Result<Vec<Label>> {
        let start = self.graph.lone.len();
        self.add_vertex(first);
        loop {
            if self.tokens.eat(":")? {
                self.tokens.id()?;
            } else if self.tokens.eat(",")? {
                let name = self.tokens.id()?;
                self.add_vertex(&name);
            } else {
                return Ok(self.graph.lone[start..].to_vec());
            }
        }
    }

    fn add_vertex(&mut self, name: &str) {
        let label = self.graph.tidied(name);
        self.graph.add_vertex(&label);
    }

    /// Reads `subgraph name { … }` or just the braces. Returns all its vertices so far, once each.
    fn subgraph(&mut self, outer: BraceScope) -> Result<Vec<Label>> {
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

            ..outer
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

    /// Reads any `[name=value, ...]`. Returns the arrow of edges with these attributes.
    fn attributes(&mut self, mut arrow: Arrow) -> Result<Arrow> {
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                let name = self.tokens.id()?;
                if self.tokens.eat("=")? {
                    let value = self.tokens.id()?;
                    match (&*name, &*value) {
                        ("dir", "forward") => arrow = Arrow::Forward,
                        ("dir", "back") => arrow = Arrow::Back,
                        ("dir", "none" | "both") => arrow = Arrow::Undirected,
                        _ => {}
                    }
                }
                if !self.tokens.eat(",")? {
                    self.tokens.eat(";")?;
                }
            }
        }
        Ok(arrow)
    }
}
