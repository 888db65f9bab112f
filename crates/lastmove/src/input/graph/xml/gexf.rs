//! Gephi's GEXF. Vertices are named by their `label`, if those tell them apart.

use std::collections::HashMap;

use super::element::{Element, Format};
use crate::collections::labels::tidy;
use crate::input::graph::attributes::{self, Attributes};
use crate::input::graph::builder::{Builder, Label};

/// The depth of `<node>` and of `<edge>`: each is in its list, in the graph, in the root.
const ITEM_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct Gexf {
    is_directed: bool,
    names: HashMap<Label, String>,
    /// The title of each attribute of edges, by its id.
    titles: HashMap<String, String>,
    defaults: Attributes,
    /// The attributes that are being declared are those of edges.
    declares_for_edges: bool,
    /// The last of those, and whether its default is open.
    title: String,
    is_in_default: bool,
    is_in_edge: bool,
}

impl Format for Gexf {
    fn open(&mut self, element: Element, depth: usize, graph: &mut Builder) -> Result<(), String> {
        match element.name() {
            "graph" => self.is_directed = element.direction("defaultedgetype")?.unwrap_or(false),
            "attributes" => {
                self.declares_for_edges = element.attribute("class")?.as_deref() == Some("edge")
            }
            "attribute" if self.declares_for_edges => {
                let id = element.required("id")?;
                self.title = element
                    .attribute("title")?
                    .unwrap_or(id.clone())
                    .into_owned();
                self.titles.insert(id.into_owned(), self.title.clone());
            }
            "default" => self.is_in_default = self.declares_for_edges,
            "node" if depth > ITEM_DEPTH => return Err("nested graphs are not supported".into()),
            "node" => {
                let id = element.required("id")?;
                let label = graph.label(&tidy(&id));
                graph.lone.push(label);
                let name = element.attribute("label")?.unwrap_or(id);
                self.names.insert(label, tidy(&name).into_owned());
            }
            "edge" => self.add_edge(element, graph)?,
            "color" if self.is_in_edge && graph.attributes.is_some() => {
                graph.set_drawn_colour(&colour_code(element)?);
            }
            "attvalue" if self.is_in_edge && graph.attributes.is_some() => {
                let id = element
                    .attribute("for")?
                    .or(element.attribute("id")?)
                    .unwrap_or_default();
                let name = self.titles.get(&*id).map_or(&*id, String::as_str);
                graph.set_attribute(name, &element.required("value")?);
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, depth: usize, content: &str, _: &mut Builder) {
        self.is_in_edge &= depth > ITEM_DEPTH;
        if std::mem::take(&mut self.is_in_default) {
            attributes::set(&mut self.defaults, &self.title, content);
        }
    }

    fn finish(&mut self, graph: &mut Builder) {
        graph.directed.get_or_insert(self.is_directed);
        graph.name_vertices(&self.names);
    }
}

impl Gexf {
    fn add_edge(&mut self, element: Element, graph: &mut Builder) -> Result<(), String> {
        element.add_edge(element.direction("type")?.or(Some(self.is_directed)), graph)?;
        self.is_in_edge = true;
        graph.describe_edge(|| self.defaults.clone());
        if graph.attributes.is_some() {
            for name in ["weight", "label", "kind"] {
                if let Some(value) = element.attribute(name)? {
                    graph.set_attribute(name, &value);
                }
            }
        }
        Ok(())
    }
}

fn colour_code(element: Element) -> Result<String, String> {
    if let Some(code) = element.attribute("hex")? {
        return Ok(code.into_owned());
    }
    let mut code = "#".to_owned();
    for channel in ["r", "g", "b"] {
        let strength = element.required(channel)?.trim().parse::<u8>();
        code += &format!(
            "{:02x}",
            strength.map_err(|_| format!("{channel} must be from 0 to 255"))?
        );
    }
    Ok(code)
}
