//! Turning the rows of an edge list into edges and vertices.

use super::columns::check_wide_row;
use crate::answer::{Result, quote};
use crate::input::graph::arrows::{is_arrow, stray_arrow};
use crate::input::graph::attributes;
use crate::input::graph::builder::{Builder, Listing};
use crate::input::graph::nulls::is_null;
use crate::input::graph::numbers::plain_number;
use crate::input::pairs::{PART_BYTES, Pairs};
use crate::input::table::fields::{Fields, column_key, field_at};
use crate::input::table::names::is_total_name;
use crate::input::table::rows::RowReader;
use crate::input::table::{Rows, Table};
use crate::machine::threads::HAS_THREADS;

/// All that may stand between two ends.
const SEPARATORS: [char; 11] = [' ', '\t', ',', '，', '、', ';', '|', '-', '–', '>', '→'];

/// What a column is called if each of its cells lists several targets.
const LIST_NAMES: [&str; 8] = [
    "neighbours",
    "neighbors",
    "successors",
    "children",
    "targets",
    "friends",
    "borders",
    "links",
];

/// About how long a line of a large list is, so that the edges seldom outgrow their room.
const BYTES_PER_EDGE: usize = 12;

/// After so many rows of two numbers, the rest is likely to be the same, and worth threads.
const PROMISING_RUN: usize = 1000;

struct EdgeList {
    ends: [usize; 2],
    /// Gephi's column that says "Directed" or "Undirected".
    kind_column: Option<usize>,
    has_lists: bool,
    /// The labels that stand alone in their rows and have a separator in them, with their offsets.
    suspects: Vec<(usize, String)>,
}

pub(super) fn read(
    table: &mut Table,
    ends: [usize; 2],
    widest: usize,
    graph: &mut Builder,
) -> Result<()> {
    let text = table.text;
    let targets = column_key(table.column_name(ends[1]).unwrap_or_default());
    let mut list = EdgeList {
        ends,
        kind_column: table.column_named(&["type"]),
        has_lists: LIST_NAMES.contains(&targets.as_str()),
        suspects: Vec::new(),
    };
    graph.listing = if list.has_lists {
        Listing::Neighbours
    } else {
        Listing::Rows
    };
    let third = ends[0].max(ends[1]) + 1;
    let third_name = table.column_name(third).map(str::to_owned);
    graph.third_column = Some(third_name.unwrap_or((third + 1).to_string()));
    graph.edges.reserve(text.body.len() / BYTES_PER_EDGE);
    let mut threads = if HAS_THREADS && text.body.len() > PART_BYTES {
        text.threads
    } else {
        1
    };
    let mut fields = Fields::new();
    loop {
        if let (Rows::Text(rows), [0, 1]) = (&mut table.rows, ends) {
            read_plain_pairs(rows, &mut threads, graph);
        }
        let Some(at) = table.next_row(&mut fields)? else {
            return list.check_lone(table, graph);
        };
        if fields.len() > widest {
            check_wide_row(table, at, &fields, widest)?;
        }
        if let Some(to) = fields.get_mut(ends[1])
            && is_null(to, text)?
        {
            *to = "".into();
        }
        let added = list.add_row(at, &fields, table.header.as_ref(), graph);
        added.map_err(|cause| text.error_at(at, cause))?;
    }
}

/// Rows of just two plain numbers are their own labels, and need none of the checks.
fn read_plain_pairs(rows: &mut RowReader, threads: &mut usize, graph: &mut Builder) {
    let mut pairs = Pairs::new(rows.bytes_left(), rows.usual_separator);
    let promising = graph.edges.len() + PROMISING_RUN;
    pairs.read(&mut graph.edges, promising);
    if *threads > 1 && graph.edges.len() == promising {
        // Only once, lest many runs each cost as much as the whole text.
        pairs.read_in_parts(&mut graph.edges, std::mem::replace(threads, 1), PART_BYTES);
    }
    pairs.read(&mut graph.edges, usize::MAX);
    rows.at += pairs.bytes_read();
}

impl EdgeList {
    fn add_row(
        &mut self,
        at: usize,
        row: &Fields,
        header: Option<&Fields>,
        graph: &mut Builder,
    ) -> Result<(), String> {
        let [from, to] = self.ends.map(|column| field_at(row, column));
        if from.is_empty() {
            let column = self.ends[0] + 1;
            return Err(format!(
                "column {column} is empty, so the edge has no first end"
            ));
        }
        if row.len() > 2 && is_arrow(&row[1]) && header.is_none() {
            return Err(stray_arrow(&row[1]));
        }
        if to.is_empty() {
            return self.add_lone(at, from, row.len(), graph);
        }
        let mut add_edge = |to: &str| {
            graph.add_edge(from, to);
            graph.describe_edge(|| attributes::of_row(row, header, self.ends));
        };
        if self.has_lists {
            let targets = to
                .split([',', ';', '|'])
                .map(|one| one.trim_matches([' ', '[', ']', '\'']));
            targets.filter(|one| !one.is_empty()).for_each(add_edge);
            graph.add_vertex(from);
        } else {
            add_edge(to);
        }
        match self
            .kind_column
            .map(|column| field_at(row, column).to_lowercase())
            .as_deref()
        {
            Some(kind @ ("directed" | "undirected")) => {
                Ok(graph.state_direction(kind == "directed")?)
            }
            _ => Ok(()),
        }
    }

    /// Adds the vertex of a row that has `width` fields and no second end.
    fn add_lone(
        &mut self,
        at: usize,
        label: &str,
        width: usize,
        graph: &mut Builder,
    ) -> Result<(), String> {
        let last_word = label.rsplit(' ').next().unwrap_or_default();
        if width > 1 && (is_total_name(label) || is_total_name(last_word)) {
            return Err(format!(
                "{} is no edge; only the last rows may be totals",
                quote(label)
            ));
        }
        if label.contains(SEPARATORS) {
            self.suspects.push((at, label.to_owned()));
        }
        graph.add_vertex(label);
        Ok(())
    }

    /// Refuses a lone label that is really an edge written with another separator.
    fn check_lone(&self, table: &Table, graph: &Builder) -> Result<()> {
        let labels = Vec::from_iter(table.sample.iter().map(|row| &*row[0]));
        if graph.edges.is_empty() && is_square_of_marks(&labels) {
            let cause =
                "this looks like an adjacency matrix; put spaces between its cells, as 0 and 1";
            return Err(table.text.error(cause));
        }
        let are_all_suspect = graph.edges.is_empty() && 2 * self.suspects.len() > graph.lone.len();
        for (at, label) in &self.suspects {
            let parts = label.split(SEPARATORS).filter(|part| !part.is_empty());
            let [from, to] = Vec::from_iter(parts.take(3))[..] else {
                continue;
            };
            let others_are_numbers = graph.text_count() <= self.suspects.len();
            let are_numbers = plain_number(from).and(plain_number(to)).is_some();
            // Many names have a space or a hyphen, so that takes both parts to be vertices.
            let known = [from, to]
                .into_iter()
                .filter(|part| graph.find_text(part).is_some());
            let needed = if label.contains([',', ';', '\t']) {
                1
            } else {
                2
            };
            let is_quoted = table.text.body[*at..].starts_with(['"', '[', '{']);
            let is_edge = (others_are_numbers && are_numbers) || known.count() >= needed;
            if (is_edge || are_all_suspect) && !is_quoted {
                let label = quote(label);
                let cause = format!(
                    "{label} looks like an edge; put the same spaces, commas, semicolons or tabs \
                     between the ends of all edges, or put a vertex in quotes"
                );
                return Err(table.text.error_at(*at, cause));
            }
        }
        Ok(())
    }
}

/// Whether lines are like "010", "001" and "000".
fn is_square_of_marks(lines: &[&str]) -> bool {
    let is_row = |line: &&str| line.len() > 2 && line.chars().all(|c| "01YN".contains(c));
    let rows = lines.iter().filter(|line| is_row(line));
    rows.clone().count() > 2 && rows.clone().all(|row| row.len() == rows.clone().count())
}
