//! How each box was proved, for a checker: by which moves, into which boxes.
//!
//! The checker works out a box's bounds from those of the boxes after its moves, and it knows no
//! backward induction. So each label that a box rests on is an entry too, which answers just the
//! links that the draft has not barred. An entry's bounds are then at least as wide as the box's.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use lastmove_check::format::Step;

use super::board::{Board, Link};
use crate::answer::error::Result;
use crate::collections::NONE;
use crate::prove::claim::Sink;
use crate::solve::trails::packed::Layout;

/// An entry's index.
pub(super) type EntryId = u32;

/// In place of an entry, for a box that another search has proved.
pub(super) const FROM_ELSEWHERE: EntryId = EntryId::MAX;

/// The same, for one that another solver has sent during this search.
pub(super) const HEARD: EntryId = EntryId::MAX - 1;

/// Whether this search has proved the box itself.
pub(super) fn is_own(entry: EntryId) -> bool {
    entry < HEARD
}

/// A link, and the entry of the position after it.
pub(super) type Answer = [u32; 2];

/// The words of an entry before its answers: its place, whether it is won, and its forced link.
const HEADING: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Journal {
    words: Vec<u32>,
    /// Where each entry ends among the words.
    ends: Vec<usize>,
    /// The entries, by their words. Labels come up again and again.
    known: HashTable<EntryId>,
    hasher: DefaultHashBuilder,
    /// Each job that is proved, with its entry.
    pub roots: Vec<(usize, EntryId)>,
}

fn entry<'a>(words: &'a [u32], ends: &[usize], id: EntryId) -> &'a [u32] {
    let start = id.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &words[start..ends[id as usize]]
}

impl Journal {
    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u32>()
            + self.ends.capacity() * size_of::<usize>()
            + self.known.allocation_size()
    }

    /// Without an answer, the mover wins by being stuck.
    pub fn won(&mut self, place: usize, by: Option<Answer>) -> EntryId {
        self.add([place as u32, 1, NONE], by.as_slice())
    }

    pub fn lost(&mut self, place: usize, answers: &[Answer], forced: Option<Link>) -> EntryId {
        self.add([place as u32, 0, forced.map_or(NONE, u32::from)], answers)
    }

    fn add(&mut self, heading: [u32; HEADING], answers: &[Answer]) -> EntryId {
        let Self {
            words,
            ends,
            known,
            hasher,
            ..
        } = self;
        let start = words.len();
        words.extend(heading);
        words.extend(answers.as_flattened());
        let new = &words[start..];
        let hash = hasher.hash_one(new);
        if let Some(&id) = known.find(hash, |&id| entry(words, ends, id) == new) {
            words.truncate(start);
            return id;
        }
        let id = ends.len() as EntryId;
        ends.push(words.len());
        known.insert_unique(hash, id, |&id| hasher.hash_one(entry(words, ends, id)));
        id
    }

    fn parts(&self, id: EntryId) -> (&[u32], &[Answer]) {
        let (heading, answers) = entry(&self.words, &self.ends, id).split_at(HEADING);
        (heading, answers.as_chunks().0)
    }

    /// Writes the entries that the jobs rest on, and returns the number of each job's box.
    pub fn write<const W: usize>(
        &self,
        jobs: usize,
        board: &Board<W>,
        layout: &Layout,
        sink: &mut Sink,
    ) -> Result<Vec<u32>> {
        let mut roots = vec![0; jobs];
        for &(job, id) in &self.roots {
            roots[job] = id;
        }
        let mut is_needed = vec![false; self.ends.len()];
        for &id in &roots {
            is_needed[id as usize] = true;
        }
        for id in (0..self.ends.len()).rev() {
            if is_needed[id] {
                for &[_, after] in self.parts(id as EntryId).1 {
                    is_needed[after as usize] = true;
                }
            }
        }
        let arc = |link: u32| {
            board
                .laid_link(link as Link)
                .map(|index| layout.links[index].arc)
        };
        let mut numbers = vec![NONE; self.ends.len()];
        for (id, number) in (0..self.ends.len()).filter(|&id| is_needed[id]).zip(0..) {
            numbers[id] = number;
            let (heading, answers) = self.parts(id as EntryId);
            let place = layout.places[board.laid_number(heading[0] as usize)].node;
            let renumbered = |&[link, after]: &Answer| Some([arc(link)?, numbers[after as usize]]);
            let mut answers: Vec<Answer> = answers.iter().filter_map(renumbered).collect();
            answers.sort_unstable();
            sink.step(&if heading[1] == 1 {
                Step::Won {
                    place,
                    by: answers.pop(),
                }
            } else {
                let forced = Some(heading[2]).filter(|&link| link != NONE).and_then(arc);
                Step::Lost {
                    place,
                    answers,
                    forced,
                }
            })?;
        }
        Ok(roots.into_iter().map(|id| numbers[id as usize]).collect())
    }
}
