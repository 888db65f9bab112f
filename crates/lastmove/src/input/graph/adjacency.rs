//! Adjacency lists: a vertex, perhaps a colon or an arrow, then its neighbours.

use super::arrows::{is_arrow, stray_arrow};
use super::builder::Builder;
use super::numbers::plain_number;
use crate::answer::Result;
use crate::collections::labels::trim;
use crate::input::table::fields::Fields;
use crate::input::table::rows::{RowReader, Separator};
use crate::input::table::sample::{likeliest_separator, sample_lines};
use crate::input::text::Text;

/// networkx begins with so many lines of comments, one of which is the time.
const NETWORKX_COMMENTS: usize = 3;

/// How many fields of a line the guess looks at.
const SAMPLE_FIELDS: usize = 64;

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

pub(super) fn looks_like(text: &Text) -> bool {
    let lines = sample_lines(text);
    let mut top = text.lines().take(NETWORKX_COMMENTS);
    let is_from_networkx = top.any(|line| line.starts_with("# GMT "));
    let all_have_heads = !lines.is_empty() && lines.iter().all(|line| split_head(line).is_some());
    is_from_networkx || all_have_heads || is_ragged(&lines)
}

/// Whether these are rows of integers, of many lengths, each of which starts with another one.
fn is_ragged(lines: &[&str]) -> bool {
    let mut heads = Vec::new();
    let mut widths = Vec::new();
    for line in lines {
        let fields = line.split_whitespace().take(SAMPLE_FIELDS);
        let Some(row) = fields.map(plain_number).collect::<Option<Vec<_>>>() else {
            return false;
        };
        heads.push(row.first().copied());
        widths.push(row.len());
    }
    count_distinct(widths) > 2 && count_distinct(heads) == lines.len()
}

fn count_distinct<T: Ord>(mut items: Vec<T>) -> usize {
    items.sort_unstable();
    items.dedup();
    items.len()
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let lines = sample_lines(text);
    let has_heads = lines.iter().any(|line| split_head(line).is_some());
    graph.may_be_mirrored = true;
    if !lines.is_empty() && lines.iter().all(|line| line.contains("->")) {
        graph.directed = Some(true);
    }
    let mut rows = RowReader::new(text, choose_separator(&lines));
    let mut fields = Fields::new();
    while let Some(at) = rows.next(&mut fields)? {
        let line = text.body[at..rows.at].trim_end();
        let added = if has_heads && let Some((head, rest)) = split_head(line) {
            read_neighbours(&rows, rest, &mut fields)?;
            add_row(trim(head).trim_matches('"'), &fields, 0, graph)
        } else {
            add_row(&fields[0], &fields, 1, graph)
        };
        added.map_err(|cause| text.error_at(at, cause))?;
    }
    Ok(())
}

/// What stands between neighbours.
fn choose_separator(lines: &[&str]) -> Separator {
    let neighbours: Vec<_> = lines
        .iter()
        .map(|line| split_head(line).map_or(*line, |(_, rest)| trim(rest)))
        .collect();
    let candidate = likeliest_separator(&neighbours);
    if candidate.lines == 0 {
        Separator::Spaces
    } else {
        Separator::Byte(candidate.byte)
    }
}

/// Splits `rest`, the part of a line that follows its head, into `fields`.
fn read_neighbours<'a>(rows: &RowReader<'a>, rest: &str, fields: &mut Fields<'a>) -> Result<()> {
    fields.clear();
    let content = trim(rest);
    if content.is_empty() || content.starts_with('#') {
        return Ok(());
    }
    let mut reader = rows.clone();
    reader.at = rows.text.offset_of(rest);
    reader.next(fields)?;
    Ok(())
}

/// Adds `head`, and an edge from it to each of the fields from `first_neighbour` on.
fn add_row(
    head: &str,
    fields: &Fields,
    first_neighbour: usize,
    graph: &mut Builder,
) -> Result<(), String> {
    if head.is_empty() {
        return Err("the line does not begin with a vertex".into());
    }
    if fields.iter().any(|field| field.starts_with('{')) {
        let cause = "multi-line adjacency lists, with edge data in braces, are not supported";
        return Err(cause.into());
    }
    let from = graph.label(head);
    graph.lone.push(from);
    for neighbour in &fields[first_neighbour..] {
        if neighbour.is_empty() {
            continue;
        }
        if let Some(arrow) = arrow_in(neighbour) {
            return Err(stray_arrow(arrow));
        }
        let to = graph.label(neighbour);
        graph.edges.push([from, to]);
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
