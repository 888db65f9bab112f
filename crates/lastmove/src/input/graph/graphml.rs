//! GraphML. Vertices are named by their `id`; data such as weights and colours does not count.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Builder;
use crate::answer::{Result, quote};
use crate::collections::labels::tidy;
use crate::input::limits::MAX_DEPTH;
use crate::input::text::Text;

/// The depth of `<graphml>`.
const ROOT_DEPTH: usize = 1;

/// An attribute that says whether edges are directed. Messages name the first spelling of each.
struct DirectionAttribute {
    name: &'static str,
    directed: &'static [&'static str],
    undirected: &'static [&'static str],
}

const OF_GRAPH: DirectionAttribute = DirectionAttribute {
    name: "edgedefault",
    directed: &["directed"],
    undirected: &["undirected"],
};

const OF_EDGE: DirectionAttribute = DirectionAttribute {
    name: "directed",
    directed: &["true", "1"],
    undirected: &["false", "0"],
};

impl DirectionAttribute {
    /// Whether the element says directed or undirected, if it has this attribute.
    fn read(&self, element: &BytesStart) -> Result<Option<bool>, String> {
        let Some(value) = attribute(element, self.name)? else {
            return Ok(None);
        };
        let value = value.trim().to_lowercase();
        if self.directed.contains(&value.as_str()) {
            return Ok(Some(true));
        }
        if self.undirected.contains(&value.as_str()) {
            return Ok(Some(false));
        }
        Err(format!(
            "{} must be {} or {}, not {}",
            self.name,
            self.directed[0],
            self.undirected[0],
            quote(&value)
        ))
    }
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut reader = Reader::from_str(&text.body);
    let mut document = Document {
        graph,
        depth: 0,
        data_depth: None,
        directed_by_default: None,
        has_graph: false,
    };
    loop {
        let at = reader.buffer_position() as usize;
        let here = |cause: String| text.error_at(at, cause);
        let event = reader
            .read_event()
            .map_err(|error| text.error_at(reader.error_position() as usize, bad_xml(error)))?;
        match &event {
            Event::Start(element) => document.open(element).map_err(here)?,
            Event::Empty(element) => {
                document.open(element).map_err(here)?;
                document.close();
            }
            Event::End(_) => document.close(),
            Event::Eof => return document.finish().map_err(here),
            _ => {}
        }
    }
}

struct Document<'a> {
    graph: &'a mut Builder,
    /// How many elements are open.
    depth: usize,
    /// The depth of the `data` or `key` element that is open. Its content is for other programs.
    data_depth: Option<usize>,
    directed_by_default: Option<bool>,
    has_graph: bool,
}

impl Document<'_> {
    fn open(&mut self, element: &BytesStart) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!(
                "the XML is nested deeper than the limit of {MAX_DEPTH}"
            ));
        }
        if self.data_depth.is_some() {
            return Ok(());
        }
        match element.local_name().as_ref() {
            "gexf" => {
                return Err("the GEXF format is not supported; export the graph as GraphML".into());
            }
            name if self.depth == ROOT_DEPTH && name != "graphml" => {
                return Err(format!("expected <graphml>, not {}", quote(name)));
            }
            "hyperedge" => return Err("hyperedges are not supported".into()),
            "locator" => {
                let cause = "a locator, which points to content in another file, is not supported";
                return Err(cause.into());
            }
            "data" | "key" | "desc" => self.data_depth = Some(self.depth),
            "graph" => self.open_graph(element)?,
            "node" => {
                let id = required(element, "id")?;
                let label = self.graph.tidied(&id);
                self.graph.add_vertex(&label);
            }
            "edge" => self.add_edge(element)?,
            _ => {}
        }
        Ok(())
    }

    fn open_graph(&mut self, element: &BytesStart) -> Result<(), String> {
        if self.depth > ROOT_DEPTH + 1 {
            return Err("nested graphs are not supported".into());
        }
        if self.has_graph {
            let cause =
                "a second graph begins here, and files with several graphs are not supported";
            return Err(cause.into());
        }
        self.has_graph = true;
        self.directed_by_default = OF_GRAPH.read(element)?;
        Ok(())
    }

    fn add_edge(&mut self, element: &BytesStart) -> Result<(), String> {
        if let Some(directed) = OF_EDGE.read(element)?.or(self.directed_by_default) {
            self.graph.state_direction(directed)?;
        }
        let source = required(element, "source")?;
        let target = required(element, "target")?;
        self.graph.add_edge(&tidy(&source), &tidy(&target));
        Ok(())
    }

    fn close(&mut self) {
        if self.data_depth == Some(self.depth) {
            self.data_depth = None;
        }
        self.depth = self.depth.saturating_sub(1);
    }

    fn finish(self) -> Result<(), String> {
        if self.depth > 0 {
            return Err("the file ends before its XML elements are closed".into());
        }
        self.graph.directed = self.graph.directed.or(self.directed_by_default);
        Ok(())
    }
}

fn bad_xml(error: impl Display) -> String {
    format!("bad XML: {error}")
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, String> {
    let Some(found) = element.try_get_attribute(name).map_err(bad_xml)? else {
        return Ok(None);
    };
    let value = found.normalized_value(XmlVersion::Implicit1_0);
    Ok(Some(value.map_err(bad_xml)?))
}

fn required<'a>(element: &'a BytesStart, name: &str) -> Result<Cow<'a, str>, String> {
    attribute(element, name)?.ok_or_else(|| format!("the attribute {name} is missing"))
}
