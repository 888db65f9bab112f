//! A file of winning sets, one a line.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::text::Text;
use super::{Input, beside_comment};
use crate::answer::{Message, Result, quote};
use crate::collections::labels::{natural, tidy};

const MOST_SETS: usize = 10_000;

#[derive(Debug)]
pub(crate) struct SetList {
    /// In natural order.
    pub cells: Vec<String>,
    /// Each has the indices of its cells.
    pub sets: Vec<Vec<usize>>,
    pub notices: Vec<Message>,
}

/// A cell's name, and whether a comma or a semicolon follows it.
type Word<'a> = (&'a str, bool);

fn is_comma(letter: char) -> bool {
    letter == ',' || letter == ';'
}

/// Quotes keep a name whole. The error is the cause.
fn words(mut line: &str, splits_at_commas: bool) -> Result<Vec<Word<'_>>, &'static str> {
    let is_end = |letter: char| letter.is_whitespace() || splits_at_commas && is_comma(letter);
    let mut words = Vec::new();
    loop {
        line = line.trim_start_matches(is_end);
        let (word, rest) = match line.strip_prefix('"') {
            _ if line.is_empty() => return Ok(words),
            Some(quoted) => quoted.split_once('"').ok_or("a quote is not closed")?,
            None => line.split_at(line.find(is_end).unwrap_or(line.len())),
        };
        words.extend((!word.is_empty()).then_some((word, rest.trim_start().starts_with(is_comma))));
        line = rest;
    }
}

/// A set may stand in brackets, as in `{1, 2},`.
fn inside_brackets(line: &str) -> &str {
    let bare = line.trim_end_matches(is_comma);
    let inside = |[open, close]: [char; 2]| {
        let inside = bare.strip_prefix(open)?.strip_suffix(close)?;
        (!inside.contains([open, close])).then_some(inside)
    };
    [['{', '}'], ['[', ']'], ['(', ')']]
        .into_iter()
        .find_map(inside)
        .unwrap_or(line)
}

impl SetList {
    /// Commas or semicolons part the cells of a line, unless spaces alone do so anywhere in the file.
    pub fn read(input: Input, most_cells: usize) -> Result<Self> {
        let text = Text::decode(input)?;
        let lines = text.lines().filter_map(beside_comment).map(inside_brackets);
        let lines = Vec::from_iter(lines);
        let parts_by_commas = |line: &&str| {
            let words = words(line, true).unwrap_or_default();
            words.iter().rev().skip(1).all(|&(_, has_comma)| has_comma)
        };
        let has_commas = lines.iter().all(parts_by_commas);
        let (mut known, mut sets) = (BTreeSet::new(), Vec::new());
        for line in lines {
            let words = words(line, has_commas).map_err(|cause| text.error_in(line, cause))?;
            let set = Vec::from_iter(words.iter().map(|(word, _)| tidy(word)));
            if let Some(cause) = doubt(line, &set, has_commas) {
                return Err(text.error_in(line, cause));
            }
            known.extend(set.iter().cloned());
            sets.extend((!set.is_empty()).then_some(set));
            if known.len() > most_cells || sets.len() > MOST_SETS {
                let cause = format!("a game has at most {most_cells} cells and {MOST_SETS} sets");
                return Err(text.error_in(line, cause));
            }
        }
        if sets.is_empty() {
            return Err(
                text.error("it has no sets; put one on each line, with spaces between its cells")
            );
        }
        let mut cells = Vec::from_iter(known.into_iter().map(String::from));
        cells.sort_by(|a, b| natural(a, b));
        let index = |name: &str| cells.iter().position(|cell| cell == name);
        let indices = |set: &Vec<_>| {
            set.iter()
                .filter_map(|name: &Cow<str>| index(name))
                .collect()
        };
        Ok(Self {
            sets: sets.iter().map(indices).collect(),
            notices: text.notices.clone(),
            cells,
        })
    }
}

/// Why the cells that a line was parted into may not be those that it means.
fn doubt(line: &str, cells: &[Cow<str>], has_commas: bool) -> Option<String> {
    let is_unquoted = |cell: &&Cow<str>| !line.contains(&format!("\"{cell}\""));
    let count = |cell: &str, brackets: [char; 3]| cell.matches(brackets).count();
    cells.iter().filter(is_unquoted).find_map(|cell| {
        let is_list = cell.ends_with(is_comma) || cells.len() == 1 && cell.contains(is_comma);
        let cause = if count(cell, ['{', '[', '(']) != count(cell, ['}', ']', ')']) {
            "has half of a pair of brackets; put one set on each line"
        } else if is_list && !has_commas {
            "has a separator, and other lines have only spaces; use one kind, or quotes"
        } else {
            return None;
        };
        Some(format!("{} {cause}", quote(cell)))
    })
}
