//! Records how each box was proved: by which moves, into which boxes. A proof is written from it.
//!
//! The checker works out a box's bounds from those of the boxes after its moves, and knows no
//! backward induction. So each label that a box rests on is an entry too, which answers exactly the
//! links that the builder has not forbidden. An entry's bounds are then at least as wide as the
//! box's.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use lastmove_check::format::ProofStep;

use super::board::LinkId;
use crate::collections::NONE;
use crate::saved::{BoxSet, LinkKind};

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

#[derive(Debug)]
pub(crate) struct Journal {
    words: Vec<u32>,
    /// Where each entry ends among the words.
    ends: Vec<usize>,
    /// The entries, by their words. The same labels come up often, and are stored once.
    known: HashTable<EntryId>,
    hasher: DefaultHashBuilder,
    /// For each job, its entry once it is proved.
    pub roots: Vec<EntryId>,
    /// Describes the board.
    board: BoxSet,
}

fn entry<'a>(words: &'a [u32], ends: &[usize], id: EntryId) -> &'a [u32] {
    let start = id.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &words[start..ends[id as usize]]
}

impl Journal {
    pub(super) fn new(board: BoxSet, jobs: usize) -> Self {
        Self {
            words: Vec::new(),
            ends: Vec::new(),
            known: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            roots: vec![0; jobs],
            board,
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
        let (words, ends, hasher) = (&mut self.words, &mut self.ends, &self.hasher);
        let start = words.len();
        words.extend(heading);
        words.extend(answers.as_flattened());
        let new = &words[start..];
        let hash = hasher.hash_one(new);
        if let Some(&id) = self.known.find(hash, |&id| entry(words, ends, id) == new) {
            words.truncate(start);
            return id;
        }
        let id = ends.len() as EntryId;
        ends.push(words.len());
        let rehash = |&id: &EntryId| hasher.hash_one(entry(words, ends, id));
        self.known.insert_unique(hash, id, rehash);
        id
    }

    /// The network's number of a link, if that is a move.
    fn arc(&self, link: u32) -> Option<u32> {
        match self.board.links.get(link as usize)?.kind {
            LinkKind::Move(arc) => Some(arc),
            LinkKind::StuckLoses(_) => None,
        }
    }

    /// An entry's moves, with their links numbered as in the network.
    pub fn answers(&self, id: EntryId) -> impl Iterator<Item = JournalMove> {
        let (answers, _) = entry(&self.words, &self.ends, id)[HEADING..].as_chunks();
        let in_network = |&[link, after]: &JournalMove| Some([self.arc(link)?, after]);
        answers.iter().filter_map(in_network)
    }

    /// An entry as a step of a proof, in which the earlier entries have these numbers.
    pub fn step(&self, id: EntryId, numbers: &[u32]) -> ProofStep {
        let heading = entry(&self.words, &self.ends, id);
        let described = self.board.places[heading[0] as usize].as_ref();
        let place = described.map_or(NONE, |&(node, _)| node);
        let renumbered = |[link, after]: JournalMove| [link, numbers[after as usize]];
        let mut answers = Vec::from_iter(self.answers(id).map(renumbered));
        answers.sort_unstable();
        if heading[1] == 1 {
            let by = answers.pop();
            return ProofStep::Won { place, by };
        }
        ProofStep::Lost {
            place,
            answers,
            forced: self.arc(heading[2]),
        }
    }
}
