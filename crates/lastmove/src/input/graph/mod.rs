//! Graphs, and the files they come in.

mod builder;
mod edges;
mod names;

use std::sync::Arc;

use builder::Builder;
pub(crate) use names::Names;

use super::Input;
use super::text::Text;
use crate::labels::tidy;
use crate::{Error, Result};

/// The most vertices that a header may claim.
pub(crate) const MAX_VERTICES: u64 = 100_000_000;

/// A way to write a graph down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// Two labels a line; one label alone is a vertex.
    Edges,
    /// The same under a first line `n m`.
    Counted,
    /// A table with a column for each end of an edge, between commas, semicolons or tabs.
    Csv,
}

/// Labelled vertices and the edges between them. Loops and parallel edges are kept.
///
/// Clones share their data.
#[derive(Debug, Clone)]
pub struct Graph {
    pub(crate) names: Arc<Names>,
    pub(crate) edges: Arc<Vec<[u32; 2]>>,
    /// What the file says, if its format can say.
    pub(crate) directed: Option<bool>,
    pub(crate) notices: Vec<String>,
}

impl Graph {
    /// Reads a graph, recognising its format from the input's name and content.
    pub fn read(input: Input) -> Result<Self> {
        let text = Text::decode(input)?;
        let format = if matches!(text.extension().as_str(), "csv" | "tsv") {
            GraphFormat::Csv
        } else {
            GraphFormat::Edges
        };
        Self::parse(text, format)
    }

    /// Reads a graph in the given format.
    pub fn read_as(input: Input, format: GraphFormat) -> Result<Self> {
        Self::parse(Text::decode(input)?, format)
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
        vertices.into_iter().for_each(|vertex| graph.add_vertex(&tidy(&vertex.to_string())));
        edges
            .into_iter()
            .for_each(|(from, to)| graph.add_edge(&tidy(&from.to_string()), &tidy(&to.to_string())));
        Self::build(graph, Vec::new())
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn parse(mut text: Text, format: GraphFormat) -> Result<Self> {
        let mut graph = Builder::default();
        edges::read(&text, format, &mut graph)?;
        if graph.edges.is_empty() && graph.lone.is_empty() {
            return Err(text.error("there is no vertex in it"));
        }
        graph.notices.drain(..).for_each(|notice| text.notice(notice));
        drop(text.body);
        Ok(Self::build(graph, text.notices))
    }

    fn build(graph: Builder, notices: Vec<String>) -> Self {
        let directed = graph.directed;
        let (names, edges) = graph.finish();
        Self { names: Arc::new(names), edges: Arc::new(edges), directed, notices }
    }

    /// The vertex that a user names as a start.
    pub(crate) fn start_vertex(&self, label: &str) -> Result<u32> {
        let label = tidy(label);
        self.names
            .find(&label)
            .ok_or_else(|| Error::start(&label, "the graph has no such vertex", self.names.nearest(&label)))
    }
}

/// A count in a header. One too large for 64 bits is still a count, for the limit to refuse.
fn parse_count(field: &str) -> Option<u64> {
    (!field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| field.parse().unwrap_or(u64::MAX))
}

fn check_vertex_count(claimed: u64) -> Result<u32, String> {
    if claimed <= MAX_VERTICES {
        Ok(claimed as u32)
    } else {
        Err(format!("{claimed} vertices are more than the limit of {MAX_VERTICES}"))
    }
}

/// Records that an edge is directed or not, and refuses a graph that has both kinds.
fn state_direction(graph: &mut Builder, directed: bool) -> Result<(), &'static str> {
    if *graph.directed.get_or_insert(directed) == directed {
        return Ok(());
    }
    Err("mixed graphs, with both directed and undirected edges, are not supported")
}
