//! Turning the rows of an edge list into edges and vertices.

use super::widths::Widths;
use crate::answer::{Message, Result, quote};
use crate::input::graph::builder::Builder;
use crate::input::graph::numbers::plain_number;
use crate::input::pairs::{PART_BYTES, Pairs};
use crate::input::table::Sheet;
use crate::input::table::fields::{Fields, field_at};
use crate::input::table::rows::{RowReader, Separator};
use crate::input::text::Text;
use crate::machine::threads::HAS_THREADS;

/// All that may stand between two ends.
const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// About how long a line of a large list is, so that the edges seldom outgrow their room.
const BYTES_PER_EDGE: usize = 12;

/// After so many rows of two numbers, the rest is likely to be the same, and worth threads.
const PROMISING_RUN: usize = 1000;

/// How far to look for a tab, to tell whether tabs or spaces are the usual blank.
const TAB_SEARCH_BYTES: usize = 4096;

/// A label that stands alone in its row, and has a separator in it.
struct Suspect {
    at: usize,
    label: String,
}

pub(super) struct EdgeList<'a> {
    text: &'a Text,
    columns: [usize; 2],
    /// Gephi's column that says "Directed" or "Undirected".
    kind_column: Option<usize>,
    /// Set where the rows' widths must agree.
    pub widths: Option<Widths<'a>>,
    suspects: Vec<Suspect>,
    /// The offset of the first row with more than two fields.
    pub first_with_extra: Option<usize>,
    /// A notice has pointed out a row with further columns but only one end, as a total has.
    has_noticed_missing_end: bool,
}

impl<'a> EdgeList<'a> {
    pub fn new(sheet: &Sheet<'a>, columns: [usize; 2]) -> Self {
        Self {
            text: sheet.rows.text,
            columns,
            kind_column: sheet.column_named(&["type"]),
            widths: None,
            suspects: Vec::new(),
            first_with_extra: None,
            has_noticed_missing_end: false,
        }
    }

    pub fn read_rows(&mut self, mut rows: RowReader, graph: &mut Builder) -> Result<()> {
        let bytes = self.text.body.as_bytes();
        let usual_byte = match rows.separator {
            Separator::Byte(byte) => byte,
            Separator::Spaces => usual_blank(bytes),
        };
        graph.edges.reserve(bytes.len() / BYTES_PER_EDGE);
        let mut may_use_threads = HAS_THREADS && self.text.threads > 1 && bytes.len() > PART_BYTES;
        let mut fields = Fields::new();
        loop {
            // Rows of just two plain numbers are their own labels, and need none of the checks.
            if self.columns == [0, 1] {
                let mut pairs = Pairs::new(&bytes[rows.at..], usual_byte);
                let promising = graph.edges.len() + PROMISING_RUN;
                pairs.read(&mut graph.edges, promising);
                // Only once, lest many runs each cost as much as the whole text.
                if may_use_threads && graph.edges.len() == promising {
                    may_use_threads = false;
                    pairs.read_in_parts(&mut graph.edges, self.text.threads, PART_BYTES);
                }
                pairs.read(&mut graph.edges, usize::MAX);
                rows.at += pairs.bytes_read();
            }
            let Some(at) = rows.next(&mut fields)? else {
                graph.notices.extend(rows.notice().map(Message::from));
                return Ok(());
            };
            if let Some(widths) = &mut self.widths {
                widths.check_row(at, &fields)?;
            }
            self.add_row(at, &fields, graph)?;
        }
    }

    fn add_row(&mut self, at: usize, fields: &Fields, graph: &mut Builder) -> Result<()> {
        let [from, to] = self.columns.map(|column| field_at(fields, column));
        if from.is_empty() {
            let column = self.columns[0] + 1;
            let cause = format!("column {column} is empty, so the edge has no first end");
            return Err(self.text.error_at(at, cause));
        }
        if to.is_empty() {
            self.add_lone(at, from, fields.len(), graph);
        } else {
            graph.add_edge(from, to);
        }
        // networkx writes `{}` after an edge without data.
        if fields.len() > 2 && fields[2] != "{}" {
            self.first_with_extra.get_or_insert(at);
        }
        if let Some(directed) = self.is_directed(fields) {
            graph
                .state_direction(directed)
                .map_err(|cause| self.text.error_at(at, cause))?;
        }
        Ok(())
    }

    /// Adds the vertex of a row that has `width` fields and no second end.
    fn add_lone(&mut self, at: usize, label: &str, width: usize, graph: &mut Builder) {
        if label.contains(SEPARATORS) {
            let label = label.to_owned();
            self.suspects.push(Suspect { at, label });
        }
        let [from, to] = self.columns;
        let has_further_columns = width > from.max(to) + 1;
        if has_further_columns && !self.has_noticed_missing_end {
            self.has_noticed_missing_end = true;
            let (line, label) = (self.text.line_at(at), quote(label));
            graph.notice(format!(
                "line {line} has no second end, so {label} is read as a vertex"
            ));
        }
        graph.add_vertex(label);
    }

    /// What Gephi's column says of a row, if anything.
    fn is_directed(&self, fields: &Fields) -> Option<bool> {
        match field_at(fields, self.kind_column?).to_lowercase().as_str() {
            "directed" => Some(true),
            "undirected" => Some(false),
            _ => None,
        }
    }

    /// Refuses a lone label that is really an edge written with another separator.
    pub fn check_lone(&self, graph: &Builder) -> Result<()> {
        for Suspect { at, label } in &self.suspects {
            if self.looks_like_edge(label, graph) {
                let cause = format!(
                    "{} looks like an edge, but other lines separate their ends differently",
                    quote(label)
                );
                return Err(self.text.error_at(*at, cause));
            }
        }
        Ok(())
    }

    fn looks_like_edge(&self, label: &str, graph: &Builder) -> bool {
        let parts = label.split(SEPARATORS).filter(|part| !part.is_empty());
        let [from, to] = parts.collect::<Vec<_>>()[..] else {
            return false;
        };
        let others_are_numbers = graph.text_count() <= self.suspects.len();
        if others_are_numbers && plain_number(from).is_some() && plain_number(to).is_some() {
            return true;
        }
        // Many names have a space, so that takes both parts to be vertices.
        let known = [from, to].map(|part| graph.find_text(part).is_some());
        if label.contains(' ') {
            known == [true; 2]
        } else {
            known.contains(&true)
        }
    }
}

fn usual_blank(bytes: &[u8]) -> u8 {
    let top = &bytes[..bytes.len().min(TAB_SEARCH_BYTES)];
    if top.contains(&b'\t') { b'\t' } else { b' ' }
}
