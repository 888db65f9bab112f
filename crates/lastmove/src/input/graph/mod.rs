//! Graphs, and the files they come in.

mod adjacency;
mod builder;
mod dimacs;
mod dot;
mod edges;
mod graph6;
mod graphml;
mod grid;
mod headers;
mod json;
mod matrix_market;
mod names;
mod recognise;

use std::sync::Arc;

use builder::Builder;
pub(crate) use names::Names;

use super::text::Text;
use super::{Input, MAX_DEPTH};
use crate::error::{Error, Result};
use crate::labels::tidy;

/// The most vertices that a header may claim.
pub(crate) const MAX_VERTICES: u64 = 100_000_000;

/// The most edges that a compact notation may stand for.
const MAX_EDGES: usize = 1 << 28;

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
    /// A vertex and its neighbours on each line.
    Adjacency,
    /// Graphviz's language.
    Dot,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
    /// DIMACS edges or arcs.
    Dimacs,
    /// nauty's graph6, sparse6 or digraph6.
    Graph6,
    /// A square matrix in the Matrix Market format.
    MatrixMarket,
    /// Rows of `.` for a cell and `#` for a wall. Cells are named `ROW,COLUMN`, from 1.
    Grid,
}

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
    pub(crate) notices: Vec<String>,
}

impl Graph {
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
        let format = format
            .or(columns.map(|_| GraphFormat::Csv))
            .map_or_else(|| recognise::format(&text), Ok)?;
        if columns.is_some() && !matches!(format, GraphFormat::Edges | GraphFormat::Csv) {
            return Err(text.error("--columns needs a table, with one edge a row"));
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
        vertices
            .into_iter()
            .for_each(|vertex| graph.add_vertex(&tidy(&vertex.to_string())));
        edges.into_iter().for_each(|(from, to)| {
            graph.add_edge(&tidy(&from.to_string()), &tidy(&to.to_string()))
        });
        Self::build(graph, Vec::new())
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
                edges::read(&text, format, columns, &mut graph)
            }
            GraphFormat::Adjacency => adjacency::read(&text, &mut graph),
            GraphFormat::Dot => dot::read(&text, &mut graph),
            GraphFormat::GraphMl => graphml::read(&text, &mut graph),
            GraphFormat::Json => text
                .tidy_json()
                .and_then(|()| json::read(&text, &mut graph)),
            GraphFormat::Dimacs => dimacs::read(&text, &mut graph),
            GraphFormat::Graph6 => graph6::read(&text, &mut graph),
            GraphFormat::MatrixMarket => matrix_market::read(&text, &mut graph),
            GraphFormat::Grid => grid::read(&text, &mut graph),
        }?;
        if graph.edges.is_empty() && graph.lone.is_empty() {
            return Err(text.error("there is no vertex in it"));
        }
        if graph.edges.is_empty() && matches!(format, GraphFormat::Edges | GraphFormat::Csv) {
            text.notice(
                "no line has two labels between spaces, commas, semicolons or tabs, so there is no edge",
            );
        }
        graph.notice_lookalikes();
        graph
            .notices
            .drain(..)
            .for_each(|notice| text.notice(notice));
        drop(text.body);
        Ok(Self::build(graph, text.notices))
    }

    fn build(graph: Builder, notices: Vec<String>) -> Self {
        let (directed, may_be_mirrored) = (graph.directed, graph.may_be_mirrored);
        let (names, edges) = graph.finish();
        Self {
            names: Arc::new(names),
            edges: Arc::new(edges),
            directed,
            may_be_mirrored,
            notices,
        }
    }

    /// Whether edges lead one way only: as the user asks, else as the file says, else `by_default`.
    pub(crate) fn direction(&self, asked: Option<bool>, by_default: bool) -> Result<bool> {
        if asked == Some(true) && self.directed == Some(false) {
            return Err(Error::Rules(
                "the graph's file says that its edges have no direction, so --directed cannot apply".into(),
            ));
        }
        Ok(asked.or(self.directed).unwrap_or(by_default))
    }

    /// For games in which parallel undirected edges count: an edge that an adjacency list gives
    /// from both its ends is one edge. In an edge list it is two, which is worth a notice.
    pub(crate) fn merge_mirrored_edges(&mut self) {
        if (self.directed == Some(false) && !self.may_be_mirrored) || !is_mirrored(&self.edges) {
            return;
        }
        self.notices.push(if self.may_be_mirrored {
            self.edges = Arc::new(self.edges.iter().copied().filter(|[a, b]| a <= b).collect());
            "every edge is listed from both its ends, and counts once".into()
        } else {
            "every edge is listed in both directions, and counts as two parallel edges".into()
        });
    }

    /// The vertex that a user names as a start.
    pub(crate) fn start_vertex(&self, label: &str) -> Result<u32> {
        let label = tidy(label);
        self.names.find(&label).ok_or_else(|| {
            Error::start(
                &label,
                "the graph has no such vertex",
                self.names.nearest(&label),
            )
        })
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
        Err(format!(
            "{claimed} vertices are more than the limit of {MAX_VERTICES}"
        ))
    }
}

fn check_edge_count(edges: usize) -> Result<(), String> {
    if edges <= MAX_EDGES {
        Ok(())
    } else {
        Err(format!(
            "{edges} edges are more than the limit of {MAX_EDGES}"
        ))
    }
}

/// A vertex in a format that numbers them from 1.
fn parse_index(field: Option<&str>, vertices: u32) -> Result<u32, String> {
    let field = field.ok_or("an edge needs two ends")?;
    let index = field
        .parse()
        .ok()
        .filter(|index| (1..=vertices).contains(index));
    index.ok_or_else(|| {
        format!(
            "a vertex must be from 1 to {vertices}, not {}",
            crate::error::quote(field)
        )
    })
}

/// Whether there are edges, and each is listed as often backwards as forwards.
fn is_mirrored(edges: &[[u32; 2]]) -> bool {
    let (mut rising, mut falling): (Vec<[u32; 2]>, Vec<_>) = edges
        .iter()
        .filter(|[a, b]| a != b)
        .partition(|[a, b]| a < b);
    if rising.is_empty() || rising.len() != falling.len() {
        return false;
    }
    falling.iter_mut().for_each(|edge| edge.reverse());
    rising.sort_unstable();
    falling.sort_unstable();
    rising == falling
}

/// Records that an edge is directed or not, and refuses a graph that has both kinds.
fn state_direction(graph: &mut Builder, directed: bool) -> Result<(), &'static str> {
    if *graph.directed.get_or_insert(directed) == directed {
        return Ok(());
    }
    Err("mixed graphs, with both directed and undirected edges, are not supported")
}

fn is_arrow(field: &str) -> bool {
    matches!(
        field,
        "-" | "--" | "->" | "-->" | "<-" | "<->" | "=>" | "<=>" | "–" | "—" | "→" | "←" | "↔"
    )
}

fn stray_arrow(arrow: &str) -> String {
    format!(
        "{} is no label; write one edge a line, as `a b`, or as `a -> b` on every line",
        crate::error::quote(arrow)
    )
}
