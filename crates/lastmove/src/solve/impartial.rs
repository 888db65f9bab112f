//! Memoised search for impartial games, part by part and without recursion.
//!
//! The question asked is whether a position's Grundy value is n, which is whether it loses beside a
//! Nim heap of n (Lemoine and Viennot, 2012). Of a sum, all parts but the largest are valued in
//! full, and that one is only asked the question. Values are tried from 0 up, each is given up as
//! soon as one move shows it impossible, and whatever is learnt about a move's value on the way
//! rules that value out too (Beling and Rogalski, 2020).

use std::hash::Hash;

use super::NONE;
use super::explore::Numbering;
use crate::{Budget, Error};

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Stop {
    Budget,
    /// Play can return to a position.
    Cycle,
    Failed(Error),
}

/// Rules that may fail or be interrupted.
pub(crate) trait Source {
    type Position: Clone + Eq + Hash;

    fn moves(&mut self, position: &Self::Position, next: &mut Vec<Self::Position>) -> Result<(), Stop>;

    fn parts(&mut self, position: Self::Position, parts: &mut Vec<Self::Position>) -> Result<(), Stop> {
        parts.push(position);
        Ok(())
    }

    fn effort(&self, _position: &Self::Position) -> u64 {
        0
    }

    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Memory that the rules hold themselves.
    fn own_bytes(&self) -> usize {
        0
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    /// No lower value is possible.
    least: u32,
    is_exact: bool,
    is_on_line: bool,
    /// Bit i rules out `least + i`.
    ruled_out: u64,
}

impl Entry {
    fn equals(self, value: u32) -> Option<bool> {
        let is_ruled_out =
            value.checked_sub(self.least).is_none_or(|above| above < 64 && self.ruled_out >> above & 1 == 1);
        if self.is_exact { Some(value == self.least) } else { is_ruled_out.then_some(false) }
    }

    fn rule_out(&mut self, value: u32) {
        self.ruled_out |= 1u64.checked_shl(value.wrapping_sub(self.least)).unwrap_or(0);
        let skipped = self.ruled_out.trailing_ones();
        (self.least, self.ruled_out) =
            (self.least + skipped, self.ruled_out.checked_shr(skipped).unwrap_or(0));
    }
}

/// A move: its parts that are still to be valued, the largest first, and the sum of the others.
#[derive(Debug, Clone, Copy)]
struct Sum {
    first: usize,
    end: usize,
    valued: u32,
    effort: u64,
}

#[derive(Debug)]
struct Frame {
    number: u32,
    /// The value asked about, or `NONE` for the value itself.
    asked: u32,
    /// The value being tried, and the next move to try it on.
    trying: u32,
    cursor: usize,
    first_sum: usize,
    first_part: usize,
}

#[derive(Debug)]
pub(crate) struct Nimbers<P> {
    misere: bool,
    numbering: Numbering<P>,
    entries: Vec<Entry>,
    bytes: usize,
    frames: Vec<Frame>,
    sums: Vec<Sum>,
    /// Each with its number, if it has one yet.
    parts: Vec<(P, u32)>,
    scratch: [Vec<P>; 2],
}

impl<P: Clone + Eq + Hash> Nimbers<P> {
    /// Under misère nothing is split, and only whether a value is 0 means anything.
    pub fn new(misere: bool) -> Self {
        let (numbering, entries, frames, sums, parts, scratch) = Default::default();
        Self { misere, numbering, entries, bytes: 0, frames, sums, parts, scratch }
    }

    pub fn value(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        budget: &Budget,
    ) -> Result<u32, Stop> {
        let mut parts = Vec::new();
        self.split(source, position, &mut parts)?;
        parts.into_iter().try_fold(0, |sum, part| Ok(sum ^ self.ask(source, part, NONE, budget)?.least))
    }

    pub fn mover_wins(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let mut parts = Vec::new();
        self.split(source, position, &mut parts)?;
        let mut parts = parts.into_iter();
        let Some(largest) = parts.next() else { return Ok(false) };
        let rest = parts
            .try_fold(0, |sum, part| Ok::<_, Stop>(sum ^ self.ask(source, part, NONE, budget)?.least))?;
        Ok(self.ask(source, largest, rest, budget)?.equals(rest) == Some(false))
    }

    fn split(
        &self,
        source: &mut impl Source<Position = P>,
        position: P,
        parts: &mut Vec<P>,
    ) -> Result<(), Stop> {
        if self.misere {
            parts.push(position);
        } else {
            source.parts(position, parts)?;
            parts.sort_by_key(|part| std::cmp::Reverse(source.effort(part)));
        }
        Ok(())
    }

    fn number(&mut self, source: &impl Source<Position = P>, position: P) -> u32 {
        let bytes = source.heap_bytes(&position) + Numbering::<P>::OVERHEAD + size_of::<Entry>();
        let (number, is_new) = self.numbering.insert(position);
        if is_new {
            self.bytes += bytes;
            self.entries.push(Entry::default());
        }
        number
    }

    fn ask(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        asked: u32,
        budget: &Budget,
    ) -> Result<Entry, Stop> {
        let number = self.number(source, position);
        let (mut result, mut steps) = (self.enter(source, number, asked), 0u32);
        while result.is_ok() && !self.frames.is_empty() {
            let line_bytes =
                size_of_val(&self.frames[..]) + size_of_val(&self.sums[..]) + size_of_val(&self.parts[..]);
            let owned = self.parts.last().map_or(0, |(part, _)| source.heap_bytes(part) * self.parts.len());
            let is_full = self.bytes + line_bytes + owned + source.own_bytes() > budget.memory
                || self.entries.len() > 1 << 31;
            result = if is_full || (steps.is_multiple_of(64) && budget.is_spent()) {
                Err(Stop::Budget)
            } else {
                self.advance(source)
            };
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(1 << 14) {
                budget.report(0, 1);
            }
        }
        while !self.frames.is_empty() {
            self.leave();
        }
        result.map(|()| self.entries[number as usize])
    }

    /// Lists a position's moves, unless the question is answered already.
    fn enter(&mut self, source: &mut impl Source<Position = P>, number: u32, asked: u32) -> Result<(), Stop> {
        let mut entry = self.entries[number as usize];
        if entry.equals(asked).is_some() {
            return Ok(());
        }
        if entry.is_on_line {
            return Err(Stop::Cycle);
        }
        let (first_sum, first_part) = (self.sums.len(), self.parts.len());
        self.frames.push(Frame { number, asked, trying: NONE, cursor: 0, first_sum, first_part });
        let [mut next, mut pieces] = std::mem::take(&mut self.scratch);
        source.moves(&self.numbering.positions[number as usize], &mut next)?;
        if next.is_empty() && self.misere {
            entry.rule_out(0);
        }
        for position in next.drain(..) {
            self.split(source, position, &mut pieces)?;
            let mut sum = Sum { first: self.parts.len(), end: 0, valued: 0, effort: 0 };
            for part in pieces.drain(..) {
                match self.numbering.find(&part).map(|number| (number, self.entries[number as usize])) {
                    Some((_, known)) if known.is_exact => sum.valued ^= known.least,
                    found => {
                        sum.effort = sum.effort.saturating_add(source.effort(&part));
                        self.parts.push((part, found.map_or(NONE, |(number, _)| number)));
                    }
                }
            }
            if sum.first == self.parts.len() {
                entry.rule_out(sum.valued);
            }
            if entry.equals(asked).is_some() {
                break;
            }
            self.sums.push(Sum { end: self.parts.len(), ..sum });
        }
        self.sums[first_sum..].sort_by_key(|sum| (sum.first < sum.end, sum.effort));
        (self.entries[number as usize], self.scratch) = (Entry { is_on_line: true, ..entry }, [next, pieces]);
        Ok(())
    }

    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.entries[frame.number as usize].is_on_line = false;
        self.sums.truncate(frame.first_sum);
        self.parts.truncate(frame.first_part);
    }

    /// Works on the top frame until it is answered, or needs an answer from below.
    fn advance(&mut self, source: &mut impl Source<Position = P>) -> Result<(), Stop> {
        let top = self.frames.len() - 1;
        let number = self.frames[top].number as usize;
        while self.entries[number].equals(self.frames[top].asked).is_none() {
            let (frame, least) = (&mut self.frames[top], self.entries[number].least);
            if frame.trying != least {
                (frame.trying, frame.cursor) = (least, frame.first_sum);
            }
            let cursor = frame.cursor;
            let Some(&Sum { first, end, valued, .. }) = self.sums.get(cursor) else {
                self.entries[number].is_exact = true;
                break;
            };
            if first == end {
                self.entries[number].rule_out(valued);
                self.frames[top].cursor += 1;
                continue;
            }
            if self.parts[end - 1].1 == NONE {
                self.parts[end - 1].1 = self.number(source, self.parts[end - 1].0.clone());
            }
            let (part, wanted) =
                (self.parts[end - 1].1, if end - first == 1 { least ^ valued } else { NONE });
            match self.entries[part as usize] {
                known if known.is_exact => {
                    self.sums[cursor] =
                        Sum { end: end - 1, valued: valued ^ known.least, ..self.sums[cursor] }
                }
                known if known.equals(wanted).is_some() => self.frames[top].cursor += 1,
                _ => return self.enter(source, part, wanted),
            }
        }
        self.leave();
        Ok(())
    }
}
