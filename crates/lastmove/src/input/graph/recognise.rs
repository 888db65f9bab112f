//! Tells a graph's format from its file's name and content.

use super::{GraphFormat, adjacency, dimacs, dot, graph6, grid};
use crate::error::Result;
use crate::input::table::{is_number, sample_lines};
use crate::input::text::Text;

pub(super) fn format(text: &Text) -> Result<GraphFormat> {
    let extension = text.extension();
    let first = text.lines().next().unwrap_or_default();
    let opening: String = first.chars().take(20).collect::<String>().to_lowercase();
    let starts_with_word = |word: &str| {
        opening
            .strip_prefix(word)
            .is_some_and(|rest| rest.trim_start().starts_with('['))
    };
    let foreign = match extension.as_str() {
        "gexf" => Some("GEXF"),
        "gml" if !first.starts_with('<') => Some("GML"),
        _ if starts_with_word("graph") => Some("GML"),
        _ if opening.starts_with("*vertices") || opening.starts_with("*network") => Some("Pajek"),
        _ => None,
    };
    if let Some(name) = foreign {
        return Err(text.error(format!(
            "the {name} format is not supported; export the graph as GraphML or as an edge list"
        )));
    }
    if is_matrix(text) {
        return Err(text.error(
            "adjacency matrices are not supported; write one edge a line, or use the Matrix Market format",
        ));
    }
    // Content that is unmistakable outranks the name.
    Ok(match extension.as_str() {
        _ if opening.starts_with("%%matrixmarket") => GraphFormat::MatrixMarket,
        _ if ["<?xml", "<graphml", "<gexf", "<!--"]
            .iter()
            .any(|mark| opening.starts_with(mark)) =>
        {
            GraphFormat::GraphMl
        }
        _ if text.looks_like_json() => GraphFormat::Json,
        _ if dot::looks_like(text) => GraphFormat::Dot,
        _ if dimacs::looks_like(text) => GraphFormat::Dimacs,
        "dot" | "gv" => GraphFormat::Dot,
        "graphml" | "xml" => GraphFormat::GraphMl,
        "json" => GraphFormat::Json,
        "mtx" | "mm" => GraphFormat::MatrixMarket,
        "g6" | "s6" | "d6" | "graph6" | "sparse6" => GraphFormat::Graph6,
        "dimacs" | "col" | "clq" | "gr" => GraphFormat::Dimacs,
        "adj" | "adjlist" | "adjacency" => GraphFormat::Adjacency,
        "grid" => GraphFormat::Grid,
        "csv" | "tsv" => GraphFormat::Csv,
        "edges" | "edgelist" | "el" => GraphFormat::Edges,
        _ if grid::looks_like(text) => GraphFormat::Grid,
        _ if graph6::looks_like(text) => GraphFormat::Graph6,
        _ if adjacency::looks_like(text) => GraphFormat::Adjacency,
        _ => GraphFormat::Edges,
    })
}

/// A square of zeros and ones, or one of numbers whose rows and columns have the same names.
fn is_matrix(text: &Text) -> bool {
    const MOST: usize = 200;
    let lines = sample_lines(text);
    let Some(first) = lines.first().filter(|_| lines.len() >= 3) else {
        return false;
    };
    let marks: &[char] = if first.contains([',', ';', '\t']) {
        &[',', ';', '\t']
    } else {
        &[' ']
    };
    let fields = |index: usize| {
        lines[index]
            .split(marks)
            .map(str::trim)
            .filter(|field| !field.is_empty())
            .take(MOST)
    };
    let is_square = |index| {
        fields(index).count() == lines.len()
            && fields(index).all(|field| matches!(field, "0" | "1" | "0.0" | "1.0"))
    };
    let names: Vec<_> = (1..lines.len())
        .filter_map(|index| fields(index).next())
        .collect();
    let is_named = names.len() > 2
        && (0..2).any(|skipped| {
            fields(0)
                .skip(skipped)
                .take(MOST - 1)
                .eq(names.iter().copied())
        });
    let is_full =
        |index| fields(index).count() == lines.len() && fields(index).skip(1).all(is_number);
    (0..lines.len()).all(is_square) || (is_named && (1..lines.len()).all(is_full))
}
