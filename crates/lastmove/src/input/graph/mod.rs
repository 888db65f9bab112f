//! Graphs, and the files they come in.
//!
//! Each format's module has a `read` that fills a `Builder`, and a `looks_like` if `recognise`
//! needs one.

mod adjacency;
mod arrows;
mod attributes;
mod builder;
mod dimacs;
mod direction;
mod dot;
mod edges;
mod format;
mod gml;
mod graph6;
mod grid;
mod json;
mod lookalikes;
mod matrix;
mod matrix_market;
mod mirrored;
mod model;
mod names;
mod nulls;
mod numbering;
mod numbers;
mod pajek;
mod ranked_set;
mod recognise;
mod xml;

use builder::Builder;
use format::Asked;
pub use format::GraphFormat;
pub use model::Graph;

use super::source::Input;
use super::text::Text;
use crate::answer::{Result, with_options};

impl Graph {
    /// Reads a graph, recognising its format from the input's name and content.
    ///
    /// A file that can as well be read as another graph is refused, and the error's
    /// [`readings`](crate::Message::readings) say how to choose.
    pub fn read(input: Input) -> Result<Self> {
        Self::read_with(input, None, None)
    }

    /// Reads a graph, given its format or the columns that edges lead from and to, or both. A
    /// column is named by its header, or by its number from 1.
    pub fn read_with(
        input: Input,
        format: Option<GraphFormat>,
        columns: Option<[&str; 2]>,
    ) -> Result<Self> {
        let mut text = Text::decode_table(input)?;
        let mut graph = Builder {
            attributes: text.hints.keeps_attributes.then(Vec::new),
            ..Builder::default()
        };
        parse(&mut text, Asked { format, columns }, &mut graph)?;
        if graph.edges.is_empty() && graph.lone.is_empty() {
            return Err(text.error("there is no vertex in it"));
        }
        lookalikes::merge_invisible_differences(&mut graph);
        for notice in &graph.notices {
            text.notice(notice);
        }
        for notice in lookalikes::notices(&graph) {
            text.notice(notice);
        }
        // Numbering the vertices needs memory of its own.
        drop(text.body);
        Ok(Self::build(graph, text.name, text.notices, text.threads))
    }
}

fn parse(text: &mut Text, mut asked: Asked, graph: &mut Builder) -> Result<()> {
    let format = match asked.format {
        // These are layouts of a table, which may be written in JSON.
        Some(format) if format.is_table() && text.looks_like_json() => Some(GraphFormat::Json),
        None if asked.columns.is_some() => text.looks_like_json().then_some(GraphFormat::Json),
        None => recognise::format(text)?,
        stated => stated,
    };
    if asked.columns.is_some() && !asked.format.is_none_or(GraphFormat::has_edge_rows) {
        return Err(text.error(with_options("[columns] needs a table, with one edge a row")));
    }
    match format {
        Some(GraphFormat::Adjacency) if adjacency::has_heads(text) => {
            adjacency::read_with_heads(text, graph)
        }
        Some(GraphFormat::Dot) => dot::read(text, graph),
        Some(GraphFormat::GraphMl | GraphFormat::Gexf) => xml::read(text, graph),
        Some(GraphFormat::Gml) => gml::read(text, graph),
        Some(GraphFormat::Pajek) => pajek::read(text, graph),
        Some(GraphFormat::Json) => {
            text.tidy_json()?;
            json::read(text, asked, graph)
        }
        Some(GraphFormat::Dimacs) => dimacs::read(text, graph),
        Some(GraphFormat::Graph6) => graph6::read(text, graph),
        Some(GraphFormat::MatrixMarket) => matrix_market::read(text, graph),
        Some(GraphFormat::Grid) => grid::read(text, graph),
        _ => {
            asked.format = format;
            edges::read(text, asked, graph)
        }
    }
}
