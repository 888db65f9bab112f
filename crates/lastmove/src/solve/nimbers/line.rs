//! The line of search: the positions from the root down, their moves, and the moves' parts.

use std::ops::Range;

use super::entry::{NimberEntry, NimberQuestion};
use super::tuning;
use crate::collections::spelling::spelled_len;
use crate::rules::{Rules, Seat};
use crate::solve::depth_first::{Knowledge, Visit, clear_stack};
use crate::solve::expansion::Stop;

/// A part of the position after a move, whose value was not known when it was listed.
#[derive(Debug)]
pub(super) struct OpenPart<P> {
    pub position: P,
    /// Its least possible value then. If it was not in the table, `NONE`, which never looks likely.
    pub least: u32,
}

/// A move, as the sum of the parts that it leads to.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveSum {
    /// `first..end` are the parts that are still to be valued, the largest first.
    pub first: u32,
    pub end: u32,
    /// The Nim sum of the others.
    pub valued: u32,
    /// Moves are tried in order of this.
    pub effort: f32,
    /// It was deferred once, since another thread was searching it.
    pub is_deferred: bool,
}

impl MoveSum {
    #[inline]
    pub fn open_parts(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    /// What to ask of the last open part, to learn whether the move has this value. Only the
    /// largest part, which is left to the end, need not be valued in full.
    #[inline]
    pub fn question_for(&self, value: u32) -> NimberQuestion {
        if self.end - self.first == 1 {
            NimberQuestion::whether(value ^ self.valued)
        } else {
            NimberQuestion::VALUE
        }
    }

    /// Records the value of the last open part.
    #[inline]
    pub fn close_part(&mut self, value: u32) {
        self.end -= 1;
        self.valued ^= value;
    }
}

/// A position that is being searched.
#[derive(Debug)]
pub(super) struct NimberFrame<P> {
    pub position: P,
    pub hash: u64,
    /// The nodes that its thread had expanded before it.
    pub began: u64,
    /// What is known so far. It goes to the table when the frame is left.
    pub entry: NimberEntry,
    pub question: NimberQuestion,
    /// The search still looks for a move to the value asked about, before it tries lower values.
    tries_asked: bool,
    /// Bit i is set if a move is known to lead to the value i. Such moves are not kept as sums.
    reached: u128,
    /// The value being tried, and the index of the next sum to try it on.
    pub target: u32,
    pub cursor: usize,
    /// Where its own sums and parts begin.
    first_sum: usize,
    first_part: usize,
}

impl<P> NimberFrame<P> {
    /// The value to which a move should be looked for.
    fn wanted_value(&self) -> u32 {
        if self.tries_asked && !self.entry.answers(self.question) {
            self.question.value()
        } else {
            self.entry.least
        }
    }

    /// Starts again from the first move, if another value is wanted than the one being tried.
    #[inline]
    pub fn update_target(&mut self) {
        let wanted = self.wanted_value();
        if self.target != wanted {
            self.target = wanted;
            self.cursor = self.first_sum;
        }
    }

    /// Records the values, a bit each, of the moves that need no search.
    #[inline]
    pub fn set_reached(&mut self, values: u128) {
        self.reached = values;
        self.entry.rule_out_all(values);
    }

    /// Records that a move has this value, which the position therefore has not.
    #[inline]
    pub fn rule_out(&mut self, value: u32) {
        self.entry.rule_out(value);
        // The window may have slid onto values that it had no room for.
        self.entry.rule_out_all(self.reached);
    }

    #[inline]
    pub fn is_at_first_move(&self) -> bool {
        self.cursor == self.first_sum
    }

    /// No move has the value being tried. If that is the least left, it is the position's.
    #[inline]
    pub fn run_out_of_moves(&mut self) {
        self.entry.is_exact = self.target == self.entry.least;
        self.tries_asked = false;
    }
}

/// Three stacks. The top frame owns the sums and the parts from its first ones to the end.
#[derive(Debug)]
pub(super) struct NimberLine<P> {
    pub frames: Vec<NimberFrame<P>>,
    pub sums: Vec<MoveSum>,
    pub parts: Vec<OpenPart<P>>,
}

impl<P> NimberLine<P> {
    pub fn new() -> Self {
        Self {
            frames: Vec::new(),
            sums: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        clear_stack(&mut self.frames);
        clear_stack(&mut self.sums);
        clear_stack(&mut self.parts);
    }

    /// Adds a frame, with no moves yet.
    #[inline]
    pub fn push(&mut self, visit: Visit<P, NimberEntry>, began: u64) {
        self.frames.push(NimberFrame {
            position: visit.position,
            hash: visit.hash,
            began,
            entry: visit.known.unwrap_or_default(),
            question: visit.question,
            tries_asked: visit.question.fits_every_window(),
            reached: 0,
            target: 0,
            cursor: self.sums.len(),
            first_sum: self.sums.len(),
            first_part: self.parts.len(),
        });
    }

    /// Takes the top frame off, and its moves.
    #[inline]
    pub fn pop(&mut self) -> Option<NimberFrame<P>> {
        let frame = self.frames.pop()?;
        self.sums.truncate(frame.first_sum);
        self.parts.truncate(frame.first_part);
        Some(frame)
    }

    #[inline]
    pub fn top(&mut self) -> &mut NimberFrame<P> {
        self.frames.last_mut().expect("a position was entered")
    }

    /// An estimate, which takes every part to own as much as the last.
    #[inline]
    pub fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        let last_part = self.parts.last();
        let owned_by_each = last_part.map_or(0, |part| rules.heap_bytes(&part.position));
        size_of_val(&self.frames[..])
            + size_of_val(&self.sums[..])
            + size_of_val(&self.parts[..])
            + owned_by_each * self.parts.len()
    }

    /// Orders the top frame's moves. First comes what is cheap, and what is likely to have the
    /// wanted value since no lower one is left.
    pub fn order_moves(&mut self, rules: &mut impl Rules<Position = P>) -> Result<(), Stop> {
        let frame = self.top();
        let wanted = frame.wanted_value();
        let first_sum = frame.first_sum;
        let sums = &mut self.sums[first_sum..];
        for sum in sums.iter_mut() {
            let parts = &mut self.parts[sum.open_parts()];
            let mut total = 1.0;
            let mut largest = f32::MIN;
            for index in 0..parts.len() {
                let effort = effort(rules, &parts[index].position)?;
                total += effort;
                if effort > largest {
                    largest = effort;
                    parts.swap(0, index);
                }
            }
            let needed = wanted ^ sum.valued;
            let is_likely = parts.first().is_none_or(|largest| largest.least == needed);
            sum.effort = if is_likely {
                total.min(total / tuning::LIKELY_DISCOUNT)
            } else {
                total
            };
        }
        sums.sort_by(|a, b| a.effort.total_cmp(&b.effort));
        Ok(())
    }
}

/// Without a hint from the rules, a position that is longer to spell counts as harder.
#[inline]
pub(super) fn effort<R: Rules>(rules: &mut R, position: &R::Position) -> Result<f32, Stop> {
    let hint = match rules.effort(position, Seat::One)? {
        None => rules.evaluate(position, Seat::One)?,
        hint => hint,
    };
    Ok(hint.map_or_else(|| spelled_len(position) as f32, |hint| hint as f32))
}
