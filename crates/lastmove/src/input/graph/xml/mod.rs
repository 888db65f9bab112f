//! The formats that are XML: GraphML and GEXF. The root element says which a file is.

mod element;
mod gexf;
mod graphml;

use element::{Element, Format, bad_xml};
use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, Event};

use super::builder::Builder;
use crate::answer::{Result, quote};
use crate::input::limits::MAX_DEPTH;
use crate::input::text::Text;

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut reader = Reader::from_str(&text.body);
    let mut document = Document::default();
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| text.error_at(reader.error_position() as usize, bad_xml(error)))?;
        let is_last = event == Event::Eof;
        document
            .take(event, graph)
            .map_err(|cause| text.error_at(at, cause))?;
        if is_last {
            return Ok(());
        }
    }
}

#[derive(Default)]
struct Document {
    format: Option<Box<dyn Format>>,
    /// How many elements are open.
    depth: usize,
    /// The text since the last tag, if attributes are kept.
    content: String,
}

impl Document {
    fn take(&mut self, event: Event, graph: &mut Builder) -> Result<(), String> {
        let keeps_text = graph.attributes.is_some();
        match event {
            Event::Start(start) => self.open(Element(&start), graph)?,
            Event::Empty(start) => {
                self.open(Element(&start), graph)?;
                self.close(graph);
            }
            Event::End(_) => self.close(graph),
            Event::Text(text) if keeps_text => self.content += &text,
            Event::CData(text) if keeps_text => self.content += &text,
            Event::GeneralRef(entity) if keeps_text => self.content += &resolve(&entity),
            Event::Eof if self.depth > 0 => {
                return Err("the file ends before its XML elements are closed".into());
            }
            Event::Eof => self
                .format
                .iter_mut()
                .for_each(|format| format.finish(graph)),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, element: Element, graph: &mut Builder) -> Result<(), String> {
        self.depth += 1;
        self.content.clear();
        if self.depth > MAX_DEPTH {
            return Err(format!(
                "the XML is nested deeper than the limit of {MAX_DEPTH}"
            ));
        }
        match (&mut self.format, element.name()) {
            (Some(format), _) => format.open(element, self.depth, graph)?,
            (None, "graphml") => self.format = Some(Box::new(graphml::GraphMl::default())),
            (None, "gexf") => self.format = Some(Box::new(gexf::Gexf::default())),
            (None, other) => {
                return Err(format!(
                    "expected <graphml> or <gexf>, not {}",
                    quote(other)
                ));
            }
        }
        Ok(())
    }

    fn close(&mut self, graph: &mut Builder) {
        if let Some(format) = &mut self.format {
            format.close(self.depth, self.content.trim(), graph);
        }
        self.depth = self.depth.saturating_sub(1);
    }
}

fn resolve(entity: &BytesRef) -> String {
    match entity.resolve_char_ref() {
        Ok(Some(character)) => character.into(),
        _ => resolve_predefined_entity(entity).unwrap_or_default().into(),
    }
}
