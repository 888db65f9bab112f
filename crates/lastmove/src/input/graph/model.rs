//! A graph, once it is read.

use std::sync::Arc;

use super::attributes::Attributes;
use super::builder::{Builder, Listing};
use super::names::Names;
use crate::answer::{Error, Message, Result, quote};
use crate::collections::labels::tidy;
use crate::saved::{Fingerprint, Fingerprinter};

/// Labelled vertices and the edges between them. Loops and parallel edges are kept.
///
/// Clones share their data.
#[derive(Debug, Clone)]
pub struct Graph {
    pub(crate) names: Arc<Names>,
    pub(crate) edges: Arc<Vec<[u32; 2]>>,
    /// For each edge, if they are kept.
    pub(super) attributes: Option<Arc<Vec<Attributes>>>,
    /// In a table, the attribute that the column after the ends gives.
    third_column: Option<String>,
    /// What messages call its file.
    pub(super) name: String,
    /// What the file says, if its format can say.
    pub(super) directed: Option<bool>,
    pub(super) listing: Listing,
    pub(super) has_ordered_ends: bool,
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
        Self::build(graph, "graph".into(), Vec::new(), 1)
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

    /// The further columns or attributes of the edge at this place among [`edges`](Self::edges),
    /// as names and values. There are none without [`Input::keep_attributes`](crate::Input::keep_attributes).
    pub fn attributes(&self, edge: usize) -> impl Iterator<Item = (&str, &str)> {
        let attributes = self.attributes.iter().filter_map(move |all| all.get(edge));
        attributes
            .flatten()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Reads one value of each edge: its attribute of one of these names, or else its third column, unless
    /// that is a weight.
    /// `read` refuses what is not as `wanted`.
    pub(crate) fn edge_values<T>(
        &self,
        names: &[&str],
        wanted: &str,
        read: impl Fn(Option<&str>) -> Option<T>,
    ) -> Result<Vec<T>> {
        let all = || (0..self.edge_count()).flat_map(|edge| self.attributes(edge));
        let find = |name: &&str| all().find(|(other, _)| other.eq_ignore_ascii_case(name));
        let third = self.third_column.as_deref().or(Some("3"));
        let chosen = names.iter().find_map(find).map(|(name, _)| name);
        let chosen = chosen.or(third.filter(|name| !name.eq_ignore_ascii_case("weight")));
        let value_of = |(edge, &ends): (usize, &[u32; 2])| {
            let found = self
                .attributes(edge)
                .find(|&(name, _)| Some(name) == chosen);
            let value = found.map(|(_, value)| value);
            read(value).ok_or_else(|| {
                let [from, to] = ends.map(|end| quote(&self.names.get(end)));
                let found = value.map_or("none".into(), quote);
                let cause = format!("the edge from {from} to {to} needs {wanted}, and has {found}");
                Error::input(&self.name, None, cause)
            })
        };
        self.edges.iter().enumerate().map(value_of).collect()
    }

    #[cfg(feature = "lua")]
    pub(crate) fn keeps_attributes(&self) -> bool {
        self.attributes.is_some()
    }

    pub(super) fn build(
        mut graph: Builder,
        name: String,
        notices: Vec<Message>,
        threads: usize,
    ) -> Self {
        let names = graph.number_vertices(threads);
        Self {
            names: Arc::new(names),
            attributes: graph.take_attributes().map(Arc::new),
            edges: Arc::new(graph.edges),
            third_column: graph.third_column,
            name,
            directed: graph.directed,
            listing: graph.listing,
            has_ordered_ends: graph.has_ordered_ends,
            notices,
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
