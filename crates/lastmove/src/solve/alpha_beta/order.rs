//! Learns which moves to try first, in a game of which nothing is known.
//!
//! A move is recognised by its tag: a hash of the bits in which the positions before and after it
//! differ, but for those that all moves change alike. A logistic model over hashed clues, such as the tag with the tags of the moves before it,
//! predicts whether the move will end the search of its position.

use std::hash::Hash;
use std::ops::Range;

use crate::collections::hash::mix;
use crate::collections::spelling::spell;
use crate::rules::{Effect, Seat};

/// A clue is the index of its weight.
type Clue = u16;
const WEIGHTS: usize = 1 << Clue::BITS;

const LEARNING_RATE: f32 = 0.03;

/// Of so many bytes of the position after a move, each that is not 0 is a clue with its place.
const CELLS: usize = 80;

/// Depths that differ by this share their killers.
const DEPTHS: usize = 256;

/// What is the same for all moves of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct Situation {
    pub seat: Seat,
    pub depth: usize,
    /// The tags of the last move and the one before it.
    pub last_tags: [u32; 2],
    pub moves: usize,
}

/// What the model has seen of one move.
#[derive(Debug, Clone, Default)]
pub(super) struct Sighting {
    pub tag: u32,
    clues: Range<u32>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Order {
    /// Empty until a move is first seen.
    weights: Vec<f32>,
    /// For each depth, the tags of the last two moves that ended a search there.
    killers: Vec<[u32; 2]>,
    /// The clues of all moves on the line.
    pub clues: Vec<Clue>,
    /// The bits in which the positions after the moves differ among themselves.
    varying: Vec<u8>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Order {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Looks at the position whose moves are to be seen.
    pub fn look_at<'a, P: Hash + 'a>(&mut self, position: &P, nexts: impl Iterator<Item = &'a P>) {
        if self.weights.is_empty() {
            self.weights = vec![0.0; WEIGHTS];
            self.killers = vec![[0; 2]; DEPTHS];
        }
        self.varying.clear();
        for (index, next) in nexts.enumerate() {
            if index == 0 {
                spell(next, &mut self.before);
                continue;
            }
            spell(next, &mut self.after);
            self.varying.resize(self.before.len(), 0);
            for ((varying, first), other) in
                self.varying.iter_mut().zip(&self.before).zip(&self.after)
            {
                *varying |= first ^ other;
            }
        }
        spell(position, &mut self.before);
        self.varying.resize(self.before.len(), u8::MAX);
    }

    pub fn see(&mut self, next: &impl Hash, effect: Effect, situation: Situation) -> Sighting {
        spell(next, &mut self.after);
        let seat = situation.seat as u64;
        let tag = self.tag(seat);
        let [last, second_last] = situation.last_tags.map(u64::from);
        let depth = situation.depth as u64;
        let killers = self.killers[situation.depth % DEPTHS].map(|killer| u64::from(killer == tag));
        let wide_tag = u64::from(tag) << 32;
        let facts = [
            wide_tag,
            wide_tag | last,
            wide_tag | second_last,
            wide_tag | depth,
            (rough(effect.points) as u64) << 1 | u64::from(effect.again),
            situation.moves as u64,
            killers[0] << 1 | killers[1],
        ];
        let first = self.clues.len() as u32;
        for (kind, fact) in facts.into_iter().enumerate() {
            self.clues
                .push(mix(fact.wrapping_mul(8) + kind as u64) as Clue);
        }
        // Which bytes are 0 cannot be foreseen, so each is written and only the others are kept.
        let cells = &self.after[..self.after.len().min(CELLS)];
        let mut end = self.clues.len();
        self.clues.resize(end + cells.len(), 0);
        for (place, &byte) in cells.iter().enumerate() {
            self.clues[end] = (seat as Clue) << 15 | (place as Clue) << 8 | Clue::from(byte);
            end += usize::from(byte != 0);
        }
        self.clues.truncate(end);
        Sighting {
            tag,
            clues: first..self.clues.len() as u32,
        }
    }

    fn tag(&self, seat: u64) -> u32 {
        let mut tag = seat + 2 * self.after.len() as u64;
        for (place, (&old, &new)) in self.before.iter().zip(&self.after).enumerate() {
            let change = (old ^ new) & self.varying[place];
            if change != 0 {
                tag = mix(tag ^ (place as u64) << 16 ^ u64::from(change) << 8);
            }
        }
        mix(tag) as u32
    }

    /// The log odds that the move ends the search.
    pub fn promise(&self, sighting: &Sighting) -> f32 {
        let clues = &self.clues[sighting.clues.start as usize..sighting.clues.end as usize];
        clues
            .iter()
            .map(|&clue| self.weights[usize::from(clue)])
            .sum()
    }

    /// The move ended the search of a position at this depth.
    pub fn reward(&mut self, sighting: &Sighting, depth: usize) {
        self.learn(sighting, 1.0);
        let killers = &mut self.killers[depth % DEPTHS];
        if killers[0] != sighting.tag {
            *killers = [sighting.tag, killers[0]];
        }
    }

    /// The move was tried in vain before one that ended the search.
    pub fn blame(&mut self, sighting: &Sighting) {
        self.learn(sighting, 0.0);
    }

    fn learn(&mut self, sighting: &Sighting, truth: f32) {
        let chance = 1.0 / (1.0 + (-self.promise(sighting)).exp());
        let step = LEARNING_RATE * (truth - chance);
        for &clue in &self.clues[sighting.clues.start as usize..sighting.clues.end as usize] {
            self.weights[usize::from(clue)] += step;
        }
    }
}

/// Small numbers as they are, and others by their order of magnitude.
fn rough(points: i64) -> i64 {
    let size = points.unsigned_abs();
    let rough_size = if size < 4 {
        size as i64
    } else {
        2 + i64::from(size.ilog2())
    };
    128 + rough_size * points.signum()
}
