//! Adjacency lists: a vertex, perhaps a colon or an arrow, then its neighbours.

use super::builder::Builder;
use super::names::plain_number;
use super::{is_arrow, stray_arrow};
use crate::error::Result;
use crate::input::table::{Fields, RowReader, Separator, likeliest_separator, sample_lines};
use crate::input::text::Text;
use crate::labels::trim;

/// The vertex and the rest of a line such as `a: b c` or `a -> b, c`.
fn split_head(line: &str) -> Option<(&str, &str)> {
    let colon = line.match_indices(':').map(|(at, _)| at).find(|at| {
        line[at + 1..]
            .chars()
            .next()
            .is_none_or(char::is_whitespace)
    });
    colon
        .map(|at| (&line[..at], &line[at + 1..]))
        .filter(|(head, _)| !head.contains('{'))
        .or_else(|| line.split_once("->"))
}

pub(super) fn looks_like(text: &Text) -> bool {
    let lines = sample_lines(text);
    let from_networkx = text.lines().take(3).any(|line| line.starts_with("# GMT "));
    // Rows of integers, of many lengths, each of which starts with another one.
    let rows: Vec<Vec<_>> = lines
        .iter()
        .map(|line| line.split_whitespace().take(64).map(plain_number).collect())
        .collect();
    let mut heads: Vec<_> = rows.iter().map(|row| row.first()).collect();
    heads.sort_unstable();
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths.dedup();
    let is_ragged = widths.len() > 2
        && heads.is_sorted_by(|a, b| a < b)
        && rows.iter().flatten().all(Option::is_some);
    from_networkx
        || is_ragged
        || (!lines.is_empty() && lines.iter().all(|line| split_head(line).is_some()))
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let lines = sample_lines(text);
    let has_heads = lines.iter().any(|line| split_head(line).is_some());
    let tails: Vec<_> = lines
        .iter()
        .map(|line| split_head(line).map_or(*line, |(_, rest)| trim(rest)))
        .collect();
    let separator = match likeliest_separator(&tails) {
        (_, 0) => Separator::Spaces,
        (separator, _) => Separator::Byte(separator),
    };
    graph.may_be_mirrored = true;
    if !lines.is_empty() && lines.iter().all(|line| line.contains("->")) {
        graph.directed = Some(true);
    }
    let (mut rows, mut fields) = (
        RowReader {
            text,
            separator,
            at: 0,
        },
        Fields::new(),
    );
    while let Some(at) = rows.next(&mut fields)? {
        let line = text.body[at..rows.at].trim_end();
        let (head, skipped) = match split_head(line).filter(|_| has_heads) {
            Some((head, rest)) => {
                fields.clear();
                if !trim(rest).is_empty() && !trim(rest).starts_with('#') {
                    RowReader {
                        at: text.offset_of(rest),
                        ..rows.clone()
                    }
                    .next(&mut fields)?;
                }
                (trim(head).trim_matches('"').to_owned(), 0)
            }
            None => (fields[0].to_string(), 1),
        };
        if head.is_empty() {
            return Err(text.error_at(at, "the line does not begin with a vertex"));
        }
        if fields.iter().any(|field| field.starts_with('{')) {
            return Err(text.error_at(
                at,
                "multi-line adjacency lists, with edge data in braces, are not supported",
            ));
        }
        let from = graph.label(&head);
        graph.lone.push(from);
        for neighbour in fields[skipped..].iter().filter(|field| !field.is_empty()) {
            if let Some(arrow) = neighbour
                .split(' ')
                .find(|word| word.contains("->") || (is_arrow(word) && word == neighbour))
            {
                return Err(text.error_at(at, stray_arrow(arrow)));
            }
            let to = graph.label(neighbour);
            graph.edges.push([from, to]);
        }
    }
    Ok(())
}
