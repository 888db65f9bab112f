//! Collects labels and edges from any format, then numbers the vertices in natural order.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::names::{NUMBER_LIMIT, Names, plain_number};
use crate::collections::numbering::Interner;
use crate::error::quote;

/// A label while it is being read: a plain number, or `NUMBER_LIMIT` plus the index of a text.
pub(super) type Label = u32;

#[derive(Debug, Default)]
pub(super) struct Builder {
    texts: Interner,
    pub edges: Vec<[Label; 2]>,
    /// Vertices that were named outside an edge.
    pub lone: Vec<Label>,
    /// What the format says, if it says.
    pub directed: Option<bool>,
    /// The format may list an undirected edge from both its ends.
    pub may_be_mirrored: bool,
    pub notices: Vec<String>,
}

impl Builder {
    pub fn label(&mut self, text: &str) -> Label {
        plain_number(text).unwrap_or_else(|| NUMBER_LIMIT + self.texts.intern(text))
    }

    pub fn find_text(&self, text: &str) -> Option<Label> {
        self.texts.find(text).map(|index| NUMBER_LIMIT + index)
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.texts.find(text).is_some()
    }

    pub fn text_count(&self) -> usize {
        self.texts.items.len()
    }

    pub fn add_vertex(&mut self, text: &str) {
        let label = self.label(text);
        self.lone.push(label);
    }

    pub fn add_edge(&mut self, from: &str, to: &str) {
        let edge = [self.label(from), self.label(to)];
        self.edges.push(edge);
    }

    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.edges.as_flattened().iter().chain(&self.lone).copied()
    }

    /// In a graph small enough to have been typed, points out two spellings of one name.
    pub fn notice_lookalikes(&mut self) {
        let gist = |label: &str| {
            label
                .trim_end_matches('.')
                .nfkc()
                .flat_map(char::to_lowercase)
                .collect::<String>()
        };
        let mut seen = HashMap::new();
        let names = self
            .texts
            .items
            .iter()
            .take(10_000)
            .filter(|label| label.len() > 2);
        if let Some((first, second)) = names
            .into_iter()
            .find_map(|label| Some((seen.insert(gist(label), label)?, label)))
        {
            self.notices.push(format!(
                "{} and {} are spelled differently, so they are two vertices",
                quote(first),
                quote(second)
            ));
        }
    }

    /// The names, and the edges between their indices.
    pub fn finish(mut self) -> (Names, Vec<[u32; 2]>) {
        if self.text_count() > 0 {
            return self.finish_texts();
        }
        let largest = self.labels().fold(0, u32::max) as usize;
        let mentions = 2 * self.edges.len() + self.lone.len();
        // One bit for each number up to the largest, unless that would outweigh the graph.
        if largest / 64 > mentions {
            let mut numbers: Vec<u32> = self.labels().collect();
            numbers.sort_unstable();
            numbers.dedup();
            self.renumber(|label| numbers.partition_point(|&number| number < label) as u32);
            return (Names::Numbers(numbers), self.edges);
        }
        let mut seen = vec![0u64; largest / 64 + 1];
        self.labels()
            .for_each(|label| seen[label as usize / 64] |= 1 << (label % 64));
        let mut len = 0;
        let mut count_before = |word: &u64| {
            len += word.count_ones();
            len - word.count_ones()
        };
        let before: Vec<u32> = seen.iter().map(&mut count_before).collect();
        let is_seen = |number: &u32| seen[*number as usize / 64] >> (number % 64) & 1 == 1;
        let first = (0..=largest as u32).find(is_seen).unwrap_or(1);
        if first + len == largest as u32 + 1 {
            if first > 0 {
                self.renumber(|label| label - first);
            }
            return (Names::Range { first, len }, self.edges);
        }
        self.renumber(|label| {
            let word = label as usize / 64;
            before[word] + (seen[word] & !(u64::MAX << (label % 64))).count_ones()
        });
        let mut numbers = vec![0; len as usize + 1];
        (first..=largest as u32).fold(0, |kept, number| {
            numbers[kept] = number;
            kept + usize::from(is_seen(&number))
        });
        numbers.pop();
        (Names::Numbers(numbers), self.edges)
    }

    fn finish_texts(mut self) -> (Names, Vec<[u32; 2]>) {
        for label in self
            .edges
            .as_flattened_mut()
            .iter_mut()
            .chain(&mut self.lone)
        {
            *label = label
                .checked_sub(NUMBER_LIMIT)
                .unwrap_or_else(|| self.texts.intern(&label.to_string()));
        }
        let (texts, ranks) = std::mem::take(&mut self.texts).items.into_sorted();
        self.renumber(|index| ranks[index as usize]);
        (Names::Texts(texts), self.edges)
    }

    fn renumber(&mut self, vertex_of: impl Fn(Label) -> u32) {
        self.edges
            .as_flattened_mut()
            .iter_mut()
            .for_each(|label| *label = vertex_of(*label));
    }
}
