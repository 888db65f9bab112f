//! GraphML. Vertices are named by their `id`.

use std::collections::HashMap;

use super::element::{Element, Format};
use crate::input::graph::attributes::{self, Attributes};
use crate::input::graph::builder::Builder;

/// The depth of `<graph>` and of `<key>`.
const GRAPH_DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct GraphMl {
    directed_by_default: Option<bool>,
    has_graph: bool,
    /// The depth of the `data` or `desc` element that is open. Its content is for other programs.
    data_depth: Option<usize>,
    /// The name of each key that edges may have, by its id.
    keys: HashMap<String, String>,
    defaults: Attributes,
    /// The key that is being declared.
    key: Option<String>,
    is_in_edge: bool,
    /// The attribute whose value is the text of the open element.
    attribute: Option<String>,
}

impl Format for GraphMl {
    fn open(&mut self, element: Element, depth: usize, graph: &mut Builder) -> Result<(), String> {
        if self.data_depth.is_some() {
            // yEd's.
            if self.is_in_edge
                && element.name() == "LineStyle"
                && let Some(code) = element.attribute("color")?
            {
                graph.set_drawn_colour(&code);
            }
            return Ok(());
        }
        match element.name() {
            "hyperedge" => return Err("hyperedges are not supported".into()),
            "locator" => {
                let cause = "a locator, which points to content in another file, is not supported";
                return Err(cause.into());
            }
            "key" => self.declare_key(element)?,
            name @ ("data" | "desc" | "default") => {
                self.data_depth = Some(depth);
                self.attribute = match name {
                    "default" => self.key.clone(),
                    "data" if self.is_in_edge && graph.attributes.is_some() => {
                        self.keys.get(&*element.required("key")?).cloned()
                    }
                    _ => None,
                };
            }
            "graph" if depth > GRAPH_DEPTH => return Err("nested graphs are not supported".into()),
            "graph" if self.has_graph => {
                let cause =
                    "a second graph begins here, and files with several graphs are not supported";
                return Err(cause.into());
            }
            "graph" => {
                self.has_graph = true;
                self.directed_by_default = element.direction("edgedefault")?;
            }
            "node" => {
                let id = element.required("id")?;
                let label = graph.tidied(&id);
                graph.add_vertex(&label);
            }
            "edge" => {
                element.add_edge(
                    element.direction("directed")?.or(self.directed_by_default),
                    graph,
                )?;
                graph.describe_edge(|| self.defaults.clone());
                self.is_in_edge = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, depth: usize, content: &str, graph: &mut Builder) {
        if self
            .data_depth
            .take_if(|data_depth| *data_depth == depth)
            .is_none()
        {
            self.is_in_edge &= depth > GRAPH_DEPTH + 1;
        } else if let Some(name) = self.attribute.take().filter(|_| !content.is_empty()) {
            match self.is_in_edge {
                true => graph.set_attribute(&name, content),
                false => attributes::set(&mut self.defaults, &name, content),
            }
        }
    }

    fn finish(&mut self, graph: &mut Builder) {
        graph.directed = graph.directed.or(self.directed_by_default);
    }
}

impl GraphMl {
    fn declare_key(&mut self, element: Element) -> Result<(), String> {
        let is_of_edges = matches!(
            element.attribute("for")?.as_deref(),
            None | Some("edge" | "all")
        );
        let id = element.attribute("id")?.unwrap_or_default();
        let name = element.attribute("attr.name")?.unwrap_or(id.clone());
        self.key = is_of_edges.then(|| name.into_owned());
        self.keys
            .extend(self.key.clone().map(|name| (id.into_owned(), name)));
        Ok(())
    }
}
