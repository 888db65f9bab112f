//! The first line `n m` of the `counted` format: the numbers of vertices and of edges.

use crate::answer::{Message, Result, count, with_options};
use crate::input::graph::builder::Builder;
use crate::input::graph::numbers::parse_count;
use crate::input::limits::check_vertex_count;
use crate::input::table::fields::Fields;
use crate::input::table::rows::RowReader;
use crate::input::text::Text;
use crate::message;

/// A row that can be read as `n m`.
#[derive(Clone, Copy)]
pub(super) struct CountsRow {
    vertices: u64,
    edges: u64,
}

impl CountsRow {
    fn parse(row: &Fields) -> Option<Self> {
        let [vertices, edges] = row.as_slice() else {
            return None;
        };
        Some(Self {
            vertices: parse_count(vertices)?,
            edges: parse_count(edges)?,
        })
    }

    /// The notice for having read it as an edge.
    pub fn notice(self) -> Message {
        let Self { vertices, edges } = self;
        message!(
            "read the first line, \"{vertices} {edges}\", as an edge; if it counts vertices and \
             edges, use ",
            with_options("[input_format=counted]")
        )
    }
}

/// The first row, which was read as an edge, if it fits the rest as their `n m`.
pub(super) fn could_be_counts(sample: &[Fields], graph: &Builder) -> Option<CountsRow> {
    let claim = CountsRow::parse(sample.first()?)?;
    let (_, rest) = graph.edges.split_first()?;
    if claim.edges != rest.len() as u64 {
        return None;
    }
    let is_in_range = |&label: &u32| u64::from(label) <= claim.vertices;
    let vertices_fit = graph.text_count() > 0 || rest.as_flattened().iter().all(is_in_range);
    vertices_fit.then_some(claim)
}

/// The first line of a file that is said to be `counted`.
pub(super) struct StatedCounts {
    at: usize,
    vertices: u32,
    edges: u64,
}

impl StatedCounts {
    pub fn read(rows: &mut RowReader) -> Result<Self> {
        let text = rows.text;
        let mut fields = Fields::new();
        let at = rows.next(&mut fields)?.unwrap_or(0);
        let Some(CountsRow { vertices, edges }) = CountsRow::parse(&fields) else {
            let cause = "the first line must be `n m`: the numbers of vertices and of edges";
            return Err(text.error_at(at, cause));
        };
        let vertices = check_vertex_count(vertices).map_err(|cause| text.error_at(at, cause))?;
        Ok(Self {
            at,
            vertices,
            edges,
        })
    }

    /// Checks the edges against the counts, and adds the vertices that no edge names.
    pub fn apply(self, text: &Text, graph: &mut Builder) -> Result<()> {
        let broken = |cause: String| text.error_at(self.at, cause);
        let (found, promised) = (graph.edges.len() as u64, self.edges);
        if found != promised {
            let cause = format!("this line promises {promised} edges, but the file has {found}");
            return Err(broken(cause));
        }
        if graph.text_count() > 0 {
            self.check_names(graph).map_err(broken)
        } else {
            self.add_numbers(graph).map_err(broken)
        }
    }

    /// Vertices with names cannot be added, so the file must name them all.
    fn check_names(&self, graph: &Builder) -> Result<(), String> {
        let named = graph.distinct_labels().len();
        if named != self.vertices as usize {
            return Err(format!(
                "this line promises {} vertices, but the file names {named}",
                self.vertices
            ));
        }
        Ok(())
    }

    /// Vertices count from 0 if the file names that one, and else from 1.
    fn add_numbers(&self, graph: &mut Builder) -> Result<(), String> {
        let vertices = self.vertices;
        let has_zero = graph.labels().any(|label| label == 0);
        let first = if has_zero { 0 } else { 1 };
        let largest = graph.labels().max().unwrap_or(0);
        if largest >= first + vertices {
            return Err(format!(
                "this line promises {}, numbered from {first}, but the file names vertex {largest}",
                count(vertices as usize, "vertex", "vertices")
            ));
        }
        if !has_zero && largest < vertices {
            graph.notice(format!(
                "neither 0 nor {vertices} is in an edge; took the vertices to be 1 to {vertices}"
            ));
        }
        graph.lone.extend(first..first + vertices);
        Ok(())
    }
}
