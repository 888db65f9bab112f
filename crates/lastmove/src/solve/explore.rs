//! Writes out a game's graph of positions, as far as a budget allows.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::impartial::{Source, Stop};
use super::retrograde::Retrograde;
use crate::outcome::Convention;
use crate::{Budget, Result};

/// Positions and moves stay countable in 30 bits.
const MOST: usize = 1 << 29;

/// Numbers distinct positions in the order of their first appearance.
#[derive(Debug)]
pub(crate) struct Numbering<P> {
    pub positions: Vec<P>,
    /// Each number with its position's hash.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl<P> Default for Numbering<P> {
    fn default() -> Self {
        Self {
            positions: Vec::new(),
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<P: Eq + Hash> Numbering<P> {
    /// What a position costs here beyond what it owns, allowing for tables that double.
    pub const OVERHEAD: usize = 2 * size_of::<P>() + 32;

    pub fn find(&self, position: &P) -> Option<u32> {
        self.find_hashed(position, self.hasher.hash_one(position) as u32)
    }

    /// The position's number, and whether it is new.
    pub fn insert(&mut self, position: P) -> (u32, bool) {
        let hash = self.hasher.hash_one(&position) as u32;
        if let Some(number) = self.find_hashed(&position, hash) {
            return (number, false);
        }
        let number = self.positions.len() as u32;
        self.positions.push(position);
        self.table
            .insert_unique(widen(hash), (number, hash), |&(_, hash)| widen(hash));
        (number, true)
    }

    fn find_hashed(&self, position: &P, hash: u32) -> Option<u32> {
        let same = |&(number, other): &(u32, u32)| {
            other == hash && self.positions[number as usize] == *position
        };
        self.table
            .find(widen(hash), same)
            .map(|&(number, _)| number)
    }
}

/// The table picks a slot by a hash's low bits and tags it with the high ones.
pub(crate) fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The positions that play can reach from the first, breadth first.
#[derive(Debug)]
pub(crate) struct Explored<P> {
    pub numbering: Numbering<P>,
    pub moves: Vec<[u32; 2]>,
    /// How many positions have their moves listed.
    expanded: usize,
    bytes: usize,
}

impl<P: Eq + Hash> Explored<P> {
    pub fn new(start: P) -> Self {
        let mut numbering = Numbering::default();
        numbering.insert(start);
        Self {
            numbering,
            moves: Vec::new(),
            expanded: 0,
            bytes: 0,
        }
    }

    /// Goes on until all is written out or the budget ends.
    pub fn extend(
        &mut self,
        source: &mut impl Source<Position = P>,
        budget: &Budget,
    ) -> Result<()> {
        let mut next = Vec::new();
        let has_room = |own: &Self, rules_bytes: usize| {
            own.bytes + rules_bytes <= budget.memory && own.moves.len() <= MOST
        };
        while !self.is_complete() && has_room(self, source.own_bytes()) && !budget.is_spent() {
            match source.moves(&self.numbering.positions[self.expanded], &mut next) {
                Ok(()) => {}
                Err(Stop::Failed(error)) => return Err(error),
                Err(_) => break,
            }
            for position in next.drain(..) {
                let bytes = source.heap_bytes(&position) + Numbering::<P>::OVERHEAD;
                let (number, is_new) = self.numbering.insert(position);
                self.moves.push([self.expanded as u32, number]);
                // A move is kept once here, and twice more by the analysis.
                self.bytes += 16 + if is_new { bytes } else { 0 };
            }
            self.expanded += 1;
            if self.expanded.is_multiple_of(1024) {
                budget.report(self.expanded, self.numbering.positions.len());
            }
        }
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.numbering.positions.len()
    }

    pub fn analyse(&self, convention: Convention) -> Retrograde {
        Retrograde::new(
            self.numbering.positions.len(),
            self.expanded,
            &self.moves,
            convention,
        )
    }
}
