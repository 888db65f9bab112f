//! Graphs in JSON: node-link data, a table, or an object from each vertex to its neighbours.

mod by_index;
mod node_link;
mod nodes;

use std::collections::HashSet;

use super::builder::Builder;
use super::format::{Asked, GraphFormat};
use super::{attributes, edges, matrix};
use crate::answer::{Result, quote};
use crate::input::json::rows::JsonRows;
use crate::input::json::value::Json;
use crate::input::table::names::is_column_name;
use crate::input::table::{Content, Table};
use crate::input::text::Text;

/// Members that show a document to be of a kind that is not read.
const FOREIGN_MEMBERS: [&str; 3] = ["elements", "hyperedges", "graphs"];

pub(super) fn read(text: &Text, mut asked: Asked, graph: &mut Builder) -> Result<()> {
    asked.format.take_if(|format| *format == GraphFormat::Json);
    let values = text.json_values()?;
    let rows = match values.only() {
        Some(root) if root.is_object() => match read_object(text, root, graph)? {
            Some(rows) => rows,
            None => return Ok(()),
        },
        Some(root) if is_array_of_lists(root) => {
            let pairs = root
                .items()
                .filter_map(|pair| pair.items().next().zip(pair.items().nth(1)));
            return add_lists(text, pairs, graph);
        }
        Some(root) if by_index::decide(text, root, asked, graph)? => {
            by_index::read(root, graph);
            return Ok(());
        }
        Some(root) => JsonRows::of_records(text, root.items()),
        None => JsonRows::of_records(text, values),
    };
    edges::read_table(Table::of_json(rows, Content::Edges)?, asked, graph)
}

/// Reads it, or gives its rows if it is a table.
fn read_object<'a>(
    text: &'a Text,
    root: Json<'a>,
    graph: &mut Builder,
) -> Result<Option<JsonRows<'a>>> {
    let document = node_link::Document::new(root);
    if document.has_links() {
        return document.read(text, graph).map(|()| None);
    }
    if let Some(rows) = JsonRows::of_table(text, root) {
        return Ok(Some(rows));
    }
    if let Some((name, member)) = root
        .members()
        .find(|(name, _)| FOREIGN_MEMBERS.contains(&&**name))
    {
        let cause = format!(
            "JSON with {} is not supported; write node-link data",
            quote(&name)
        );
        return Err(text.error_in(member.0, cause));
    }
    if root
        .member(&["source", "from"])
        .is_some_and(Json::is_scalar)
    {
        return Ok(Some(JsonRows::of_records(text, text.json_values()?)));
    }
    check_is_adjacency(text, root)?;
    let mut items = root.items();
    add_lists(
        text,
        std::iter::from_fn(|| items.next().zip(items.next())),
        graph,
    )?;
    Ok(None)
}

/// Whether it is like `[["a", ["b", "c"]], ["b", []]]`.
fn is_array_of_lists(root: Json) -> bool {
    let is_pair = |pair: Json| match Vec::from_iter(pair.items().take(3))[..] {
        [vertex, list] => pair.is_array() && vertex.is_scalar() && list.is_array(),
        _ => false,
    };
    root.items().next().is_some() && root.items().all(is_pair)
}

/// Refuses a document of some other kind, whose keys would be played as vertices.
fn check_is_adjacency(text: &Text, root: Json) -> Result<()> {
    let keys = HashSet::<_>::from_iter(root.members().map(|(key, _)| key));
    let is_key = |(neighbour, _): (Json, _)| keys.contains(&neighbour.text());
    let leads_to_key = root.members().any(|(_, list)| neighbours(list).any(is_key));
    let is_plain = |(key, list): (std::borrow::Cow<str>, Json)| {
        let is_document_key =
            key.len() > 1 && (is_column_name(&key) || key == "graph" || key == "vertices");
        !is_document_key && !list.is_scalar()
    };
    if !leads_to_key && !root.members().all(is_plain) {
        return Err(text.error("node-link JSON needs an array \"links\" or \"edges\""));
    }
    let is_full_row = |(_, row): (_, Json)| row.members().count() == keys.len();
    let has_zero = |(_, row): (_, Json)| row.members().any(|(_, cell)| cell.0.parse() == Ok(0.0));
    if root.members().all(is_full_row) && root.members().any(has_zero) {
        let cause = "a matrix of objects does not say which of them are its rows; save it as CSV";
        return Err(text.error(cause));
    }
    Ok(())
}

/// Each neighbour in a list, with what an object says of the edge to it.
fn neighbours(list: Json) -> impl Iterator<Item = (Json, Option<Json>)> {
    let mut only = Some(list).filter(|list| list.is_scalar());
    let mut items = list.items();
    std::iter::from_fn(move || {
        let neighbour = only.take().or_else(|| items.next())?;
        Some((neighbour, list.is_object().then(|| items.next()).flatten()))
    })
}

fn add_lists<'a>(
    text: &Text,
    lists: impl Iterator<Item = (Json<'a>, Json<'a>)>,
    graph: &mut Builder,
) -> Result<()> {
    for (vertex, list) in lists {
        let from = vertex.text();
        graph.add_vertex(&from);
        for (neighbour, data) in neighbours(list).filter(|(neighbour, _)| neighbour.0 != "null") {
            if !neighbour.is_scalar() {
                let cause = "a neighbour must be a string or a number";
                return Err(text.error_in(neighbour.0, cause));
            }
            graph.add_edge(&from, &neighbour.text());
            graph.describe_edge(|| match data {
                Some(data) if data.is_object() => attributes::of_object(data, &[]),
                _ => {
                    Vec::from_iter(data.map(|weight| ("weight".into(), weight.text().into_owned())))
                }
            });
        }
    }
    matrix::state_symmetry(graph);
    Ok(())
}
