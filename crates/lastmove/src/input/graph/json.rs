//! Node-link JSON, as networkx, D3 and Graphology write it.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::{Builder, Label};
use super::state_direction;
use crate::error::{Result, quote};
use crate::input::text::Text;
use crate::labels::tidy;

/// Members are parsed one at a time: that keeps memory low, and each knows its line.
type Object<'a> = HashMap<String, &'a RawValue>;

const END_NAMES: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let root: &RawValue = text.parse_json(&text.body)?;
    let members: Object = if root.get().starts_with('[') {
        [("edges".into(), root)].into()
    } else {
        text.parse_json(root.get())?
    };
    if let Some(name) = ["adjacency", "elements", "hyperedges", "graphs"]
        .into_iter()
        .find(|name| members.contains_key(*name))
    {
        return Err(text.error_in(
            members[name].get(),
            format!(
                "JSON with {} is not supported; write node-link data",
                quote(name)
            ),
        ));
    }
    let links = match (members.get("links"), members.get("edges")) {
        (Some(_), Some(edges)) => {
            return Err(text.error_in(
                edges.get(),
                "there are both \"links\" and \"edges\"; keep one",
            ));
        }
        (None, None) => {
            return Err(text.error("node-link JSON needs an array \"links\" or \"edges\""));
        }
        (Some(links), None) | (None, Some(links)) => links,
    };
    let options: Option<Value> = members
        .get("options")
        .map(|options| text.parse_json(options.get()))
        .transpose()?;
    let kind = options
        .as_ref()
        .and_then(|options| options.get("type")?.as_str())
        .filter(|&kind| kind != "mixed");
    let stated: Option<bool> = members
        .get("directed")
        .map(|directed| text.parse_json(directed.get()))
        .transpose()?;
    let by_default = stated.or(kind.map(|kind| kind == "directed"));
    let is_mixed = options.is_some() && kind.is_none();

    let nodes: Vec<&RawValue> = members
        .get("nodes")
        .map_or(Ok(Vec::new()), |nodes| text.parse_json(nodes.get()))?;
    // D3 lets links count their nodes from 0, unless the nodes have numbers of their own.
    let mut by_index = !nodes.is_empty();
    for (index, raw) in nodes.into_iter().enumerate() {
        let node: Value = text.parse_json(raw.get())?;
        let id = ["id", "key", "name", "label"]
            .iter()
            .find_map(|name| node.get(name))
            .or((!node.is_object()).then_some(&node));
        by_index &= id.is_none_or(|id| id.as_str().is_some_and(|id| id.parse::<u64>().is_err()));
        let label = id
            .map_or(Ok(index.to_string()), spell)
            .map_err(|cause| text.error_in(raw.get(), cause))?;
        graph.add_vertex(&label);
    }
    for raw in text.parse_json::<Vec<&RawValue>>(links.get())? {
        let link: Value = text.parse_json(raw.get())?;
        let flag = |name| link.get(name).and_then(Value::as_bool);
        let directed = flag("directed")
            .or(flag("undirected").map(|undirected| !undirected))
            .or(by_default)
            .or(is_mixed.then_some(true));
        add_link(&link, by_index, directed, graph)
            .map_err(|cause| text.error_in(raw.get(), cause))?;
    }
    graph.directed = graph.directed.or(by_default);
    Ok(())
}

fn add_link(
    link: &Value,
    by_index: bool,
    directed: Option<bool>,
    graph: &mut Builder,
) -> Result<(), String> {
    let named = END_NAMES
        .iter()
        .find_map(|[from, to]| link.get(from).zip(link.get(to)));
    let (from, to) = named
        .or(link.get(0).zip(link.get(1)))
        .ok_or("a link needs a \"source\" and a \"target\"")?;
    let mut end = |end: &Value| -> Result<Label, String> {
        match end.as_u64().filter(|_| by_index) {
            Some(index) => graph
                .lone
                .get(index as usize)
                .copied()
                .ok_or_else(|| format!("there is no node number {index}")),
            None => Ok(graph.label(&spell(end.get("id").unwrap_or(end))?)),
        }
    };
    let edge = [end(from)?, end(to)?];
    graph.edges.push(edge);
    Ok(directed.map_or(Ok(()), |directed| state_direction(graph, directed))?)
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
