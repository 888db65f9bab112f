//! An element of XML, and what a format does with one.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::answer::quote;
use crate::collections::labels::tidy;
use crate::input::graph::builder::Builder;

/// Hears of the elements inside the root, which has the depth 1.
pub(super) trait Format {
    fn open(&mut self, element: Element, depth: usize, graph: &mut Builder) -> Result<(), String>;

    /// `content` is the element's text, if attributes are kept.
    fn close(&mut self, depth: usize, content: &str, graph: &mut Builder);

    fn finish(&mut self, graph: &mut Builder);
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub &'a BytesStart<'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.local_name().into_inner()
    }

    pub fn attribute(self, name: &str) -> Result<Option<Cow<'a, str>>, String> {
        let Some(found) = self.0.try_get_attribute(name).map_err(bad_xml)? else {
            return Ok(None);
        };
        let value = found.normalized_value(XmlVersion::Implicit1_0);
        Ok(Some(value.map_err(bad_xml)?))
    }

    pub fn required(self, name: &str) -> Result<Cow<'a, str>, String> {
        let value = self.attribute(name)?;
        value.ok_or_else(|| format!("the attribute {name} is missing"))
    }

    /// Whether an attribute says that edges are directed, if the element has it.
    pub fn direction(self, name: &str) -> Result<Option<bool>, String> {
        let Some(value) = self.attribute(name)? else {
            return Ok(None);
        };
        match value.trim().to_lowercase().as_str() {
            "directed" | "true" | "1" => Ok(Some(true)),
            "undirected" | "mutual" | "false" | "0" => Ok(Some(false)),
            _ => Err(format!(
                "{name} must say directed or not, and is {}",
                quote(&value)
            )),
        }
    }

    /// Adds it as an edge.
    pub fn add_edge(self, directed: Option<bool>, graph: &mut Builder) -> Result<(), String> {
        if let Some(directed) = directed {
            graph.state_direction(directed)?;
        }
        graph.add_edge(
            &tidy(&self.required("source")?),
            &tidy(&self.required("target")?),
        );
        Ok(())
    }
}

pub(super) fn bad_xml(error: impl Display) -> String {
    format!("bad XML: {error}")
}
