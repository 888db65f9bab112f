//! nauty's graph6, sparse6 and digraph6: six bits a character, from `?` on. Vertices count from 0.

use super::builder::Builder;
use crate::answer::Result;
use crate::input::limits::{check_edge_count, check_vertex_count};
use crate::input::text::Text;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

const BITS_PER_CHAR: usize = 6;

/// How many lines the guess looks at.
const SAMPLE_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    /// A bit for each cell above the diagonal, column by column.
    Graph6,
    /// A bit for each cell, row by row.
    Digraph6,
    /// A list of edges.
    Sparse6,
}

/// One graph. Its data has only valid characters, and enough of them.
struct Encoded<'a> {
    notation: Notation,
    vertices: u32,
    data: &'a [u8],
}

impl<'a> Encoded<'a> {
    fn parse(line: &'a str) -> Result<Self, String> {
        let (notation, bytes) = match line.as_bytes() {
            [b';', ..] => return Err("incremental sparse6 is not supported".into()),
            [b':', rest @ ..] => (Notation::Sparse6, rest),
            [b'&', rest @ ..] => (Notation::Digraph6, rest),
            all => (Notation::Graph6, all),
        };
        if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) {
            return Err("graph6 has only the characters from ? to ~".into());
        }
        let (size, data) = split_size(bytes).ok_or("the number of vertices is cut short")?;
        let encoded = Self {
            notation,
            vertices: check_vertex_count(size)?,
            data,
        };
        encoded.check_len()?;
        Ok(encoded)
    }

    fn check_len(&self) -> Result<(), String> {
        let vertices = u64::from(self.vertices);
        let cells = match self.notation {
            Notation::Graph6 => vertices * vertices.saturating_sub(1) / 2,
            Notation::Digraph6 => vertices * vertices,
            Notation::Sparse6 => return Ok(()),
        };
        let needed = cells.div_ceil(BITS_PER_CHAR as u64);
        let found = self.data.len() as u64;
        if needed != found {
            return Err(format!(
                "{vertices} vertices need {needed} characters of edges, but there are {found}"
            ));
        }
        Ok(())
    }

    /// A bound on the number of edges that needs no memory.
    fn most_edges(&self) -> usize {
        if self.notation == Notation::Sparse6 {
            let least_bits_per_edge = self.vertices.max(2).ilog2() as usize + 1;
            return BITS_PER_CHAR * self.data.len() / least_bits_per_edge;
        }
        let ones = |&byte: &u8| six_bits(byte).count_ones() as usize;
        self.data.iter().map(ones).sum()
    }

    fn add_edges(&self, edges: &mut Vec<[u32; 2]>) {
        let vertices = self.vertices;
        match self.notation {
            Notation::Graph6 => {
                let cells = (1..vertices).flat_map(|b| (0..b).map(move |a| [a, b]));
                self.add_marked_cells(cells, edges);
            }
            Notation::Digraph6 => {
                let cells = (0..vertices).flat_map(|a| (0..vertices).map(move |b| [a, b]));
                self.add_marked_cells(cells, edges);
            }
            Notation::Sparse6 => self.add_sparse_edges(edges),
        }
    }

    fn add_marked_cells(&self, cells: impl Iterator<Item = [u32; 2]>, edges: &mut Vec<[u32; 2]>) {
        for (cell, is_edge) in cells.zip(bits(self.data)) {
            if is_edge {
                edges.push(cell);
            }
        }
    }

    /// Groups of a bit, which steps to the next vertex, and a vertex: one to jump to, or to join.
    fn add_sparse_edges(&self, edges: &mut Vec<[u32; 2]>) {
        let last_vertex = self.vertices.saturating_sub(1);
        let width = last_vertex.max(1).ilog2() + 1;
        let mut bits = bits(self.data);
        let mut current = 0;
        while let Some(steps) = bits.next()
            && let Some(other) = read_number(&mut bits, width)
        {
            current += u32::from(steps);
            // The padding of the last character may name a vertex that there is not.
            if current.max(other) >= self.vertices {
                break;
            }
            if other <= current {
                edges.push([other, current]);
            } else {
                current = other;
            }
        }
    }
}

fn six_bits(character: u8) -> u8 {
    character - b'?'
}

/// The bits of each character, the highest first.
fn bits(data: &[u8]) -> impl Iterator<Item = bool> {
    data.iter().flat_map(|&character| {
        let places = (0..BITS_PER_CHAR).rev();
        places.map(move |place| six_bits(character) >> place & 1 == 1)
    })
}

fn read_number(bits: &mut impl Iterator<Item = bool>, width: u32) -> Option<u32> {
    let mut number = 0;
    for _ in 0..width {
        number = number << 1 | u32::from(bits.next()?);
    }
    Some(number)
}

/// The number of vertices, and the rest. It takes one character, three after `~` or six after `~~`.
fn split_size(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, data) = match bytes {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    let mut size = 0;
    for &digit in digits {
        size = size << BITS_PER_CHAR | u64::from(six_bits(digit));
    }
    Some((size, data))
}

fn after_header(line: &str) -> Option<&str> {
    HEADERS.iter().find_map(|header| line.strip_prefix(header))
}

fn graph_lines(text: &Text) -> impl Iterator<Item = &str> {
    text.lines()
        .map(|line| after_header(line).unwrap_or(line))
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn looks_like(text: &Text) -> bool {
    if text.lines().next().and_then(after_header).is_some() {
        return true;
    }
    let is_graph = |line| Encoded::parse(line).is_ok_and(|graph| graph.vertices > 1);
    let mut lines = graph_lines(text).take(SAMPLE_LINES).peekable();
    lines.peek().is_some() && lines.all(is_graph)
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut lines = graph_lines(text);
    let Some(line) = lines.next() else {
        return Ok(());
    };
    let encoded = Encoded::parse(line).map_err(|cause| text.error_in(line, cause))?;
    if let Some(second) = lines.next() {
        let cause = "a second graph begins here, and files with several graphs are not supported";
        return Err(text.error_in(second, cause));
    }
    check_edge_count(encoded.most_edges()).map_err(|cause| text.error_in(line, cause))?;
    encoded.add_edges(&mut graph.edges);
    graph.directed = Some(encoded.notation == Notation::Digraph6);
    graph.lone.extend(0..encoded.vertices);
    Ok(())
}
