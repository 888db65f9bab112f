//! Edge lists: two labels a row, between spaces or in a spreadsheet's columns.

use super::builder::Builder;
use super::headers::{choose_columns, doubt_first_row, evidence};
use super::names::plain_number;
use super::{GraphFormat, check_vertex_count, is_arrow, stray_arrow};
use crate::error::{Result, count, quote};
use crate::input::scan::read_pairs;
use crate::input::table::{
    Evidence, Fields, RowReader, Separator, Table, column_key, is_number, likeliest_separator,
    sample_lines,
};
use crate::input::text::Text;

pub(super) fn read(
    text: &Text,
    format: GraphFormat,
    named: Option<[&str; 2]>,
    graph: &mut Builder,
) -> Result<()> {
    let separator = choose_separator(text, format);
    let mut table = Table::open(text, separator, |row, sample| {
        let has = |name: &str| {
            !is_number(name)
                && row
                    .iter()
                    .any(|field| column_key(field) == column_key(name))
        };
        if named.is_some_and(|names| names.into_iter().all(has)) {
            Evidence::Certain
        } else {
            evidence(row, sample, separator)
        }
    })?;
    graph.notices.extend(table.notice.take());
    let columns = choose_columns(&table, named)?;
    let counts = if format == GraphFormat::Counted {
        Some(read_counts(&mut table.rows)?)
    } else {
        None
    };
    let mut list = EdgeList {
        text,
        columns,
        kind_column: table.column_named(&["type"]),
        lone: Vec::new(),
        extra: None,
        without_end: None,
        wide: None,
        weighted: 0,
    };
    // Between spaces and without a header, only their number tells columns from words of a label.
    let check_widths = separator == Separator::Spaces
        && table.header.is_none()
        && named.is_none()
        && format != GraphFormat::Csv;
    let quick_separator = match separator {
        Separator::Byte(byte) => byte,
        Separator::Spaces if text.body.bytes().take(4096).any(|byte| byte == b'\t') => b'\t',
        Separator::Spaces => b' ',
    };
    graph.edges.reserve(text.body.len() / 12);
    let (mut rows, mut fields) = (table.rows.clone(), Fields::new());
    loop {
        if columns == [0, 1] {
            rows.at += read_pairs(
                &text.body.as_bytes()[rows.at..],
                quick_separator,
                usize::MAX,
                &mut graph.edges,
            );
        }
        let Some(at) = rows.next(&mut fields)? else {
            break;
        };
        if check_widths {
            list.check_width(at, &fields)?;
        }
        list.add_row(at, &fields, graph)?;
    }
    let counts_line = if counts.is_none() && table.header.is_none() {
        could_be_counts(&table.sample, graph)
    } else {
        None
    };
    if let Some(wide) = &list.wide
        && wide.rows + list.weighted + usize::from(counts_line.is_some()) < graph.edges.len()
    {
        return Err(list.uneven(wide.first_at, wide.width));
    }
    list.check_lone(graph)?;
    if let Some(at) = list.extra.filter(|_| named.is_none()) {
        let [from, to] = columns.map(|column| {
            table
                .header
                .as_ref()
                .and_then(|header| header.get(column))
                .map_or((column + 1).to_string(), |name| quote(name))
        });
        graph.notices.push(format!("edges lead from column {from} to {to}, and further columns, as on line {}, are ignored; --columns picks others", text.line_at(at)));
    }
    graph
        .notices
        .extend(doubt_first_row(&table, columns, graph));
    if let Some([vertices, edges]) = counts_line {
        graph.notices.push(format!(
            "read the first line, \"{vertices} {edges}\", as an edge; if it counts vertices and edges, use --input-format counted"
        ));
    }
    counts.map_or(Ok(()), |counts| counts.apply(text, graph))
}

pub(super) fn choose_separator(text: &Text, format: GraphFormat) -> Separator {
    let lines = sample_lines(text);
    let (separator, marked) = likeliest_separator(&lines);
    let mark = char::from(separator);
    let spaced = lines
        .iter()
        .filter(|line| !line.contains(mark) && line.contains([' ', '\t']))
        .count();
    // "1,1 1,2" joins two cells of a grid, and "a b 0,5" has a decimal comma.
    let commas_are_inside = |line: &&str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [a, b] => {
            [a, b]
                .iter()
                .all(|cell| cell.trim_matches(',').contains(','))
                && a.matches(',').count() == b.matches(',').count()
        }
        [a, b, weight] => !a.contains(',') && !b.contains(',') && is_number(weight),
        _ => false,
    };
    let is_spaced = match separator {
        _ if format == GraphFormat::Csv && marked > 0 => false,
        b'\t'
            if !lines.iter().any(|line| {
                line.contains('\t') && line.split('\t').any(|field| field.trim().contains(' '))
            }) =>
        {
            spaced > 0 || !lines.iter().any(|line| line.contains("\t\t"))
        }
        b',' if lines.iter().filter(|line| commas_are_inside(line)).count() * 2 > marked => true,
        _ => marked == 0 || spaced > marked,
    };
    if is_spaced {
        Separator::Spaces
    } else {
        Separator::Byte(separator)
    }
}

struct WideRows {
    first_at: usize,
    width: usize,
    rows: usize,
}

struct EdgeList<'a> {
    text: &'a Text,
    columns: [usize; 2],
    /// Gephi's column that says "Directed" or "Undirected".
    kind_column: Option<usize>,
    /// Labels that stand alone and could be two, with their offsets.
    lone: Vec<(usize, String)>,
    /// The first row with more than two fields.
    extra: Option<usize>,
    /// The last row that has further columns but only one end, as a total has.
    without_end: Option<usize>,
    /// The rows whose third field could be a label.
    wide: Option<WideRows>,
    /// How many rows have a third field that can only be a weight.
    weighted: usize,
}

impl EdgeList<'_> {
    fn add_row(&mut self, at: usize, fields: &Fields, graph: &mut Builder) -> Result<()> {
        let [from, to] = self
            .columns
            .map(|column| fields.get(column).map_or("", |field| field));
        match (from.is_empty(), to.is_empty()) {
            (false, false) => graph.add_edge(from, to),
            (false, true) => {
                if from.contains([' ', '\t', ',', ';']) {
                    self.lone.push((at, from.to_owned()));
                }
                if fields.len() > self.columns[0].max(self.columns[1]) + 1
                    && self.without_end.replace(at).is_none()
                {
                    let line = self.text.line_at(at);
                    graph.notices.push(format!(
                        "line {line} has no second end, so {} is read as a vertex",
                        quote(from)
                    ));
                }
                graph.add_vertex(from);
            }
            (true, _) => {
                return Err(self.text.error_at(
                    at,
                    format!(
                        "column {} is empty, so the edge has no first end",
                        self.columns[0] + 1
                    ),
                ));
            }
        }
        if fields.len() > 2 && fields[2] != "{}" {
            self.extra.get_or_insert(at);
        }
        let kind = self
            .kind_column
            .and_then(|column| fields.get(column))
            .map(|kind| kind.to_lowercase());
        if let Some(kind @ ("directed" | "undirected")) = kind.as_deref() {
            super::state_direction(graph, kind == "directed")
                .map_err(|cause| self.text.error_at(at, cause))?;
        }
        Ok(())
    }

    /// Refuses rows that could be labels with spaces, or an adjacency list.
    fn check_width(&mut self, at: usize, fields: &Fields) -> Result<()> {
        let is_weight = |field: &str| {
            field.starts_with('{') || (is_number(field) && plain_number(field).is_none())
        };
        if fields.len() < 3 {
            return Ok(());
        }
        if is_arrow(&fields[1]) {
            return Err(self.text.error_at(at, stray_arrow(&fields[1])));
        }
        // Whole numbers are weights too, unless the vertices are numbers as well.
        if is_weight(&fields[2]) || (is_number(&fields[2]) && !is_number(&fields[1])) {
            self.weighted += 1;
            return Ok(());
        }
        let wide = self.wide.get_or_insert(WideRows {
            first_at: at,
            width: fields.len(),
            rows: 0,
        });
        wide.rows += 1;
        if wide.width == fields.len() {
            Ok(())
        } else {
            Err(self.uneven(at, fields.len()))
        }
    }

    fn uneven(&self, at: usize, width: usize) -> crate::Error {
        let cause = format!(
            "this line has {width} fields, unlike others, and an edge has two ends; put labels with spaces in \
             quotes, or use --input-format adjacency, or --input-format csv to ignore further columns"
        );
        self.text.error_at(at, cause)
    }

    /// Refuses a lone label that is really an edge written with another separator.
    fn check_lone(&self, graph: &Builder) -> Result<()> {
        for (at, label) in &self.lone {
            let parts: Vec<_> = label
                .split([' ', '\t', ',', ';'])
                .filter(|part| !part.is_empty())
                .collect();
            let numbers = parts.iter().all(|part| plain_number(part).is_some())
                && graph.text_count() <= self.lone.len();
            if parts.len() == 2
                && (numbers
                    || parts.iter().any(|part| graph.has_text(part)) && !label.contains(' ')
                    || parts.iter().all(|part| graph.has_text(part)))
            {
                let cause = format!(
                    "{} looks like an edge, but other lines separate their ends differently",
                    quote(label)
                );
                return Err(self.text.error_at(*at, cause));
            }
        }
        Ok(())
    }
}

/// The first line of the `counted` format.
struct Counts {
    at: usize,
    vertices: u32,
    edges: u64,
}

fn read_counts(rows: &mut RowReader) -> Result<Counts> {
    let mut fields = Fields::new();
    let at = rows.next(&mut fields)?.unwrap_or(0);
    let numbers: Option<Vec<u64>> = fields
        .iter()
        .map(|field| super::parse_count(field))
        .collect();
    let Some(&[vertices, edges]) = numbers.as_deref() else {
        return Err(rows.text.error_at(
            at,
            "the first line must be `n m`: the numbers of vertices and of edges",
        ));
    };
    let vertices = check_vertex_count(vertices).map_err(|cause| rows.text.error_at(at, cause))?;
    Ok(Counts {
        at,
        vertices,
        edges,
    })
}

impl Counts {
    /// Checks the edges against the counts, and adds the vertices that no edge names.
    fn apply(self, text: &Text, graph: &mut Builder) -> Result<()> {
        let fail = |cause: String| Err(text.error_at(self.at, cause));
        if graph.edges.len() as u64 != self.edges {
            return fail(format!(
                "this line promises {} edges, but the file has {}",
                self.edges,
                graph.edges.len()
            ));
        }
        if graph.text_count() > 0 {
            let mut labels: Vec<_> = graph.labels().collect();
            labels.sort_unstable();
            labels.dedup();
            if labels.len() == self.vertices as usize {
                return Ok(());
            }
            return fail(format!(
                "this line promises {} vertices, but the file names {}",
                self.vertices,
                labels.len()
            ));
        }
        let first = u32::from(graph.labels().all(|label| label > 0));
        let largest = graph.labels().max().unwrap_or(0);
        if largest >= first + self.vertices {
            return fail(format!(
                "this line promises {}, numbered from {first}, but the file names vertex {largest}",
                count(self.vertices as usize, "vertex", "vertices")
            ));
        }
        if first == 1 && largest < self.vertices {
            graph.notices.push(format!(
                "neither 0 nor {0} is in an edge; took the vertices to be 1 to {0}",
                self.vertices
            ));
        }
        graph.lone.extend(first..first + self.vertices);
        Ok(())
    }
}

/// The first row, if it fits the rest as their `n m`.
fn could_be_counts(sample: &[Fields], graph: &Builder) -> Option<[u64; 2]> {
    let [vertices, edges] = sample.first()?.as_slice() else {
        return None;
    };
    let [vertices, edges] = [super::parse_count(vertices)?, super::parse_count(edges)?];
    let fits = |label: &u32| graph.text_count() > 0 || u64::from(*label) <= vertices;
    let (_, rest) = graph.edges.split_first()?;
    (edges == rest.len() as u64 && rest.as_flattened().iter().all(fits))
        .then_some([vertices, edges])
}
