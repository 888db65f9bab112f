//! A file of winning sets, one a line.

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

impl SetList {
    /// Spaces part the cells of a line. In a file that has no line of several such cells, commas or
    /// semicolons do.
    pub fn read(input: Input, most_cells: usize) -> Result<Self> {
        let text = Text::decode(input)?;
        let lines = Vec::from_iter(text.lines().filter_map(beside_comment));
        let is_comma = |letter: char| letter == ',' || letter == ';';
        let ends_with_comma = |word: &str| word.ends_with(is_comma);
        let parts_by_commas =
            |line: &&str| line.split_whitespace().rev().skip(1).all(ends_with_comma);
        let has_commas = lines.iter().all(parts_by_commas);
        let is_separator = |letter: char| letter.is_whitespace() || has_commas && is_comma(letter);
        let (mut known, mut sets) = (BTreeSet::new(), Vec::new());
        for line in lines {
            let words = line.split(is_separator).map(|word| word.trim_matches('"'));
            let set = Vec::from_iter(words.filter(|word| !word.is_empty()).map(tidy));
            if let Some(word) = set.iter().find(|word| ends_with_comma(word)) {
                let cause = format!(
                    "{} ends in a separator, and other lines have only spaces",
                    quote(word)
                );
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
                .filter_map(|name: &std::borrow::Cow<str>| index(name))
                .collect()
        };
        Ok(Self {
            sets: sets.iter().map(indices).collect(),
            notices: text.notices.clone(),
            cells,
        })
    }
}
