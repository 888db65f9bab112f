//! DIMACS: a line `p KIND n m`, then `e u v` for an edge or `a u v` for an arc.
//!
//! PACE leaves the letter of an edge out.

use super::builder::{Builder, Listing};
use super::mirrored::is_mirrored;
use super::numbers::{parse_count, parse_ends};
use crate::answer::{Result, quote};
use crate::input::limits::check_vertex_count;
use crate::input::table::comments::is_comment;
use crate::input::text::Text;

/// The line `p KIND n m`.
struct Problem<'a> {
    kind: &'a str,
    vertices: u64,
    edges: u64,
}

impl<'a> Problem<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        // One field more than is wanted shows a line that is too long.
        let fields: Vec<_> = line.split_whitespace().take(5).collect();
        match fields[..] {
            ["p", kind, vertices, edges] if kind.starts_with(char::is_alphabetic) => Some(Self {
                kind,
                vertices: parse_count(vertices)?,
                edges: parse_count(edges)?,
            }),
            _ => None,
        }
    }
}

fn data_lines(text: &Text) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !is_comment(line) && line.split_whitespace().next() != Some("c"))
}

pub(super) fn looks_like(text: &Text) -> bool {
    data_lines(text).next().and_then(Problem::parse).is_some()
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut lines = data_lines(text);
    let header = lines.next().unwrap_or(&text.body);
    let in_header = |cause: String| text.error_in(header, cause);
    let Some(problem) = Problem::parse(header) else {
        return Err(text.error_in(header, "expected a problem line, such as `p edge 5 7`"));
    };
    if matches!(problem.kind, "cnf" | "wcnf" | "sat" | "hs") {
        let kind = quote(problem.kind);
        return Err(in_header(format!("a {kind} problem is not a graph")));
    }
    let vertices = check_vertex_count(problem.vertices).map_err(in_header)?;
    for line in lines {
        read_line(line, vertices, graph).map_err(|cause| text.error_in(line, cause))?;
    }
    check_promise(problem.edges, graph).map_err(in_header)?;
    graph.listing = Listing::OnceOrTwice;
    graph.lone.extend(1..=vertices);
    Ok(())
}

fn read_line(line: &str, vertices: u32, graph: &mut Builder) -> Result<(), String> {
    let mut fields = line.split_whitespace().peekable();
    let directed = match fields.next_if(|field| field.starts_with(char::is_alphabetic)) {
        Some("a") => true,
        Some("e") | None => false,
        // Weights, supplies and coordinates of vertices.
        Some("n" | "v" | "d" | "x") => return Ok(()),
        Some(other) => {
            let kind = quote(other);
            return Err(format!("DIMACS lines of the kind {kind} are not supported"));
        }
    };
    graph.state_direction(directed)?;
    graph.edges.push(parse_ends(&mut fields, vertices)?);
    graph.describe_edge(|| {
        Vec::from_iter(fields.next().map(|value| ("weight".into(), value.into())))
    });
    Ok(())
}

/// The colouring benchmarks count each edge once or twice, and list it once or twice.
fn check_promise(promised: u64, graph: &mut Builder) -> Result<(), String> {
    let found = graph.edges.len() as u64;
    if found == promised {
        return Ok(());
    }
    let is_undirected = graph.directed == Some(false);
    if is_undirected && found == promised.saturating_mul(2) && is_mirrored(&graph.edges) {
        return Ok(());
    }
    let mismatch = format!("the problem line promises {promised} edges, but the file has {found}");
    if is_undirected && found * 2 == promised {
        graph.notice(format!("{mismatch}; took it to count both directions"));
        return Ok(());
    }
    Err(mismatch)
}
