//! Numbers the vertices in the natural order of their labels.

use super::builder::{Builder, Label};
use super::names::Names;
use super::numbers::NUMBER_LIMIT;
use super::ranked_set::RankedSet;
use crate::machine::cpu::Cpu;
use crate::machine::threads::share_out;

const LABELS_PER_PART: usize = 1 << 20;

impl Builder {
    /// Each label as often as it was read, in parts for threads to take.
    fn label_parts(&self) -> Vec<&[Label]> {
        let ends = self.edges.as_flattened().chunks(LABELS_PER_PART);
        ends.chain(self.lone.chunks(LABELS_PER_PART)).collect()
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
