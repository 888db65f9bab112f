//! Pajek's networks: `*Vertices n`, then sections of arcs or edges between numbers from 1.
//! Vertices are named by their labels, if those tell them apart.

use std::collections::HashMap;

use super::attributes::Attributes;
use super::builder::{Builder, Label};
use super::matrix::state_symmetry;
use super::numbers::{parse_count, parse_end, parse_ends};
use crate::answer::{Result, quote};
use crate::input::limits::check_vertex_count;
use crate::input::table::fields::Fields;
use crate::input::table::rows::{RowReader, Separator};
use crate::input::text::Text;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Opening,
    Vertices,
    /// Each line is one edge, or a vertex and its neighbours.
    Edges {
        is_directed: bool,
        has_lists: bool,
    },
    /// It has had so many rows.
    Matrix(u32),
    /// A project's values for the vertices, such as a partition.
    Values,
}

#[derive(Default)]
struct Network {
    section: Section,
    vertices: Option<u32>,
    names: HashMap<Label, String>,
    has_matrix: bool,
}

pub(super) fn looks_like(text: &Text) -> bool {
    let first = text.lines().find(|line| !line.starts_with(['%', '#']));
    let first = first.and_then(|line| line.split_whitespace().next());
    first.is_some_and(|word| {
        ["*vertices", "*network"]
            .iter()
            .any(|mark| word.eq_ignore_ascii_case(mark))
    })
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut network = Network::default();
    let mut rows = RowReader::new(text, Separator::Spaces);
    let mut fields = Fields::new();
    while let Some(at) = rows.next(&mut fields)? {
        let read = match fields.first().and_then(|first| first.chars().next()) {
            None | Some('%') => Ok(()),
            Some('*') => network.begin_section(&fields),
            Some(_) => network.read_line(&fields, graph),
        };
        read.map_err(|cause| text.error_at(at, cause))?;
    }
    let vertices = network.vertices.unwrap_or(0);
    if matches!(network.section, Section::Matrix(rows) if rows < vertices) {
        return Err(text.error(format!("the matrix has fewer than {vertices} rows")));
    }
    if network.has_matrix {
        state_symmetry(graph);
    }
    graph.lone.extend(1..=vertices);
    graph.name_vertices(&network.names);
    Ok(())
}

impl Network {
    fn begin_section(&mut self, fields: &Fields) -> Result<(), String> {
        let name = fields[0].to_lowercase();
        self.section = match (name.as_str(), self.vertices) {
            ("*partition" | "*vector" | "*permutation" | "*cluster", _) => Section::Values,
            ("*vertices", _) if self.section == Section::Values => Section::Values,
            ("*network", None) => Section::Opening,
            ("*vertices", None) => {
                let count = fields.get(1).and_then(|field| parse_count(field));
                self.vertices = Some(check_vertex_count(
                    count.ok_or("*Vertices needs their number")?,
                )?);
                Section::Vertices
            }
            ("*network" | "*vertices", Some(_)) => {
                return Err(
                    "a second network begins here, and files with several are not supported".into(),
                );
            }
            ("*arcs" | "*edges" | "*arcslist" | "*edgeslist", _) => Section::Edges {
                is_directed: name.starts_with("*arcs"),
                has_lists: name.ends_with("list"),
            },
            ("*matrix", _) => Section::Matrix(0),
            _ => {
                return Err(format!(
                    "the section {} is not supported",
                    quote(&fields[0])
                ));
            }
        };
        Ok(())
    }

    fn read_line(&mut self, fields: &Fields, graph: &mut Builder) -> Result<(), String> {
        let vertices = self.vertices.ok_or("expected a line such as *Vertices 5")?;
        let mut numbers = fields.iter().map(|field| &**field);
        match &mut self.section {
            Section::Opening | Section::Values => {}
            Section::Vertices => {
                let vertex = parse_end(numbers.next(), vertices)?;
                self.names
                    .extend(numbers.next().map(|name| (vertex, name.to_owned())));
            }
            &mut Section::Edges {
                is_directed,
                has_lists: true,
            } => {
                graph.state_direction(is_directed)?;
                let from = parse_end(numbers.next(), vertices)?;
                for to in numbers {
                    graph.edges.push([from, parse_end(Some(to), vertices)?]);
                }
            }
            &mut Section::Edges { is_directed, .. } => {
                graph.state_direction(is_directed)?;
                graph.edges.push(parse_ends(&mut numbers, vertices)?);
                graph.describe_edge(|| attributes_of(&fields[2..]));
            }
            Section::Matrix(row) => {
                *row += 1;
                self.has_matrix = true;
                if *row > vertices || fields.len() != vertices as usize {
                    return Err(format!(
                        "the matrix must have {vertices} rows of {vertices} numbers"
                    ));
                }
                for (cell, column) in numbers.zip(1..) {
                    let value: f64 = cell
                        .parse()
                        .map_err(|_| format!("{} is not a number", quote(cell)))?;
                    if value != 0.0 {
                        graph.edges.push([*row, column]);
                        graph.describe_edge(|| vec![("weight".into(), cell.into())]);
                    }
                }
            }
        }
        Ok(())
    }
}

/// A weight, and then names and values in turn.
fn attributes_of(fields: &[std::borrow::Cow<str>]) -> Attributes {
    let (weight, named) = fields.split_at(fields.len() % 2);
    let weight = weight
        .iter()
        .map(|value| ("weight".into(), value.to_string()));
    let named = named
        .chunks(2)
        .map(|pair| (pair[0].to_string(), pair[1].to_string()));
    weight.chain(named).collect()
}
