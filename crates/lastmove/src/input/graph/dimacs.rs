//! DIMACS: a line `p KIND n m`, then `e u v` for an edge or `a u v` for an arc. PACE leaves the letter out.

use super::builder::Builder;
use super::{check_vertex_count, parse_count, parse_index, state_direction};
use crate::error::{Result, quote};
use crate::input::table::is_comment;
use crate::input::text::Text;

fn data_lines(text: &Text) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !is_comment(line) && line.split_whitespace().next() != Some("c"))
}

/// The kind of problem, and the numbers of vertices and edges.
fn problem(line: &str) -> Option<(&str, u64, u64)> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", kind, vertices, edges] if kind.starts_with(char::is_alphabetic) => {
            Some((kind, parse_count(vertices)?, parse_count(edges)?))
        }
        _ => None,
    }
}

pub(super) fn looks_like(text: &Text) -> bool {
    data_lines(text).next().and_then(problem).is_some()
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut lines = data_lines(text);
    let header = lines.next().unwrap_or(&text.body);
    let (kind, vertices, promised) = problem(header)
        .ok_or_else(|| text.error_in(header, "expected a problem line, such as `p edge 5 7`"))?;
    if matches!(kind, "cnf" | "wcnf" | "sat" | "hs") {
        return Err(text.error_in(header, format!("a {} problem is not a graph", quote(kind))));
    }
    let vertices = check_vertex_count(vertices).map_err(|cause| text.error_in(header, cause))?;
    for line in lines {
        let mut fields = line.split_whitespace().peekable();
        let directed = match fields.next_if(|field| field.starts_with(char::is_alphabetic)) {
            Some("a") => true,
            Some("e") | None => false,
            // Weights, supplies and coordinates of vertices.
            Some("n" | "v" | "d" | "x") => continue,
            Some(other) => {
                return Err(text.error_in(
                    line,
                    format!(
                        "DIMACS lines of the kind {} are not supported",
                        quote(other)
                    ),
                ));
            }
        };
        state_direction(graph, directed).map_err(|cause| text.error_in(line, cause))?;
        let mut end =
            || parse_index(fields.next(), vertices).map_err(|cause| text.error_in(line, cause));
        graph.edges.push([end()?, end()?]);
    }
    // The colouring benchmarks count each edge once or twice, and list it once or twice.
    let found = graph.edges.len() as u64;
    graph.may_be_mirrored = true;
    let is_mirrored = || graph.directed == Some(false) && super::is_mirrored(&graph.edges);
    if found != promised && !(found == promised.saturating_mul(2) && is_mirrored()) {
        let mismatch =
            format!("the problem line promises {promised} edges, but the file has {found}");
        if found * 2 != promised || graph.directed == Some(true) {
            return Err(text.error_in(header, mismatch));
        }
        graph
            .notices
            .push(format!("{mismatch}; took it to count both directions"));
    }
    graph.lone.extend(1..=vertices);
    Ok(())
}
