//! What a script is given as `...`: its settings, a graph, a word list and a text.

use mlua::{Lua, Table, Value};
use serde_json::Value as Json;

use crate::input::Input;
use crate::input::graph::Graph;
use crate::input::words::WordList;
use crate::saved::Fingerprinter;

#[derive(Debug, Clone, Default)]
pub(super) struct Arguments {
    /// Each name with its value as it was typed.
    pub settings: Vec<(String, String)>,
    /// With whether its edges lead one way.
    pub graph: Option<(Graph, bool)>,
    pub words: Option<WordList>,
    pub input: Option<Input>,
}

impl Arguments {
    /// Adds all that the script can see of them.
    pub fn add_to(&self, fingerprinter: &mut Fingerprinter) {
        let mut settings = Vec::from_iter(&self.settings);
        settings.sort_unstable();
        fingerprinter.number(settings.len() as u64);
        for (name, typed) in settings {
            fingerprinter.text(name);
            fingerprinter.text(typed);
        }
        if let Some((graph, is_directed)) = &self.graph {
            fingerprinter.text(if *is_directed {
                "directed graph"
            } else {
                "graph"
            });
            graph.add_to(fingerprinter, graph.edges.iter().copied());
            for edge in 0..graph.edge_count() {
                for (name, value) in graph.attributes(edge) {
                    fingerprinter.number(edge as u64);
                    fingerprinter.text(name);
                    fingerprinter.text(value);
                }
            }
        }
        if let Some(words) = &self.words {
            fingerprinter.text("words");
            for word in words.iter() {
                fingerprinter.text(word);
            }
        }
        if let Some(input) = &self.input {
            // No word is empty.
            fingerprinter.text("");
            fingerprinter.text(&input.bytes().escape_ascii().to_string());
        }
    }

    pub fn to_lua(&self, lua: &Lua) -> mlua::Result<Table> {
        let table = lua.create_table()?;
        for (name, typed) in &self.settings {
            let value = serde_json::from_str(typed).unwrap_or_else(|_| Json::from(typed.as_str()));
            table.raw_set(name.as_str(), json_to_lua(lua, &value)?)?;
        }
        if let Some((graph, is_directed)) = &self.graph {
            table.raw_set("graph", graph_to_lua(lua, graph, *is_directed)?)?;
        }
        if let Some(words) = &self.words {
            table.raw_set("words", lua.create_sequence_from(words.iter())?)?;
        }
        if let Some(input) = &self.input {
            table.raw_set("input", lua.create_string(input.bytes())?)?;
        }
        Ok(table)
    }
}

/// The parser limits the depth.
fn json_to_lua(lua: &Lua, value: &Json) -> mlua::Result<Value> {
    Ok(match value {
        Json::Null => Value::Nil,
        Json::Bool(truth) => Value::Boolean(*truth),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => Value::Integer(integer),
            None => Value::Number(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                table.raw_set(index + 1, json_to_lua(lua, item)?)?;
            }
            Value::Table(table)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (name, field) in fields {
                table.raw_set(name.as_str(), json_to_lua(lua, field)?)?;
            }
            Value::Table(table)
        }
    })
}

/// Vertices are numbered from 1, in the natural order of their names.
fn graph_to_lua(lua: &Lua, graph: &Graph, is_directed: bool) -> mlua::Result<Table> {
    let vertices = graph.vertex_count();
    let edges = lua.create_table_with_capacity(graph.edges.len(), 0)?;
    let mut lists = vec![Vec::new(); vertices];
    for &[from, to] in graph.edges.iter() {
        edges.raw_push([from + 1, to + 1])?;
        lists[from as usize].push(to + 1);
        if !is_directed {
            lists[to as usize].push(from + 1);
        }
    }
    for list in &mut lists {
        list.sort_unstable();
        list.dedup();
    }
    let names = (0..vertices as u32).map(|vertex| graph.names.get(vertex));
    let table = lua.create_table()?;
    table.raw_set("names", lua.create_sequence_from(names)?)?;
    table.raw_set("edges", edges)?;
    table.raw_set("neighbours", lists)?;
    table.raw_set("directed", is_directed)?;
    if graph.keeps_attributes() {
        let all = lua.create_table_with_capacity(graph.edge_count(), 0)?;
        for edge in 0..graph.edge_count() {
            let own = lua.create_table()?;
            for (name, value) in graph.attributes(edge) {
                own.raw_set(cell_to_lua(lua, name)?, cell_to_lua(lua, value)?)?;
            }
            all.raw_push(own)?;
        }
        table.raw_set("attributes", all)?;
    }
    Ok(table)
}

/// A number if it is written as one, and else a string. "007" is a string.
fn cell_to_lua(lua: &Lua, cell: &str) -> mlua::Result<Value> {
    let number = serde_json::from_str(cell).map(Json::Number);
    json_to_lua(lua, &number.unwrap_or_else(|_| cell.into()))
}
