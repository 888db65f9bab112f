//! GraphML. Vertices are named by their `id`; data such as weights and colours does not count.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Builder;
use super::{MAX_DEPTH, state_direction};
use crate::error::{Result, quote};
use crate::input::text::Text;
use crate::labels::tidy;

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
        let event = reader.read_event().map_err(|error| {
            text.error_at(
                reader.error_position() as usize,
                format!("bad XML: {error}"),
            )
        })?;
        let result = match &event {
            Event::Start(element) => document.open(element),
            Event::Empty(element) => document.open(element).map(|()| document.close()),
            Event::End(_) => {
                document.close();
                Ok(())
            }
            Event::Eof if document.depth > 0 => {
                Err("the file ends before its XML elements are closed".into())
            }
            Event::Eof => break,
            _ => Ok(()),
        };
        result.map_err(|cause| text.error_at(at, cause))?;
    }
    document.graph.directed = document.graph.directed.or(document.directed_by_default);
    Ok(())
}

struct Document<'a> {
    graph: &'a mut Builder,
    depth: usize,
    /// The depth of the `data` or `key` element that is open. What is inside belongs to other programs.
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
        let required = |name: &str| {
            attribute(element, name)?.ok_or_else(|| format!("the attribute {name} is missing"))
        };
        match element.local_name().as_ref() {
            _ if self.data_depth.is_some() => {}
            "gexf" => {
                return Err("the GEXF format is not supported; export the graph as GraphML".into());
            }
            name if self.depth == 1 && name != "graphml" => {
                return Err(format!("expected <graphml>, not {}", quote(name)));
            }
            "data" | "key" | "desc" => self.data_depth = Some(self.depth),
            "graph" if self.depth > 2 => return Err("nested graphs are not supported".into()),
            "graph" if self.has_graph => {
                return Err(
                    "a second graph begins here, and files with several graphs are not supported"
                        .into(),
                );
            }
            "graph" => {
                self.has_graph = true;
                self.directed_by_default =
                    choice(element, "edgedefault", &["directed"], &["undirected"])?;
            }
            "hyperedge" => return Err("hyperedges are not supported".into()),
            "locator" => {
                return Err(
                    "a locator, which points to content in another file, is not supported".into(),
                );
            }
            "node" => self.graph.add_vertex(&tidy(&required("id")?)),
            "edge" => {
                if let Some(directed) =
                    choice(element, "directed", &["true", "1"], &["false", "0"])?
                        .or(self.directed_by_default)
                {
                    state_direction(self.graph, directed)?;
                }
                self.graph
                    .add_edge(&tidy(&required("source")?), &tidy(&required("target")?));
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self) {
        self.data_depth = self.data_depth.filter(|&depth| depth < self.depth);
        self.depth = self.depth.saturating_sub(1);
    }
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, String> {
    let found = element
        .try_get_attribute(name)
        .map_err(|error| format!("bad XML: {error}"))?;
    found
        .map(|found| {
            found
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| format!("bad XML: {error}"))
        })
        .transpose()
}

fn choice(
    element: &BytesStart,
    name: &str,
    yes: &[&str],
    no: &[&str],
) -> Result<Option<bool>, String> {
    match attribute(element, name)?.map(|value| value.trim().to_lowercase()) {
        Some(value) if !yes.contains(&&*value) && !no.contains(&&*value) => Err(format!(
            "{name} must be {} or {}, not {}",
            yes[0],
            no[0],
            quote(&value)
        )),
        value => Ok(value.map(|value| yes.contains(&&*value))),
    }
}
