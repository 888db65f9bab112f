//! Collects labels and edges from any format, then numbers the vertices in natural order.

use std::borrow::Cow;

use super::names::Names;
use super::numbers::{NUMBER_LIMIT, plain_number};
use crate::collections::numbering::Interner;
use crate::labels::{tidy, trim};

/// A label while it is being read: a plain number, or `NUMBER_LIMIT` plus the index of a text.
pub(super) type Label = u32;

#[derive(Debug, Default)]
pub(super) struct Builder {
    texts: Interner,
    pub edges: Vec<[Label; 2]>,
    /// Vertices that were named outside an edge. They may be in edges too.
    pub lone: Vec<Label>,
    /// What the format says, if it says.
    pub directed: Option<bool>,
    /// The format may list an undirected edge from both its ends.
    pub may_be_mirrored: bool,
    /// The edges are written with a direction, and only drawn without one.
    pub hides_arrows: bool,
    /// The first name that lost spaces, in a format where they count.
    pub trimmed: Option<String>,

    pub notices: Vec<String>,
}

impl Builder {
    pub fn label(&mut self, text: &str) -> Label {
        match plain_number(text) {
            Some(number) => number,
            None => NUMBER_LIMIT + self.texts.intern(text),
        }
    }

    /// The label that a text would have, if that is a plain number or was read.
    pub fn find(&self, text: &str) -> Option<Label> {
        plain_number(text).or_else(|| self.find_text(text))
    }

    /// The label of a text that was read, unless that is a plain number.
    pub fn find_text(&self, text: &str) -> Option<Label> {
        self.texts.find(text).map(|index| NUMBER_LIMIT + index)
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.texts.find(text).is_some()
    }

    /// How many distinct labels are not plain numbers.
    pub fn text_count(&self) -> usize {
        self.texts.items.len()
    }

    pub fn add_vertex(&mut self, text: &str) {
        let label = self.label(text);
        self.lone.push(label);
    }

    /// A name without the spaces around it, from a format in which those make another name.
    pub fn tidied<'a>(&mut self, name: &'a str) -> Cow<'a, str> {
        if self.trimmed.is_none() && trim(name) != name {
            self.trimmed = Some(name.to_owned());
        }
        tidy(name)
    }

    /// The labels that are not plain numbers.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.items.iter()
    }

    pub fn add_edge(&mut self, from: &str, to: &str) {
        let edge = [self.label(from), self.label(to)];
        self.edges.push(edge);
    }

    /// Records that an edge is directed or not, and refuses a graph that has both kinds.
    pub fn state_direction(&mut self, directed: bool) -> Result<(), &'static str> {
        if self.directed == Some(!directed) {
            return Err("mixed graphs, with both directed and undirected edges, are not supported");
        }
        self.directed = Some(directed);
        Ok(())
    }

    /// Leaves one of each bundle of parallel edges. If `both_ways`, their direction does not count.
    pub fn merge_parallel_edges(&mut self, both_ways: bool) {
        if both_ways {
            for ends in &mut self.edges {
                ends.sort_unstable();
            }
        }
        self.edges.sort_unstable();
        self.edges.dedup();
    }

    /// Each label, as often as it was read.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.edges.as_flattened().iter().chain(&self.lone).copied()
    }

    /// Each label once, ascending.
    pub fn distinct_labels(&self) -> Vec<Label> {
        let mut labels: Vec<Label> = self.labels().collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// Turns the labels in `edges` into indices of the names that it returns. This comes last.
    pub fn number_vertices(&mut self) -> Names {
        if self.text_count() > 0 {
            return self.number_texts();
        }
        // A fold, because that vectorises over the chain of labels.
        let largest = self.labels().fold(0, u32::max);
        let mentions = 2 * self.edges.len() + self.lone.len();
        // One bit for each number up to the largest, unless that would outweigh the graph.
        if largest as usize / 64 > mentions {
            self.number_sparse()
        } else {
            self.number_dense(largest)
        }
    }

    fn number_texts(&mut self) -> Names {
        for labels in [self.edges.as_flattened_mut(), &mut self.lone] {
            for label in labels {
                *label = match label.checked_sub(NUMBER_LIMIT) {
                    Some(index) => index,
                    None => self.texts.intern(&label.to_string()),
                };
            }
        }
        let (texts, ranks) = std::mem::take(&mut self.texts).items.into_sorted();
        self.renumber(|index| ranks[index as usize]);
        Names::Texts(texts)
    }

    fn number_sparse(&mut self) -> Names {
        let numbers = self.distinct_labels();
        self.renumber(|label| numbers.partition_point(|&number| number < label) as u32);
        Names::Numbers(numbers)
    }

    fn number_dense(&mut self, largest: u32) -> Names {
        let seen = RankedSet::new([self.edges.as_flattened(), &self.lone], largest);
        let len = seen.len;
        // A graph without vertices has the empty range from 1.
        let first = (0..=largest).find(|&n| seen.contains(n)).unwrap_or(1);
        let has_no_gaps = first + len == largest + 1;
        if has_no_gaps {
            if first > 0 {
                self.renumber(|label| label - first);
            }
            return Names::Range { first, len };
        }
        self.renumber(|label| seen.rank(label));
        // Without a branch: each number is written, and the next overwrites it unless it is seen.
        let mut numbers = vec![0; len as usize];
        let mut kept = 0;
        for number in first..largest + 1 {
            numbers[kept] = number;
            kept += usize::from(seen.contains(number));
        }
        Names::Numbers(numbers)
    }

    fn renumber(&mut self, vertex_of: impl Fn(Label) -> u32) {
        for label in self.edges.as_flattened_mut() {
            *label = vertex_of(*label);
        }
    }
}

/// A set of numbers, one bit each, that tells in constant time how many are below one.
struct RankedSet {
    words: Vec<u64>,
    /// How many members the words before each one hold.
    before: Vec<u32>,
    len: u32,
}

impl RankedSet {
    /// The numbers of both lists, none of which is above `largest`.
    fn new(lists: [&[u32]; 2], largest: u32) -> Self {
        let mut words = vec![0u64; largest as usize / 64 + 1];
        for list in lists {
            for &number in list {
                words[number as usize / 64] |= 1 << (number % 64);
            }
        }
        let mut before = Vec::with_capacity(words.len());
        let mut len = 0;
        for word in &words {
            before.push(len);
            len += word.count_ones();
        }
        Self { words, before, len }
    }

    #[inline]
    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// How many members are below `number`.
    #[inline]
    fn rank(&self, number: u32) -> u32 {
        let word = number as usize / 64;
        let lower_bits = !(u64::MAX << (number % 64));
        self.before[word] + (self.words[word] & lower_bits).count_ones()
    }
}
