//! A first line `n m`, as in contests: the numbers of vertices and of edges.

use std::collections::HashSet;

use crate::answer::Result;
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
    /// How many rows they take, with the number of cases if that stands above them.
    rows: usize,
    vertices: u64,
    edges: u64,
}

impl Counts {
    fn parse(table: &Table) -> Option<Self> {
        let numbers = |row: &Fields| row.iter().map(|field| parse_count(field)).collect();
        let mut top = table.sample.iter().map(|row| -> Option<Vec<u64>> {
            numbers(Some(row).filter(|row| row.len() <= MOST_NUMBERS)?)
        });
        let (rows, vertices, edges) = match top.next()??[..] {
            [vertices, edges, ..] => (1, vertices, edges),
            [first] => match top.next()??[..] {
                [edges] => (2, first, edges),
                [vertices, edges, ..] => (2, vertices, edges),
                [] => return None,
            },
            [] => return None,
        };
        let at = table.starts[rows - 1];
        Some(Self {
            at,
            rows,
            vertices,
            edges,
        })
    }

    fn take(self, table: &mut Table) -> Result<Self> {
        for _ in 0..self.rows {
            table.take_row()?;
        }
        Ok(self)
    }

    /// For a file that is said to have them.
    pub fn take_stated(table: &mut Table) -> Result<Self> {
        let cause = "the first line must be `n m`: the numbers of vertices and of edges";
        let at = table.starts.first().copied().unwrap_or(0);
        let counts = Self::parse(table).ok_or_else(|| table.text.error_at(at, cause))?;
        counts.take(table)
    }

    pub fn take_if_evident(table: &mut Table) -> Result<Option<Self>> {
        let is_guessed = table.header.is_none() && table.text.hints.top.is_none();
        let Some(counts) = Self::parse(table).filter(|_| is_guessed) else {
            return Ok(None);
        };
        let clue = counts.clue(table)?;
        let are_counts = Decision::about(quote_row(&table.sample[..counts.rows].concat()))
            .or(false, Clue::Likely, "an edge", "input_format=edges")
            .or(
                true,
                clue,
                "the numbers of vertices and edges",
                "input_format=counted",
            )
            .settle(table.text, Some(counts.at), &mut table.notices)?;
        are_counts.then(|| counts.take(table)).transpose()
    }

    fn clue(&self, table: &Table) -> Result<Clue> {
        let [first, second, ..] = &table.sample[self.rows - 1..] else {
            return Ok(Clue::None);
        };
        let has_vertex_weights =
            second.len() as u64 == self.vertices && second.len() > MOST_NUMBERS;
        if has_vertex_weights
            && table.sample[self.rows + 1..]
                .iter()
                .all(|row| row.len() <= 3)
        {
            return Ok(Clue::Likely);
        }
        // Most lists are told from their sample, and are not read twice.
        let mut ends = table.sample[self.rows..]
            .iter()
            .flat_map(|row| row.iter().take(2));
        let is_too_large = |end: &str| parse_count(end).is_some_and(|end| end > self.vertices);
        if table.separator().is_none()
            || (first.len() > 2 && first.len() == second.len() && !table.text.hints.has_edge_values)
            || ends.any(|end| is_too_large(end))
            || (!table.is_whole && self.edges < table.sample.len() as u64 / 2)
        {
            return Ok(Clue::None);
        }
        let rest = Rest::survey(table, self.rows)?;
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
        let ends_in_zeros = table.sample.last().is_some_and(|row| row[..] == ["0", "0"]);
        let has_last_line = rest.edges == self.edges + 1 && (is_long || ends_in_zeros);
        // The path n, n - 1, …, 0 begins with what fits as its counts.
        let leads_on = self.edges + 1 == self.vertices && first.last() == second.first();
        let is_narrower = first.len() < second.len() && self.rows == 1;
        let is_unlike = !rest.names.is_empty() || is_narrower;
        Ok(match vertices_fit {
            true if is_exact && (is_unlike || (is_long && !leads_on)) => {
                Clue::Evident("they fit the rest")
            }
            _ if has_last_line && rest.largest <= self.vertices => Clue::Likely,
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
            return graph.add_numbers(vertices).map_err(broken);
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

/// What the rows after the counts have.
#[derive(Default)]
struct Rest {
    edges: u64,
    largest: u64,
    has_zero: bool,
    /// The labels that are no numbers.
    names: HashSet<String>,
}

impl Rest {
    fn survey(table: &Table, skipped_rows: usize) -> Result<Self> {
        let mut rest = Self::default();
        let mut rows = table.rows.clone();
        let mut fields = Fields::new();
        for _ in 0..skipped_rows {
            rows.next(&mut fields)?;
        }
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
