//! A first line `n m`, as in contests: the numbers of vertices and of edges.

use std::collections::HashSet;

use crate::answer::{Result, count};
use crate::input::decision::{Clue, Decision};
use crate::input::graph::builder::Builder;
use crate::input::graph::numbers::{parse_count, plain_number};
use crate::input::limits::check_vertex_count;
use crate::input::pairs::Pairs;
use crate::input::table::fields::{Fields, quote_row};
use crate::input::table::{Rows, Table};
use crate::input::text::Text;

/// Among so many edges, a first one that counts the others is no accident.
const MANY_EDGES: u64 = 8;

/// A line of counts may go on with a start, and a target.
const MOST_NUMBERS: usize = 4;

pub(super) struct Counts {
    at: usize,
    vertices: u64,
    edges: u64,
}

impl Counts {
    fn parse(table: &Table) -> Option<Self> {
        let row = table
            .sample
            .first()
            .filter(|row| row.len() <= MOST_NUMBERS)?;
        let numbers: Vec<u64> = row
            .iter()
            .map(|field| parse_count(field))
            .collect::<Option<_>>()?;
        let &[vertices, edges] = numbers.first_chunk()?;
        let at = table.starts[0];
        Some(Self {
            at,
            vertices,
            edges,
        })
    }

    /// For a file that is said to have them.
    pub fn take_stated(table: &mut Table) -> Result<Self> {
        let cause = "the first line must be `n m`: the numbers of vertices and of edges";
        let at = table.starts.first().copied().unwrap_or(0);
        let counts = Self::parse(table).ok_or_else(|| table.text.error_at(at, cause))?;
        table.take_row()?;
        Ok(counts)
    }

    pub fn take_if_evident(table: &mut Table) -> Result<Option<Self>> {
        let is_guessed = table.header.is_none() && table.text.hints.top.is_none();
        let Some(counts) = Self::parse(table).filter(|_| is_guessed) else {
            return Ok(None);
        };
        let clue = counts.clue(table)?;
        let are_counts = Decision::about(quote_row(&table.sample[0]))
            .or(false, Clue::Likely, "an edge", "input_format=edges")
            .or(
                true,
                clue,
                "the numbers of vertices and edges",
                "input_format=counted",
            )
            .settle(table.text, Some(counts.at), &mut table.notices)?;
        if are_counts {
            table.take_row()?;
        }
        Ok(are_counts.then_some(counts))
    }

    fn clue(&self, table: &Table) -> Result<Clue> {
        let [first, second, ..] = &table.sample[..] else {
            return Ok(Clue::None);
        };
        // Most lists are told from their sample, and are not read twice.
        let mut ends = table.sample[1..].iter().flat_map(|row| row.iter().take(2));
        let is_too_large = |end: &str| parse_count(end).is_some_and(|end| end > self.vertices);
        let is_wider = first.len() > second.len();
        if table.separator().is_none()
            || (first.len() > 2 && first.len() == second.len())
            || ends.any(|end| is_too_large(end))
            || (!table.is_whole && self.edges < table.sample.len() as u64 / 2)
        {
            return Ok(Clue::None);
        }
        let rest = Rest::survey(table)?;
        let vertices_fit = match rest.names.len() as u64 {
            0 => rest.largest + u64::from(rest.has_zero) <= self.vertices,
            names => names == self.vertices,
        };
        let is_exact = rest.edges == self.edges;
        let is_long = rest.edges >= MANY_EDGES;
        // A file that is cut short, or that has lines to spare, must not be played either.
        let is_near = is_long
            && self.edges > self.vertices + 1
            && rest.largest + 1 >= self.vertices
            && rest.edges.abs_diff(self.edges) <= 2 + rest.edges / 10;
        // The path n, n - 1, …, 0 begins with what fits as its counts.
        let leads_on = self.edges + 1 == self.vertices && first[1] == second[0];
        let is_unlike = !rest.names.is_empty() || (first.len() < second.len() && !is_wider);
        Ok(match vertices_fit {
            true if is_exact && (is_unlike || (is_long && !leads_on)) => {
                Clue::Evident("they fit the rest")
            }
            fits => Clue::likely_if(fits && (is_exact || is_near)),
        })
    }

    /// Checks the edges against the counts, and adds the vertices that no edge names.
    pub fn apply(self, text: &Text, graph: &mut Builder) -> Result<()> {
        let broken = |cause: String| text.error_at(self.at, cause);
        let vertices = check_vertex_count(self.vertices).map_err(broken)?;
        let (found, promised) = (graph.edges.len() as u64, self.edges);
        if found != promised {
            let cause = format!("this line promises {promised} edges, but the file has {found}");
            return Err(broken(cause));
        }
        if graph.text_count() == 0 {
            return add_numbers(vertices, graph).map_err(broken);
        }
        // Vertices with names cannot be added, so the file must name them all.
        let named = graph.distinct_labels().len();
        if named != vertices as usize {
            let cause =
                format!("this line promises {vertices} vertices, but the file names {named}");
            return Err(broken(cause));
        }
        Ok(())
    }
}

/// Vertices count from 0 if the file names that one, and else from 1.
fn add_numbers(vertices: u32, graph: &mut Builder) -> Result<(), String> {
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

/// What the rows after the first have.
#[derive(Default)]
struct Rest {
    edges: u64,
    largest: u64,
    has_zero: bool,
    /// The labels that are no numbers.
    names: HashSet<String>,
}

impl Rest {
    fn survey(table: &Table) -> Result<Self> {
        let mut rest = Self::default();
        let mut rows = table.rows.clone();
        let mut fields = Fields::new();
        rows.next(&mut fields)?;
        loop {
            if let Rows::Text(rows) = &mut rows {
                let mut pairs = Pairs::new(rows.bytes_left(), rows.usual_separator);
                pairs.for_each(usize::MAX, |ends| {
                    rest.edges += 1;
                    ends.into_iter().for_each(|end| rest.see(end));
                });
                rows.at += pairs.bytes_read();
            }
            if rows.next(&mut fields)?.is_none() {
                return Ok(rest);
            }
            rest.edges += u64::from(fields.len() > 1);
            for end in fields.iter().take(2) {
                match plain_number(end) {
                    Some(number) => rest.see(number),
                    None => drop(rest.names.insert(end.to_string())),
                }
            }
        }
    }

    #[inline]
    fn see(&mut self, end: u32) {
        self.largest = self.largest.max(end.into());
        self.has_zero |= end == 0;
    }
}
