//! Node-link JSON, as networkx, D3 and Graphology write it.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::{Builder, Label};
use crate::error::{Result, quote};
use crate::input::text::Text;
use crate::labels::tidy;

const END_NAMES: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

/// What a node's label may be called, in order of preference.
const ID_NAMES: [&str; 4] = ["id", "key", "name", "label"];

/// Members that show a document to be of another kind than node-link.
const FOREIGN_MEMBERS: [&str; 4] = ["adjacency", "elements", "hyperedges", "graphs"];

/// What a whole number at the end of a link means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    Labels,
    /// Places in the array of nodes, from 0, as D3 allows.
    Indices,
}

/// What the document says of links that do not state their direction.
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
        let mut defaults = Defaults {
            directed: None,
            is_mixed: false,
        };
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
    let links = root.links()?;
    let defaults = root.defaults()?;
    let nodes = root.member("nodes")?.unwrap_or_default();
    let numbers = add_nodes(text, nodes, graph)?;
    for raw in text.parse_json::<Vec<&RawValue>>(links.get())? {
        let link: Value = text.parse_json(raw.get())?;
        add_link(&link, numbers, &defaults, graph)
            .map_err(|cause| text.error_in(raw.get(), cause))?;
    }
    graph.directed = graph.directed.or(defaults.directed);
    Ok(())
}

/// Adds the nodes in their order. Links may count them, unless they have numbers of their own.
fn add_nodes(text: &Text, nodes: Vec<&RawValue>, graph: &mut Builder) -> Result<Numbers> {
    if nodes.is_empty() {
        return Ok(Numbers::Labels);
    }
    let mut numbers = Numbers::Indices;
    for (index, raw) in nodes.into_iter().enumerate() {
        let node: Value = text.parse_json(raw.get())?;
        let Some(id) = id_of(&node) else {
            graph.add_vertex(&index.to_string());
            continue;
        };
        let is_name = id.as_str().is_some_and(|id| id.parse::<u64>().is_err());
        if !is_name {
            numbers = Numbers::Labels;
        }
        let label = spell(id).map_err(|cause| text.error_in(raw.get(), cause))?;
        graph.add_vertex(&label);
    }
    Ok(numbers)
}

/// What names a node. One that is not an object names itself.
fn id_of(node: &Value) -> Option<&Value> {
    if !node.is_object() {
        return Some(node);
    }
    ID_NAMES.iter().find_map(|name| node.get(name))
}

fn add_link(
    link: &Value,
    numbers: Numbers,
    defaults: &Defaults,
    graph: &mut Builder,
) -> Result<(), String> {
    let (from, to) = ends_of(link).ok_or("a link needs a \"source\" and a \"target\"")?;
    let from = label_of(from, numbers, graph)?;
    let to = label_of(to, numbers, graph)?;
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

fn label_of(end: &Value, numbers: Numbers, graph: &mut Builder) -> Result<Label, String> {
    if numbers == Numbers::Indices
        && let Some(index) = end.as_u64()
    {
        let node = usize::try_from(index).ok().and_then(|i| graph.lone.get(i));
        return node
            .copied()
            .ok_or_else(|| format!("there is no node number {index}"));
    }
    // D3 writes the whole node in place of its id.
    let id = end.get("id").unwrap_or(end);
    Ok(graph.label(&spell(id)?))
}

/// Strings stand for themselves; numbers and tuples are spelled as compact JSON.
fn spell(id: &Value) -> Result<String, String> {
    match id {
        Value::String(id) => Ok(tidy(id).into_owned()),
        Value::Null | Value::Object(_) => {
            Err("a vertex must be named by a string, a number or an array".into())
        }
        _ => Ok(id.to_string()),
    }
}
