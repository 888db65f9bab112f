//! Tells a graph's format from its file's name and content.

use super::format::GraphFormat;
use super::{adjacency, dimacs, dot, graph6, grid};
use crate::answer::Result;
use crate::input::table::fields::is_number;
use crate::input::table::sample::{SAMPLE_ROWS, sample_lines};
use crate::input::text::Text;

/// How many characters of the first line hold any format's mark.
const OPENING_LEN: usize = 20;

const XML_OPENINGS: [&str; 4] = ["<?xml", "<graphml", "<gexf", "<!--"];

/// Formats that would pass for an edge list, and be misread.
const FOREIGN_EXTENSIONS: [(&str, &str); 8] = [
    ("gexf", "GEXF"),
    ("lgl", "LGL"),
    ("tgf", "TGF"),
    ("sif", "SIF"),
    ("lgf", "LEMON"),
    ("metis", "METIS"),
    ("mmd", "Mermaid"),
    ("vna", "VNA"),
];

/// How their first lines begin, in lower case.
const FOREIGN_OPENINGS: [(&str, &str); 8] = [
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("nodedef>", "GDF"),
    ("leda.graph", "LEDA"),
    ("@nodes", "LEMON"),
    ("dl n=", "UCINET DL"),
    ("dl n =", "UCINET DL"),
    ("(tlp ", "Tulip"),
];

/// A smaller square of numbers is more likely a list of edges.
const LEAST_MATRIX_SIZE: usize = 3;

pub(super) fn format(text: &Text) -> Result<GraphFormat> {
    let extension = text.extension();
    let first_line = text.lines().next().unwrap_or_default();
    let opening: String = first_line.chars().take(OPENING_LEN).collect();
    let opening = opening.to_lowercase();
    if let Some(name) = unsupported_format(&extension, &opening) {
        return Err(text.error(format!(
            "the {name} format is not supported; export the graph as GraphML or as an edge list"
        )));
    }
    if is_matrix(text) {
        return Err(text.error(
            "adjacency matrices are not supported; \
             write one edge a line, or use the Matrix Market format",
        ));
    }
    // Content that is unmistakable outranks the name.
    let known = by_unmistakable_content(text, &opening).or_else(|| by_extension(&extension));
    Ok(known.unwrap_or_else(|| by_likely_content(text)))
}

fn unsupported_format(extension: &str, opening: &str) -> Option<&'static str> {
    let opens_as_gml = opening
        .strip_prefix("graph")
        .is_some_and(|rest| rest.trim_start().starts_with('['));
    // Some programs give GraphML this extension too.
    let is_named_gml = extension == "gml" && !opening.starts_with('<');
    if is_named_gml || opens_as_gml {
        return Some("GML");
    }
    let by_name = FOREIGN_EXTENSIONS
        .iter()
        .find(|(known, _)| *known == extension);
    let by_content = FOREIGN_OPENINGS
        .iter()
        .find(|(known, _)| opening.starts_with(known));
    by_name.or(by_content).map(|(_, name)| *name)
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
    } else if dimacs::looks_like(text) {
        Some(GraphFormat::Dimacs)
    } else {
        None
    }
}

fn by_extension(extension: &str) -> Option<GraphFormat> {
    match extension {
        "dot" | "gv" => Some(GraphFormat::Dot),
        "graphml" | "xml" => Some(GraphFormat::GraphMl),
        "json" => Some(GraphFormat::Json),
        "mtx" | "mm" => Some(GraphFormat::MatrixMarket),
        "g6" | "s6" | "d6" | "graph6" | "sparse6" => Some(GraphFormat::Graph6),
        "dimacs" | "col" | "clq" | "gr" => Some(GraphFormat::Dimacs),
        "adj" | "adjlist" | "adjacency" => Some(GraphFormat::Adjacency),
        "grid" => Some(GraphFormat::Grid),
        "csv" | "tsv" => Some(GraphFormat::Csv),
        "edges" | "edgelist" | "el" => Some(GraphFormat::Edges),
        _ => None,
    }
}

fn by_likely_content(text: &Text) -> GraphFormat {
    if grid::looks_like(text) {
        GraphFormat::Grid
    } else if graph6::looks_like(text) {
        GraphFormat::Graph6
    } else if adjacency::looks_like(text) {
        GraphFormat::Adjacency
    } else {
        GraphFormat::Edges
    }
}

fn is_matrix(text: &Text) -> bool {
    let lines = sample_lines(text);
    if lines.len() < LEAST_MATRIX_SIZE {
        return false;
    }
    let mut marks: &[char] = &[',', ';', '\t'];
    if !lines[0].contains(marks) {
        marks = &[' '];
    }
    let rows: Vec<_> = lines.iter().map(|line| cells(line, marks)).collect();
    is_square_of_bits(&rows) || is_named_square(&rows)
}

/// No more cells than the sample has rows, so that the corner of a large matrix is square too.
fn cells<'a>(line: &'a str, marks: &[char]) -> Vec<&'a str> {
    line.split(marks)
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
        .take(SAMPLE_ROWS)
        .collect()
}

fn is_square_of_bits(rows: &[Vec<&str>]) -> bool {
    let is_bit = |cell: &&str| matches!(*cell, "0" | "1" | "0.0" | "1.0");
    rows.iter()
        .all(|row| row.len() == rows.len() && row.iter().all(is_bit))
}

/// Whether this is a square of numbers whose rows and columns have the same names.
fn is_named_square(rows: &[Vec<&str>]) -> bool {
    let header = &rows[0];
    let body = &rows[1..];
    let is_full =
        |row: &Vec<&str>| row.len() == rows.len() && row[1..].iter().all(|cell| is_number(cell));
    if body.len() < LEAST_MATRIX_SIZE || !body.iter().all(is_full) {
        return false;
    }
    let names_start_at = |corner: usize| {
        let column_names = header.iter().skip(corner).take(SAMPLE_ROWS - 1);
        column_names.eq(body.iter().map(|row| &row[0]))
    };
    // The corner may be empty, or have a name of its own.
    names_start_at(0) || names_start_at(1)
}
