//! Node-link JSON, as networkx, D3 and Graphology write it.

mod nodes;

use std::collections::HashMap;

use nodes::{Nodes, Survey, has_id, id_of};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::Builder;
use crate::answer::{Result, quote};
use crate::input::text::Text;

const END_NAMES: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

/// Two ends and a weight.
const WEIGHTED_WIDTH: usize = 3;

/// Members that show a document to be of another kind than node-link.
const FOREIGN_MEMBERS: [&str; 4] = ["adjacency", "elements", "hyperedges", "graphs"];

/// What the document says of links that do not state their direction.
#[derive(Default)]
struct Defaults {
    directed: Option<bool>,
    /// Graphology's mixed graphs mark their undirected links, and no others.
    is_mixed: bool,
}

impl Defaults {
    fn is_directed(&self, link: &Value) -> Option<bool> {
        let flag = |name| link.get(name).and_then(Value::as_bool);
        if let Some(directed) = flag("directed") {
            return Some(directed);
        }
        if let Some(undirected) = flag("undirected") {
            return Some(!undirected);
        }
        if self.directed.is_none() && self.is_mixed {
            return Some(true);
        }
        self.directed
    }
}

/// The outermost object.
struct Root<'a> {
    text: &'a Text,
    /// These are parsed one at a time: that keeps memory low, and each knows its line.
    members: HashMap<String, &'a RawValue>,
}

impl<'a> Root<'a> {
    /// A bare array is taken for the edges.
    fn parse(text: &'a Text) -> Result<Self> {
        let root: &RawValue = text.parse_json(&text.body)?;
        let members = if root.get().starts_with('[') {
            HashMap::from([("edges".into(), root)])
        } else {
            text.parse_json(root.get())?
        };
        for name in FOREIGN_MEMBERS {
            if let Some(member) = members.get(name) {
                let name = quote(name);
                let cause = format!("JSON with {name} is not supported; write node-link data");
                return Err(text.error_in(member.get(), cause));
            }
        }
        Ok(Self { text, members })
    }

    fn member<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        match self.members.get(name) {
            Some(&raw) => self.text.parse_json(raw.get()).map(Some),
            None => Ok(None),
        }
    }

    fn links(&self) -> Result<&'a RawValue> {
        match (self.members.get("links"), self.members.get("edges")) {
            (Some(links), None) | (None, Some(links)) => Ok(links),
            (Some(_), Some(edges)) => {
                let cause = "there are both \"links\" and \"edges\"; keep one";
                Err(self.text.error_in(edges.get(), cause))
            }
            (None, None) => {
                let cause = "node-link JSON needs an array \"links\" or \"edges\"";
                Err(self.text.error(cause))
            }
        }
    }

    /// networkx has a member `directed`; Graphology has `options.type`, which is mixed by default.
    fn defaults(&self) -> Result<Defaults> {
        let mut defaults = Defaults::default();
        if let Some(options) = self.member::<Value>("options")? {
            match options.get("type").and_then(Value::as_str) {
                None | Some("mixed") => defaults.is_mixed = true,
                Some(kind) => defaults.directed = Some(kind == "directed"),
            }
        }
        if let Some(directed) = self.member("directed")? {
            defaults.directed = Some(directed);
        }
        Ok(defaults)
    }
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let root = Root::parse(text)?;
    let links: Vec<&RawValue> = text.parse_json(root.links()?.get())?;
    let defaults = root.defaults()?;
    let listed: Vec<&RawValue> = root.member("nodes")?.unwrap_or_default();
    check_rows(text, &links, graph)?;
    let nodes = read_nodes(text, &listed, &links, graph)?;
    for raw in links {
        let link: Value = text.parse_json(raw.get())?;
        add_link(&link, &nodes, &defaults, graph)
            .map_err(|cause| text.error_in(raw.get(), cause))?;
    }
    graph.directed = graph.directed.or(defaults.directed);
    if root.member::<Value>("multigraph")? == Some(Value::Bool(false)) {
        graph.merge_parallel_edges(graph.directed == Some(false));
    }
    Ok(())
}

/// Where links are arrays of more than two numbers, refuses a matrix and points out the rest.
fn check_rows(text: &Text, links: &[&RawValue], graph: &mut Builder) -> Result<()> {
    let numbers_of = |raw: &&RawValue| serde_json::from_str::<Vec<f64>>(raw.get()).ok();
    let is_row = |raw| numbers_of(raw).is_some_and(|row| row.len() == links.len());
    let is_bits =
        |raw| numbers_of(raw).is_some_and(|row| row.iter().all(|&n| n == 0.0 || n == 1.0));
    let width = links
        .first()
        .and_then(numbers_of)
        .map_or(0, |row| row.len());
    if width < WEIGHTED_WIDTH {
        return Ok(());
    }
    // Three edges with weights make a square too.
    if links.iter().all(is_row) && (width > WEIGHTED_WIDTH || links.iter().all(is_bits)) {
        let cause = "adjacency matrices are not supported; write an array of pairs";
        return Err(text.error_in(links[0].get(), cause));
    }
    let notice =
        "edges lead from each array's first item to its second, and further items are ignored";
    graph.notice(notice);
    Ok(())
}

/// Adds the nodes in their order. What their labels are, and what links mean, depends on both.
fn read_nodes(
    text: &Text,
    listed: &[&RawValue],
    links: &[&RawValue],
    graph: &mut Builder,
) -> Result<Nodes> {
    let mut survey = Survey::default();
    for raw in links {
        if let Some((from, to)) = ends_of(&text.parse_json(raw.get())?) {
            survey.see_end(from);
            survey.see_end(to);
        }
    }
    let mut has_ids = false;
    for raw in listed {
        let node: Value = text.parse_json(raw.get())?;
        has_ids |= has_id(&node);
        survey.see_id(id_of(&node).unwrap_or(&Value::Null));
    }
    let mut nodes = Nodes::new(survey);
    for raw in listed {
        let at = text.offset_of(raw.get());
        nodes
            .add(&text.parse_json(raw.get())?, at, graph)
            .map_err(|cause| text.error_at(at, cause))?;
    }
    nodes
        .settle(has_ids, graph)
        .map_err(|(at, cause)| text.error_at(at, cause))?;
    Ok(nodes)
}

fn add_link(
    link: &Value,
    nodes: &Nodes,
    defaults: &Defaults,
    graph: &mut Builder,
) -> Result<(), String> {
    let (from, to) = ends_of(link).ok_or("a link needs a \"source\" and a \"target\"")?;
    let from = nodes.label_of(from, graph)?;
    let to = nodes.label_of(to, graph)?;
    graph.edges.push([from, to]);
    if let Some(directed) = defaults.is_directed(link) {
        graph.state_direction(directed)?;
    }
    Ok(())
}

/// The two ends of an object, or the first two items of an array.
fn ends_of(link: &Value) -> Option<(&Value, &Value)> {
    if link.is_array() {
        return link.get(0).zip(link.get(1));
    }
    END_NAMES
        .iter()
        .find_map(|[from, to]| link.get(from).zip(link.get(to)))
}
