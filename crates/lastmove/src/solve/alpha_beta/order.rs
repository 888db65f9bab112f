//! Learns which moves to try first, in a game of which nothing is known.
//!
//! A move's *id* is a hash of the bits that it changes in the position, without those that all
//! moves change alike. Logistic regression over hashed inputs, such as the id paired with that of
//! the last move, predicts whether the move will cause a cutoff.

use std::hash::Hash;
use std::ops::Range;

use super::tuning;
use crate::collections::hash::mix;
use crate::collections::spelling::spell;
use crate::rules::{Effect, Seat};

/// An input of the model is given as the index of its weight.
type ModelInput = u16;
const WEIGHTS: usize = 1 << ModelInput::BITS;

/// What is the same for all moves of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveContext {
    pub seat: Seat,
    pub depth: usize,
    /// The ids of the last move and the one before it.
    pub last_moves: [u32; 2],
    pub moves: usize,
}

/// A move's id, and where its inputs stand in the stack.
#[derive(Debug, Clone, Default)]
pub(super) struct MoveInputs {
    pub move_id: u32,
    range: Range<u32>,
}

impl MoveInputs {
    #[inline]
    fn range(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct MoveOrder {
    /// Empty until a move is first seen.
    weights: Vec<f32>,
    /// For each depth, the ids of the last two moves that caused a cutoff there.
    killers: Vec<[u32; 2]>,
    /// The inputs of all moves on the line.
    pub input_stack: Vec<ModelInput>,
    /// The bits in which the positions after the moves differ among themselves.
    varying: Vec<u8>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl MoveOrder {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Must come before `describe`. It takes a position, and those after all its moves.
    pub fn begin_position<'a, P: Hash + 'a>(
        &mut self,
        position: &P,
        nexts: impl Iterator<Item = &'a P>,
    ) {
        if self.weights.is_empty() {
            self.weights = vec![0.0; WEIGHTS];
            self.killers = vec![[0; 2]; tuning::KILLER_DEPTHS];
        }
        self.varying.clear();
        for (index, next) in nexts.enumerate() {
            if index == 0 {
                spell(next, &mut self.before);
                continue;
            }
            spell(next, &mut self.after);
            self.varying.resize(self.before.len(), 0);
            let pairs = self.before.iter().zip(&self.after);
            for (varying, (first, other)) in self.varying.iter_mut().zip(pairs) {
                *varying |= first ^ other;
            }
        }
        spell(position, &mut self.before);
        self.varying.resize(self.before.len(), u8::MAX);
    }

    pub fn describe(
        &mut self,
        next: &impl Hash,
        effect: Effect,
        around: MoveContext,
    ) -> MoveInputs {
        spell(next, &mut self.after);
        let seat = around.seat as u64;
        let move_id = self.move_id(seat);
        let [last, second_last] = around.last_moves.map(u64::from);
        let depth = around.depth as u64;
        let killers = self.killers[around.depth % tuning::KILLER_DEPTHS]
            .map(|killer| u64::from(killer == move_id));
        let wide_id = u64::from(move_id) << 32;
        let facts = [
            wide_id,
            wide_id | last,
            wide_id | second_last,
            wide_id | depth,
            (bucket(effect.points) as u64) << 1 | u64::from(effect.again),
            around.moves as u64,
            killers[0] << 1 | killers[1],
        ];
        let first = self.input_stack.len() as u32;
        for (kind, fact) in facts.into_iter().enumerate() {
            self.input_stack
                .push(mix(fact.wrapping_mul(8) + kind as u64) as ModelInput);
        }
        // A branch on each byte could not be predicted, so all are written and zeros overwritten.
        let cells = &self.after[..self.after.len().min(tuning::INPUT_BYTES)];
        let mut end = self.input_stack.len();
        self.input_stack.resize(end + cells.len(), 0);
        for (offset, &byte) in cells.iter().enumerate() {
            self.input_stack[end] =
                (seat as ModelInput) << 15 | (offset as ModelInput) << 8 | ModelInput::from(byte);
            end += usize::from(byte != 0);
        }
        self.input_stack.truncate(end);
        MoveInputs {
            move_id,
            range: first..self.input_stack.len() as u32,
        }
    }

    fn move_id(&self, seat: u64) -> u32 {
        let mut move_id = seat + 2 * self.after.len() as u64;
        for (offset, (&old, &new)) in self.before.iter().zip(&self.after).enumerate() {
            let change = (old ^ new) & self.varying[offset];
            if change != 0 {
                move_id = mix(move_id ^ (offset as u64) << 16 ^ u64::from(change) << 8);
            }
        }
        mix(move_id) as u32
    }

    /// The log odds that the move causes a cutoff.
    pub fn log_odds(&self, inputs: &MoveInputs) -> f32 {
        let weight = |&input: &ModelInput| self.weights[usize::from(input)];
        self.input_stack[inputs.range()].iter().map(weight).sum()
    }

    /// The move caused a cutoff at this depth.
    pub fn learn_cutoff(&mut self, inputs: &MoveInputs, depth: usize) {
        self.learn(inputs, 1.0);
        let killers = &mut self.killers[depth % tuning::KILLER_DEPTHS];
        if killers[0] != inputs.move_id {
            *killers = [inputs.move_id, killers[0]];
        }
    }

    /// The move was tried in vain, before another caused a cutoff.
    pub fn learn_no_cutoff(&mut self, inputs: &MoveInputs) {
        self.learn(inputs, 0.0);
    }

    fn learn(&mut self, inputs: &MoveInputs, truth: f32) {
        let chance = 1.0 / (1.0 + (-self.log_odds(inputs)).exp());
        let step = tuning::LEARNING_RATE * (truth - chance);
        for &input in &self.input_stack[inputs.range()] {
            self.weights[usize::from(input)] += step;
        }
    }
}

/// Keeps small numbers as they are, and groups larger ones by their order of magnitude.
fn bucket(points: i64) -> i64 {
    let size = points.unsigned_abs();
    let magnitude = if size < 4 {
        size as i64
    } else {
        2 + i64::from(size.ilog2())
    };
    128 + magnitude * points.signum()
}
