//! Tells a graph's format from its file's name and content.

use super::format::GraphFormat;
use super::{adjacency, dimacs, dot, gml, graph6, grid, pajek};
use crate::answer::Result;
use crate::input::text::Text;

/// How many characters of the first line hold any format's mark.
const OPENING_LEN: usize = 20;

const XML_OPENINGS: [&str; 4] = ["<?xml", "<graphml", "<gexf", "<!--"];

/// Formats that would pass for an edge list, and be misread.
const FOREIGN_EXTENSIONS: [(&str, &str); 9] = [
    ("yaml", "YAML"),
    ("yml", "YAML"),
    ("lgl", "LGL"),
    ("tgf", "TGF"),
    ("sif", "SIF"),
    ("lgf", "LEMON"),
    ("metis", "METIS"),
    ("mmd", "Mermaid"),
    ("vna", "VNA"),
];

/// How their first lines begin, in lower case.
const FOREIGN_OPENINGS: [(&str, &str); 9] = [
    ("nodedef>", "GDF"),
    ("leda.graph", "LEDA"),
    ("@nodes", "LEMON"),
    ("dl n=", "UCINET DL"),
    ("dl n =", "UCINET DL"),
    ("(tlp ", "Tulip"),
    ("graph td", "Mermaid"),
    ("graph lr", "Mermaid"),
    ("flowchart ", "Mermaid"),
];

/// The format, or `None` for a table, whose layout is decided once it is split into fields.
pub(super) fn format(text: &Text) -> Result<Option<GraphFormat>> {
    if text.is_sheet {
        return Ok(None);
    }
    let extension = text.extension();
    let first_line = text.lines().next().unwrap_or_default();
    let opening: String = first_line.chars().take(OPENING_LEN).collect();
    let opening = opening.to_lowercase();
    // Content that is unmistakable outranks the name.
    if let Some(format) = by_unmistakable_content(text, &opening) {
        return Ok(Some(format));
    }
    let by_name = FOREIGN_EXTENSIONS
        .iter()
        .find(|(known, _)| *known == extension);
    let by_content = FOREIGN_OPENINGS
        .iter()
        .find(|(known, _)| opening.starts_with(known));
    if let Some((_, name)) = by_name.or(by_content) {
        return Err(text.error(format!(
            "the {name} format is not supported; export the graph as GraphML or as an edge list"
        )));
    }
    Ok(match extension.as_str() {
        "dot" | "gv" => Some(GraphFormat::Dot),
        "graphml" | "xml" | "gexf" => Some(GraphFormat::GraphMl),
        "gml" => Some(GraphFormat::Gml),
        "json" | "jsonl" => Some(GraphFormat::Json),
        "mtx" | "mm" => Some(GraphFormat::MatrixMarket),
        "g6" | "s6" | "d6" | "graph6" | "sparse6" => Some(GraphFormat::Graph6),
        "dimacs" | "col" | "clq" | "gr" => Some(GraphFormat::Dimacs),
        "adj" | "adjlist" | "adjacency" => Some(GraphFormat::Adjacency),
        "grid" => Some(GraphFormat::Grid),
        "csv" | "tsv" | "edges" | "edgelist" | "el" => None,
        _ if grid::looks_like(text) => Some(GraphFormat::Grid),
        _ if graph6::looks_like(text) => Some(GraphFormat::Graph6),
        _ => adjacency::has_heads(text).then_some(GraphFormat::Adjacency),
    })
}

fn by_unmistakable_content(text: &Text, opening: &str) -> Option<GraphFormat> {
    if opening.starts_with("%%matrixmarket") {
        Some(GraphFormat::MatrixMarket)
    } else if XML_OPENINGS.iter().any(|mark| opening.starts_with(mark)) {
        Some(GraphFormat::GraphMl)
    } else if text.looks_like_json() {
        Some(GraphFormat::Json)
    } else if dot::looks_like(text) {
        Some(GraphFormat::Dot)
    } else if gml::looks_like(text) {
        Some(GraphFormat::Gml)
    } else if pajek::looks_like(text) {
        Some(GraphFormat::Pajek)
    } else {
        dimacs::looks_like(text).then_some(GraphFormat::Dimacs)
    }
}
