//! Adjacency lists: a vertex, perhaps a colon or an arrow, then its neighbours.

use std::borrow::Cow;

use super::arrows::{is_arrow, stray_arrow};
use super::builder::{Builder, Listing};
use super::nulls::is_null;
use crate::answer::Result;
use crate::collections::labels::trim;
use crate::input::table::fields::{Fields, is_number};
use crate::input::table::rows::{RowReader, Separator};
use crate::input::table::separator::{likeliest_separator, sample_lines};
use crate::input::table::{Content, Table};
use crate::input::text::Text;

/// The vertex and the rest of a line such as `a: b c` or `a -> b, c`.
fn split_head(line: &str) -> Option<(&str, &str)> {
    // A colon after a brace belongs to an edge's data.
    if let Some((head, rest)) = split_at_colon(line)
        && !head.contains('{')
    {
        return Some((head, rest));
    }
    line.split_once("->")
}

/// Splits at the first colon that ends a word, unlike that of "12:30".
fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    line.match_indices(':')
        .map(|(at, _)| (&line[..at], &line[at + 1..]))
        .find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
}

/// Whether most lines have a colon or an arrow after their vertex.
pub(super) fn has_heads(text: &Text) -> bool {
    let lines = sample_lines(text);
    2 * lines.iter().filter_map(|line| split_head(line)).count() > lines.len()
}

pub(super) fn read_with_heads(text: &Text, graph: &mut Builder) -> Result<()> {
    let mut lines = sample_lines(text);
    let has_title = split_head(lines[0]).is_none() || text.hints.top.is_some();
    lines.retain(|line| split_head(line).is_some());
    graph.listing = Listing::Neighbours;
    if lines.iter().all(|line| line.contains("->")) {
        graph.directed = Some(true);
    }
    let lists = Vec::from_iter(
        lines
            .iter()
            .filter_map(|line| Some(trim(split_head(line)?.1))),
    );
    let mut rows = match likeliest_separator(&lists) {
        (_, 0) if lines.iter().any(|line| has_spaced_head(line)) => {
            RowReader::new(text, Separator::Byte(b','))
        }
        (_, 0) => RowReader::new(text, Separator::Spaces),
        (byte, _) => RowReader::new(text, Separator::Byte(byte)),
    };
    if has_title {
        let mut table = Table::of_text(text, Content::Edges, |_| Separator::Spaces)?;
        table.trim_margins(&[])?;
        rows.at = table.starts.first().copied().unwrap_or(rows.end);
        graph.notices.extend(table.finish());
    }
    let mut fields = Fields::new();
    while let Some(at) = rows.next(&mut fields)? {
        let line = text.body[at..rows.at].trim_end();
        let added = match (split_head(line), &fields[..]) {
            (_, []) => Ok(()),
            (Some((head, rest)), _) => {
                let mut neighbours = Fields::new();
                for field in rows.fields_of(without_brackets(rest)).unwrap_or_default() {
                    if !is_null(&field, text)? {
                        neighbours.push(field);
                    }
                }
                add_row(trim(head).trim_matches('"'), &neighbours, graph)
            }
            (None, [vertex]) => add_row(vertex, &[], graph),
            (None, _) => Err("this line lacks the colon or the arrow that others have".into()),
        };
        added.map_err(|cause| text.error_at(at, cause))?;
    }
    Ok(())
}

/// Where a vertex is "New York" without quotes, spaces do not part its neighbours either.
fn has_spaced_head(line: &str) -> bool {
    split_head(line).is_some_and(|(head, _)| trim(head).contains(' ') && !head.contains('"'))
}

fn without_brackets(list: &str) -> &str {
    let inner = trim(list)
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    inner.filter(|inner| !inner.contains('[')).unwrap_or(list)
}

/// Reads a table whose rows each have a vertex and then its neighbours.
pub(super) fn read_rows(table: &mut Table, graph: &mut Builder) -> Result<()> {
    graph.listing = Listing::Neighbours;
    let mut fields = Fields::new();
    while let Some(at) = table.next_row(&mut fields)? {
        let added = add_row(&fields[0], &fields[1..], graph);
        added.map_err(|cause| table.text.error_at(at, cause))?;
    }
    Ok(())
}

fn add_row(head: &str, neighbours: &[Cow<str>], graph: &mut Builder) -> Result<(), String> {
    if head.is_empty() {
        return Err("the line does not begin with a vertex".into());
    }
    if head.ends_with(['<', '-']) && head.len() > 1 {
        return Err(stray_arrow(&format!("{}->", &head[head.len() - 1..])));
    }
    graph.add_vertex(head);
    for neighbour in neighbours.iter().filter(|neighbour| !neighbour.is_empty()) {
        if neighbour.starts_with('{') {
            let cause = "multi-line adjacency lists, with edge data in braces, are not supported";
            return Err(cause.into());
        }
        if let Some(arrow) = arrow_in(neighbour) {
            return Err(stray_arrow(arrow));
        }
        // A label such as "f(3)" would have its like at the head of a line.
        let weighted = neighbour
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('));
        match weighted
            .filter(|(name, weight)| !name.is_empty() && is_number(weight) && !head.ends_with(')'))
        {
            Some((name, weight)) => {
                graph.add_edge(head, trim(name));
                graph.describe_edge(|| vec![("weight".into(), weight.into())]);
            }
            None => graph.add_edge(head, neighbour),
        }
    }
    Ok(())
}

/// A word with `->` in it, or any arrow that is the whole field. "Rhein - Main" has none.
fn arrow_in(field: &str) -> Option<&str> {
    if is_arrow(field) {
        return Some(field);
    }
    field.split(' ').find(|word| word.contains("->"))
}
