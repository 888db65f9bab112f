//! Records how each box was proved: by which moves, into which boxes. A proof is written from it.
//!
//! The checker works out a box's bounds from those of the boxes after its moves, and knows no
//! backward induction. So each label that a box rests on is an entry too, which answers exactly the
//! links that the builder has not forbidden. An entry's bounds are then at least as wide as the
//! box's.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::board::{BoxBoard, LinkId};

use crate::collections::NONE;

use crate::solve::trails::packed::BitLayout;

/// An entry's index.
pub(crate) type EntryId = u32;

/// Stands for the entry of a box that an earlier search has proved.
pub(super) const FROM_EARLIER_SEARCH: EntryId = EntryId::MAX;

/// Stands for the entry of a box that another solver has sent during this search.
pub(super) const RECEIVED: EntryId = EntryId::MAX - 1;

/// Whether this search has proved the box itself.
pub(super) fn is_own(entry: EntryId) -> bool {
    entry < RECEIVED
}

/// A link, and the entry of the position after it.
pub(crate) type JournalMove = [u32; 2];

/// The words of an entry before its answers: its place, whether it is won, and its forced link.
const HEADING: usize = 3;

/// An entry, with its place and its links numbered as in the network.
pub(crate) struct JournalEntry {
    pub place: u32,
    pub mover_wins: bool,
    pub answers: Vec<JournalMove>,
    /// Under misère, a link that keeps a losing mover from being stuck.
    pub forced: Option<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    words: Vec<u32>,
    /// Where each entry ends among the words.
    ends: Vec<usize>,
    /// The entries, by their words. The same labels come up often, and are stored once.
    known: HashTable<EntryId>,
    hasher: DefaultHashBuilder,
    /// For each job, its entry once it is proved.
    pub roots: Vec<EntryId>,
    /// The network's number for each place of the board, and for each link that is a move.
    place_nodes: Vec<u32>,
    link_arcs: Vec<Option<u32>>,
}

fn entry<'a>(words: &'a [u32], ends: &[usize], id: EntryId) -> &'a [u32] {
    let start = id.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &words[start..ends[id as usize]]
}

impl Journal {
    pub(super) fn new<const W: usize>(
        board: &BoxBoard<W>,
        layout: &BitLayout,
        jobs: usize,
    ) -> Self {
        let node = |place| layout.places[board.layout_number(place)].node;
        let arc = |link| Some(layout.links[board.layout_link(link)?].arc);
        Self {
            roots: vec![0; jobs],
            place_nodes: (0..board.size).map(node).collect(),
            link_arcs: (0..board.links.len() as LinkId).map(arc).collect(),
            ..Self::default()
        }
    }

    /// How many entries it has. Each rests only on earlier ones.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u32>()
            + self.ends.capacity() * size_of::<usize>()
            + self.known.allocation_size()
    }

    /// Without an answer, the mover wins by being stuck.
    pub fn won(&mut self, place: usize, by: Option<JournalMove>) -> EntryId {
        self.add([place as u32, 1, NONE], by.as_slice())
    }

    pub fn lost(
        &mut self,
        place: usize,
        answers: &[JournalMove],
        forced: Option<LinkId>,
    ) -> EntryId {
        self.add([place as u32, 0, forced.map_or(NONE, u32::from)], answers)
    }

    fn add(&mut self, heading: [u32; HEADING], answers: &[JournalMove]) -> EntryId {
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

    pub fn get(&self, id: EntryId) -> JournalEntry {
        let (heading, answers) = entry(&self.words, &self.ends, id).split_at(HEADING);
        let arc = |link: u32| *self.link_arcs.get(link as usize)?;
        let answers = answers.as_chunks().0.iter();
        JournalEntry {
            place: self.place_nodes[heading[0] as usize],
            mover_wins: heading[1] == 1,
            answers: answers
                .filter_map(|&[link, after]| Some([arc(link)?, after]))
                .collect(),
            forced: arc(heading[2]),
        }
    }
}
