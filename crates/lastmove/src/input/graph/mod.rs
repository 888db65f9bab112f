//! Graphs, and the files they come in.
//!
//! Each format's module has a `read` that fills a `Builder`, and a `looks_like` if `recognise`
//! needs one.

mod adjacency;
mod arrows;
mod builder;
mod dimacs;
mod dot;
mod edges;
mod format;
mod graph6;
mod graphml;
mod grid;
mod json;
mod lookalikes;
mod matrix_market;
mod mirrored;
mod names;
mod numbers;
mod ranked_set;
mod recognise;

use std::sync::Arc;

use builder::Builder;
pub use format::GraphFormat;
use mirrored::is_mirrored;
pub(crate) use names::Names;

use super::source::Input;
use super::text::Text;
use crate::answer::{Error, Message, Result, with_options};
use crate::collections::labels::tidy;
use crate::saved::{Fingerprint, Fingerprinter};

/// Labelled vertices and the edges between them. Loops and parallel edges are kept.
///
/// Clones share their data.
#[derive(Debug, Clone)]
pub struct Graph {
    pub(crate) names: Arc<Names>,
    pub(crate) edges: Arc<Vec<[u32; 2]>>,
    /// What the file says, if its format can say.
    directed: Option<bool>,
    /// The format may list an undirected edge from both its ends.
    may_be_mirrored: bool,
    /// The edges are written with a direction, and only drawn without one.
    hides_arrows: bool,
    pub(crate) notices: Vec<Message>,
}

impl Graph {
    /// Adds the names of the vertices, and these edges between them.
    pub(crate) fn add_to(
        &self,
        fingerprinter: &mut Fingerprinter,
        edges: impl ExactSizeIterator<Item = [u32; 2]>,
    ) {
        fingerprinter.number(self.vertex_count() as u64);
        for vertex in 0..self.vertex_count() as u32 {
            fingerprinter.text(&self.names.get(vertex));
        }
        fingerprinter.number(edges.len() as u64);
        for [from, to] in edges {
            fingerprinter.number(u64::from(from) << 32 | u64::from(to));
        }
    }

    /// The same for all orders of the edges, and for both spellings of an undirected one.
    pub(crate) fn fingerprint(&self, is_directed: bool) -> Fingerprint {
        let mut edges = self.edges.to_vec();
        if !is_directed {
            edges.iter_mut().for_each(|ends| ends.sort_unstable());
        }
        edges.sort_unstable();
        let mut fingerprinter = Fingerprinter::default();
        self.add_to(&mut fingerprinter, edges.into_iter());
        fingerprinter.finish()
    }

    /// Reads a graph, recognising its format from the input's name and content.
    pub fn read(input: Input) -> Result<Self> {
        Self::read_with(input, None, None)
    }

    /// Reads a graph, given its format or the columns that edges lead from and to, or both. A
    /// column is named by its header, or by its number from 1.
    pub fn read_with(
        input: Input,
        format: Option<GraphFormat>,
        columns: Option<[&str; 2]>,
    ) -> Result<Self> {
        let text = Text::decode(input)?;
        let format = match (format, columns) {
            (Some(format), _) => format,
            (None, Some(_)) => GraphFormat::Csv,
            (None, None) => recognise::format(&text)?,
        };
        if columns.is_some() && !matches!(format, GraphFormat::Edges | GraphFormat::Csv) {
            return Err(text.error(with_options("[columns] needs a table, with one edge a row")));
        }
        Self::parse(text, format, columns)
    }

    /// Makes a graph from the labels of each edge's two ends.
    pub fn from_edges<L: ToString>(edges: impl IntoIterator<Item = (L, L)>) -> Self {
        Self::new([], edges)
    }

    /// Makes a graph from edges, and from vertices that need not be in any.
    pub fn new<L: ToString>(
        vertices: impl IntoIterator<Item = L>,
        edges: impl IntoIterator<Item = (L, L)>,
    ) -> Self {
        let mut graph = Builder::default();
        for vertex in vertices {
            graph.add_vertex(&tidy(&vertex.to_string()));
        }
        for (from, to) in edges {
            graph.add_edge(&tidy(&from.to_string()), &tidy(&to.to_string()));
        }
        Self::build(graph, Vec::new(), 1)
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// The labels of each edge's two ends.
    pub fn edges(&self) -> impl Iterator<Item = (String, String)> + '_ {
        self.edges
            .iter()
            .map(|&[from, to]| (self.names.get(from), self.names.get(to)))
    }

    /// Whether the file says that edges lead one way only; `None` if it does not say.
    pub fn is_directed(&self) -> Option<bool> {
        self.directed
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn parse(mut text: Text, format: GraphFormat, columns: Option<[&str; 2]>) -> Result<Self> {
        let mut graph = Builder::default();
        match format {
            GraphFormat::Edges | GraphFormat::Counted | GraphFormat::Csv => {
                edges::read(&text, format, columns, &mut graph)?;
            }
            GraphFormat::Adjacency => adjacency::read(&text, &mut graph)?,
            GraphFormat::Dot => dot::read(&text, &mut graph)?,
            GraphFormat::GraphMl => graphml::read(&text, &mut graph)?,
            GraphFormat::Json => {
                text.tidy_json()?;
                json::read(&text, &mut graph)?;
            }
            GraphFormat::Dimacs => dimacs::read(&text, &mut graph)?,
            GraphFormat::Graph6 => graph6::read(&text, &mut graph)?,
            GraphFormat::MatrixMarket => matrix_market::read(&text, &mut graph)?,
            GraphFormat::Grid => grid::read(&text, &mut graph)?,
        }
        if graph.edges.is_empty() && graph.lone.is_empty() {
            return Err(text.error("there is no vertex in it"));
        }
        if graph.edges.is_empty() && matches!(format, GraphFormat::Edges | GraphFormat::Csv) {
            text.notice(
                "no line has two labels between spaces, commas, semicolons or tabs, so there is \
                 no edge",
            );
        }
        for notice in &graph.notices {
            text.notice(notice);
        }
        for notice in lookalikes::notices(&graph) {
            text.notice(notice);
        }
        // Numbering the vertices needs memory of its own.
        drop(text.body);
        Ok(Self::build(graph, text.notices, text.threads))
    }

    fn build(mut graph: Builder, notices: Vec<Message>, threads: usize) -> Self {
        let names = graph.number_vertices(threads);
        Self {
            names: Arc::new(names),
            edges: Arc::new(graph.edges),
            directed: graph.directed,
            may_be_mirrored: graph.may_be_mirrored,
            hides_arrows: graph.hides_arrows,
            notices,
        }
    }

    /// Whether edges lead one way only: as the user asks, else as the file says, else `by_default`.
    pub(crate) fn direction(&mut self, asked: Option<bool>, by_default: bool) -> Result<bool> {
        if asked.is_none() && self.hides_arrows {
            let notice = with_options(
                "the digraph's edges are drawn without a direction, and read so; [directed] reads \
                 them as they are written",
            );
            self.notices.push(notice);
        }
        if asked == Some(true) && self.directed == Some(false) && !self.hides_arrows {
            let cause = with_options(
                "the graph's file says that its edges have no direction, so [directed] cannot \
                 apply",
            );
            return Err(Error::Rules(cause));
        }
        Ok(asked.or(self.directed).unwrap_or(by_default))
    }

    /// For games in which parallel undirected edges count: an edge that an adjacency list gives
    /// from both its ends is one edge. In an edge list it is two, which is worth a notice.
    pub(crate) fn merge_mirrored_edges(&mut self) {
        let lists_each_edge_once = self.directed == Some(false) && !self.may_be_mirrored;
        if lists_each_edge_once || !is_mirrored(&self.edges) {
            return;
        }
        if self.may_be_mirrored {
            let rising = self.edges.iter().copied().filter(|[a, b]| a <= b);
            self.edges = Arc::new(rising.collect());
            let notice = "every edge is listed from both its ends, and counts once";
            self.notices.push(notice.into());
        } else {
            let notice =
                "every edge is listed in both directions, and counts as two parallel edges";
            self.notices.push(notice.into());
        }
    }

    /// The vertex that a user names as a start.
    pub(crate) fn start_vertex(&self, label: &str) -> Result<u32> {
        let label = tidy(label);
        self.names.find(&label).ok_or_else(|| {
            let nearest = self.names.nearest(&label);
            Error::start(&label, "the graph has no such vertex", nearest)
        })
    }
}
