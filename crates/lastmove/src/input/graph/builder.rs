//! Collects labels and edges from any format, then numbers the vertices in natural order.

use std::borrow::Cow;

use super::names::Names;
use super::numbers::{NUMBER_LIMIT, plain_number};
use super::ranked_set::RankedSet;
use crate::answer::Message;
use crate::collections::labels::{tidy, trim};
use crate::collections::numbering::Interner;
use crate::machine::cpu::Cpu;
use crate::machine::threads::share_out;

const LABELS_PER_PART: usize = 1 << 20;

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

    pub notices: Vec<Message>,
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

    /// How many distinct labels are not plain numbers.
    pub fn text_count(&self) -> usize {
        self.texts.items.len()
    }

    pub fn notice(&mut self, sentence: impl Into<Message>) {
        self.notices.push(sentence.into());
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

    /// The same labels, in parts for threads to take.
    fn label_parts(&self) -> Vec<&[Label]> {
        let ends = self.edges.as_flattened().chunks(LABELS_PER_PART);
        ends.chain(self.lone.chunks(LABELS_PER_PART)).collect()
    }

    /// Each label once, ascending.
    pub fn distinct_labels(&self) -> Vec<Label> {
        let mut labels: Vec<Label> = self.labels().collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// Turns the labels in `edges` into indices of the names that it returns. This comes last.
    pub fn number_vertices(&mut self, threads: usize) -> Names {
        if self.text_count() > 0 {
            return self.number_texts(threads);
        }
        // A fold, because that vectorises.
        let largest_in = |part: &[Label]| {
            Cpu::best().run(
                #[inline(always)]
                |_| part.iter().copied().fold(0, u32::max),
            )
        };
        let maxima = share_out(threads, self.label_parts(), largest_in);
        let largest = largest_in(&maxima);
        let mentions = 2 * self.edges.len() + self.lone.len();
        // One bit for each number up to the largest, unless that would outweigh the graph.
        if largest as usize / 64 > mentions {
            self.number_sparse(threads)
        } else {
            self.number_dense(largest, threads)
        }
    }

    fn number_texts(&mut self, threads: usize) -> Names {
        for labels in [self.edges.as_flattened_mut(), &mut self.lone] {
            for label in labels {
                *label = match label.checked_sub(NUMBER_LIMIT) {
                    Some(index) => index,
                    None => self.texts.intern(&label.to_string()),
                };
            }
        }
        let (texts, ranks) = std::mem::take(&mut self.texts).items.into_sorted();
        self.renumber(threads, |index| ranks[index as usize]);
        Names::Texts(texts)
    }

    fn number_sparse(&mut self, threads: usize) -> Names {
        let numbers = self.distinct_labels();
        self.renumber(threads, |label| {
            numbers.partition_point(|&number| number < label) as u32
        });
        Names::Numbers(numbers)
    }

    fn number_dense(&mut self, largest: u32, threads: usize) -> Names {
        let seen = RankedSet::new(self.label_parts(), largest, threads);
        let len = seen.len;
        // A graph without vertices has the empty range from 1.
        let first = (0..=largest).find(|&n| seen.contains(n)).unwrap_or(1);
        let has_no_gaps = first + len == largest + 1;
        if has_no_gaps {
            if first > 0 {
                self.renumber(threads, |label| label - first);
            }
            return Names::Range { first, len };
        }
        self.renumber(threads, |label| seen.rank(label));
        // Without a branch: each number is written, and the next overwrites it unless it is seen.
        let mut numbers = vec![0; len as usize];
        let mut kept = 0;
        for number in first..largest + 1 {
            numbers[kept] = number;
            kept += usize::from(seen.contains(number));
        }
        Names::Numbers(numbers)
    }

    fn renumber(&mut self, threads: usize, vertex_of: impl Fn(Label) -> u32 + Sync) {
        let parts = self.edges.as_flattened_mut().chunks_mut(LABELS_PER_PART);
        share_out(threads, parts, |part| {
            Cpu::best().run(
                #[inline(always)]
                |_| {
                    for label in part {
                        *label = vertex_of(*label);
                    }
                },
            );
        });
    }
}
