//! nauty's graph6, sparse6 and digraph6: six bits a character, from `?` on. Vertices count from 0.

use super::builder::Builder;
use super::{check_edge_count, check_vertex_count};
use crate::error::Result;
use crate::input::text::Text;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

fn graph_lines(text: &Text) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| {
        HEADERS
            .iter()
            .find_map(|header| line.strip_prefix(header))
            .unwrap_or(line)
    });
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

struct Encoded<'a> {
    /// `:` for sparse6, `&` for digraph6.
    mark: Option<u8>,
    vertices: u64,
    data: &'a [u8],
}

impl<'a> Encoded<'a> {
    fn parse(line: &'a str) -> Result<Self, String> {
        let mark = line.bytes().next().filter(|byte| b":&;".contains(byte));
        let bytes = &line.as_bytes()[usize::from(mark.is_some())..];
        if mark == Some(b';') {
            return Err("incremental sparse6 is not supported".into());
        }
        if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) {
            return Err("graph6 has only the characters from ? to ~".into());
        }
        let (skipped, len) = match bytes {
            [b'~', b'~', ..] => (2, 6),
            [b'~', ..] => (1, 3),
            _ => (0, 1),
        };
        let (size, data) = bytes[skipped..]
            .split_at_checked(len)
            .ok_or("the number of vertices is cut short")?;
        let vertices = check_vertex_count(
            size.iter()
                .fold(0, |value, byte| value << 6 | u64::from(byte - b'?')),
        )?
        .into();
        let cells: u64 = if mark.is_none() {
            vertices * u64::saturating_sub(vertices, 1) / 2
        } else {
            vertices * vertices
        };
        if mark != Some(b':') && cells.div_ceil(6) != data.len() as u64 {
            return Err(format!(
                "{vertices} vertices need {} characters of edges, but there are {}",
                cells.div_ceil(6),
                data.len()
            ));
        }
        Ok(Self {
            mark,
            vertices,
            data,
        })
    }

    fn bits(&self) -> impl Iterator<Item = bool> {
        self.data
            .iter()
            .flat_map(|byte| (0..6).rev().map(move |bit| (byte - b'?') >> bit & 1 == 1))
    }

    /// Groups of a bit, which steps to the next vertex, and a vertex: one to jump to, or to join.
    fn sparse_edges(&self, edges: &mut Vec<[u32; 2]>) {
        let width = (u64::BITS - self.vertices.saturating_sub(1).leading_zeros()).max(1);
        let (mut bits, mut current) = (self.bits(), 0);
        while let Some(steps) = bits.next()
            && let Some(other) =
                (0..width).try_fold(0, |value, _| Some(value << 1 | u64::from(bits.next()?)))
        {
            current += u64::from(steps);
            if current.max(other) >= self.vertices {
                break;
            }
            if other <= current {
                edges.push([other as u32, current as u32]);
            }
            current = current.max(other);
        }
    }
}

pub(super) fn looks_like(text: &Text) -> bool {
    let has_header = text
        .lines()
        .next()
        .is_some_and(|line| HEADERS.iter().any(|header| line.starts_with(header)));
    let mut lines = graph_lines(text).take(20).peekable();
    has_header
        || (lines.peek().is_some()
            && lines.all(|line| Encoded::parse(line).is_ok_and(|graph| graph.vertices > 1)))
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut lines = graph_lines(text);
    let Some(line) = lines.next() else {
        return Ok(());
    };
    let encoded = Encoded::parse(line).map_err(|cause| text.error_in(line, cause))?;
    if let Some(second) = lines.next() {
        return Err(text.error_in(
            second,
            "a second graph begins here, and files with several graphs are not supported",
        ));
    }
    let vertices = encoded.vertices as u32;
    let most_edges = match encoded.mark {
        Some(b':') => 6 * encoded.data.len() / (vertices.max(2).ilog2() as usize + 1),
        _ => encoded
            .data
            .iter()
            .map(|byte| (byte - b'?').count_ones() as usize)
            .sum(),
    };
    check_edge_count(most_edges).map_err(|cause| text.error_in(line, cause))?;
    let present = |(edge, bit): ([u32; 2], bool)| bit.then_some(edge);
    match encoded.mark {
        Some(b':') => encoded.sparse_edges(&mut graph.edges),
        Some(_) => graph.edges.extend(
            (0..vertices)
                .flat_map(|a| (0..vertices).map(move |b| [a, b]))
                .zip(encoded.bits())
                .filter_map(present),
        ),
        None => graph.edges.extend(
            (1..vertices)
                .flat_map(|b| (0..b).map(move |a| [a, b]))
                .zip(encoded.bits())
                .filter_map(present),
        ),
    }
    graph.directed = Some(encoded.mark == Some(b'&'));
    graph.lone.extend(0..vertices);
    Ok(())
}
