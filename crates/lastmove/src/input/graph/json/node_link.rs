//! Node-link JSON, as networkx, D3 and Graphology write it, and networkx's adjacency data.

use super::nodes::Nodes;
use crate::answer::Result;
use crate::input::graph::builder::{Builder, Listing};
use crate::input::graph::numbers::parse_count;
use crate::input::graph::{attributes, matrix};
use crate::input::json::value::Json;
use crate::input::limits::check_vertex_count;
use crate::input::text::Text;

const SOURCE_NAMES: [&str; 2] = ["source", "from"];
const TARGET_NAMES: [&str; 2] = ["target", "to"];

/// The members that mean something, found in one pass.
#[derive(Default)]
pub(super) struct Document<'a> {
    /// Those called "links" or "edges".
    links: Vec<Json<'a>>,
    adjacency: Option<Json<'a>>,
    nodes: Option<Json<'a>>,
    /// How many vertices there are, where they are only numbers.
    count: Option<Json<'a>>,
    directed: Option<bool>,
    /// Graphology's mixed graphs mark their undirected links, and no others.
    is_mixed: bool,
    is_simple: bool,
}

impl<'a> Document<'a> {
    pub fn new(root: Json<'a>) -> Self {
        let mut document = Self::default();
        for (name, value) in root.members() {
            match &*name {
                "links" | "edges" if value.is_array() => document.links.push(value),
                "adjacency" if value.is_array() => document.adjacency = Some(value),
                "nodes" if value.is_array() => document.nodes = Some(value),
                "n" | "nodes" | "vertices" if value.is_scalar() => document.count = Some(value),
                "directed" => document.directed = value.as_bool(),
                "multigraph" => document.is_simple = value.as_bool() == Some(false),
                "options" => match value.member(&["type"]).map(Json::text).as_deref() {
                    None | Some("mixed") => document.is_mixed = true,
                    Some(kind) => {
                        document.directed = document.directed.or(Some(kind == "directed"))
                    }
                },
                _ => {}
            }
        }
        document
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty() || (self.adjacency.is_some() && self.nodes.is_some())
    }

    pub fn read(&self, text: &Text, graph: &mut Builder) -> Result<()> {
        let mut nodes = Nodes::default();
        for node in self.nodes.into_iter().flat_map(Json::items) {
            nodes
                .add(node, graph)
                .map_err(|cause| text.error_in(node.0, cause))?;
        }
        match self.links[..] {
            [links] => self.add_links(text, links, &mut nodes, graph)?,
            [_, second, ..] => {
                let cause = "there are both \"links\" and \"edges\"; keep one";
                return Err(text.error_in(second.0, cause));
            }
            [] => self.add_adjacency(text, &mut nodes, graph)?,
        }
        if let Some(count) = self.count.filter(|_| graph.text_count() == 0)
            && let Some(vertices) = parse_count(count.0)
        {
            let added = check_vertex_count(vertices).and_then(|count| graph.add_numbers(count));
            added.map_err(|cause| text.error_in(count.0, cause))?;
        }
        if nodes.has_floats {
            graph.merge_whole_floats();
        }
        if self.is_simple && graph.listing == Listing::Rows {
            graph.merge_parallel_edges(graph.directed == Some(false));
        }
        Ok(())
    }

    fn add_links(
        &self,
        text: &Text,
        links: Json,
        nodes: &mut Nodes,
        graph: &mut Builder,
    ) -> Result<()> {
        let ends = links.items().filter_map(ends_of).flatten();
        nodes
            .settle(ends)
            .map_err(|(node, cause)| text.error_in(node.0, cause))?;
        for link in links.items() {
            self.add_link(link, nodes, graph)
                .map_err(|cause| text.error_in(link.0, cause))?;
        }
        graph.directed = graph.directed.or(self.directed);
        graph.listing = Listing::Rows;
        Ok(())
    }

    fn add_link(&self, link: Json, nodes: &mut Nodes, graph: &mut Builder) -> Result<(), String> {
        let [from, to] = ends_of(link).ok_or("a link needs a \"source\" and a \"target\"")?;
        let edge = [nodes.label_of(from, graph)?, nodes.label_of(to, graph)?];
        graph.edges.push(edge);
        graph.describe_edge(|| match link.member(&["attributes"]) {
            Some(inner) if inner.is_object() => attributes::of_object(inner, &[]),
            _ if link.is_object() => {
                attributes::of_object(link, &[SOURCE_NAMES, TARGET_NAMES].concat())
            }
            _ => attributes::of_row(&link.items().map(Json::text).collect(), None, [0, 1]),
        });
        match self.is_directed(link) {
            Some(directed) => Ok(graph.state_direction(directed)?),
            None => Ok(()),
        }
    }

    fn is_directed(&self, link: Json) -> Option<bool> {
        let flag = |name| link.member(&[name])?.as_bool();
        let own = || flag("directed").or_else(|| Some(!flag("undirected")?));
        let own = link.0.contains("directed\"").then(own).flatten();
        own.or(self.directed).or(self.is_mixed.then_some(true))
    }

    /// Each node has a list of objects that name its neighbours.
    fn add_adjacency(&self, text: &Text, nodes: &mut Nodes, graph: &mut Builder) -> Result<()> {
        for (index, list) in self.adjacency.into_iter().flat_map(Json::items).enumerate() {
            let too_many =
                || text.error_in(list.0, "there are more lists of neighbours than nodes");
            let from = nodes.at(index as u64).ok_or_else(too_many)?;
            for neighbour in list.items() {
                let to = nodes.label_of(neighbour, graph);
                graph
                    .edges
                    .push([from, to.map_err(|cause| text.error_in(neighbour.0, cause))?]);
                graph.describe_edge(|| attributes::of_object(neighbour, &["id"]));
            }
        }
        match self.directed {
            Some(_) => (graph.directed, graph.listing) = (self.directed, Listing::Neighbours),
            None => matrix::state_symmetry(graph),
        }
        Ok(())
    }
}

/// The two ends of an object, or the first two items of an array.
fn ends_of(link: Json) -> Option<[Json; 2]> {
    let mut items = link.items();
    if link.is_array() {
        return Some([items.next()?, items.next()?]);
    }
    let (mut from, mut to) = (None, None);
    for (name, value) in link.members() {
        // "source" outranks a "from" that may be a date.
        match &*name {
            "source" => from = Some(value),
            "target" => to = Some(value),
            "from" => from = from.or(Some(value)),
            "to" => to = to.or(Some(value)),
            _ => {}
        }
    }
    Some([from?, to?])
}
