//! Memoised search for impartial games, part by part and without recursion.
//!
//! The question asked is whether a position's Grundy value is n, which is whether it loses beside a
//! Nim heap of n (Lemoine and Viennot, 2012). Of a sum, all parts but the largest are valued in
//! full, and that one is only asked the question. Values are tried from 0 up, each is given up as
//! soon as one move shows it impossible, and whatever is learnt about a move's value on the way
//! rules that value out too (Beling and Rogalski, 2020).
//!
//! In some games little is pruned, and a position is asked about one value after another. While
//! such repeats are a large share of the work, each position is valued in full at its first visit.

mod memo;

use std::hash::Hash;

use memo::{Entry, Memo};

use crate::collections::NONE;
use crate::meter::Meter;
use crate::outcome::Convention;
use crate::solve::source::{Source, Stop};

/// Moves whose slots are fetched together. More would waste work past a move that answers the question.
const BATCH: usize = 6;

#[derive(Debug)]
struct Part<P> {
    position: P,
    /// Its least possible value when it was listed, or `NONE` if it was new.
    least: u32,
}

/// A move: its parts that are still to be valued, the largest first, and the sum of the others.
#[derive(Debug, Clone, Copy)]
struct Sum {
    first: u32,
    end: u32,
    valued: u32,
    effort: u64,
}

#[derive(Debug)]
struct Frame<P> {
    position: P,
    entry: Entry,
    /// The value asked about, or `NONE` for the value itself.
    asked: u32,
    /// A move to the value asked about is still being looked for, ahead of lower values.
    tries_asked: bool,
    /// Bit i is set if a move is known to lead to the value i. Such moves are not kept as sums.
    reached: u128,
    /// The value being tried, and the next move to try it on.
    trying: u32,
    cursor: usize,
    first_sum: usize,
    first_part: usize,
}

impl<P> Frame<P> {
    fn next_value(&self) -> u32 {
        if self.tries_asked && self.entry.equals(self.asked).is_none() {
            self.asked
        } else {
            self.entry.least
        }
    }
}

#[derive(Debug)]
pub(crate) struct NimberSearch<P> {
    misere: bool,
    table: Memo<P>,
    bytes: usize,
    /// How often the moves of a position in the table were listed again.
    repeats: usize,
    /// Moves listed since the pacer was last told.
    work: usize,
    /// Positions are valued in full, whatever is asked.
    is_eager: bool,
    has_sums: bool,
    frames: Vec<Frame<P>>,
    sums: Vec<Sum>,
    parts: Vec<Part<P>>,
    /// Scratch space: moves, their parts, and for each its slot and whether it ends its move.
    next: Vec<P>,
    pieces: Vec<P>,
    homes: Vec<(usize, bool)>,
}

impl<P: Clone + Eq + Hash> NimberSearch<P> {
    /// Under misère nothing is split, and only whether a value is 0 means anything.
    pub fn new(convention: Convention) -> Self {
        let misere = convention.is_misere();
        let (table, frames, sums, parts, next, pieces, homes) = Default::default();
        Self {
            misere,
            table,
            bytes: 0,
            repeats: 0,
            work: 0,
            is_eager: false,
            has_sums: false,
            frames,
            sums,
            parts,
            next,
            pieces,
            homes,
        }
    }

    pub fn value(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        meter: &Meter,
    ) -> Result<u32, Stop> {
        let mut parts = Vec::new();
        self.split(source, position, &mut parts)?;
        parts.into_iter().try_fold(0, |sum, part| {
            Ok(sum ^ self.ask(source, part, NONE, meter)?.least)
        })
    }

    pub fn mover_wins(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let mut parts = Vec::new();
        self.split(source, position, &mut parts)?;
        parts.sort_by_key(|part| source.effort(part));
        let Some(largest) = parts.pop() else {
            return Ok(false);
        };
        let rest = parts.into_iter().try_fold(0, |sum, part| {
            Ok::<_, Stop>(sum ^ self.ask(source, part, NONE, meter)?.least)
        })?;
        Ok(self.ask(source, largest, rest, meter)?.equals(rest) == Some(false))
    }

    #[inline]
    fn split(
        &self,
        source: &mut impl Source<Position = P>,
        position: P,
        parts: &mut Vec<P>,
    ) -> Result<(), Stop> {
        if self.misere {
            parts.push(position);
            return Ok(());
        }
        source.parts(position, parts)
    }

    #[inline]
    fn known(&self, position: &P) -> Entry {
        self.table.get(position).unwrap_or_default()
    }

    fn is_done(&self, entry: Entry, asked: u32) -> bool {
        entry.is_exact || (entry.equals(asked).is_some() && !self.is_eager)
    }

    fn ask(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        asked: u32,
        meter: &Meter,
    ) -> Result<Entry, Stop> {
        let known = self.known(&position);
        if known.equals(asked).is_some() {
            return Ok(known);
        }
        let mut pacer = meter.pacer();
        let mut result = self.enter(source, position.clone(), asked);
        pacer.count_node();
        while result.is_ok() && !self.frames.is_empty() {
            let depth = self.frames.len();
            let line_bytes = size_of_val(&self.frames[..])
                + size_of_val(&self.sums[..])
                + size_of_val(&self.parts[..]);
            let owned = self.parts.last().map_or(0, |part| {
                source.heap_bytes(&part.position) * self.parts.len()
            });
            let is_full = !meter
                .allows_memory(self.bytes + line_bytes + owned + source.own_bytes())
                || self.parts.len() > 1 << 31;
            result = if is_full || pacer.is_spent_after(std::mem::take(&mut self.work)) {
                Err(Stop::Budget)
            } else {
                self.advance(source)
            };
            if self.frames.len() > depth {
                pacer.count_node();
            }
        }
        while !self.frames.is_empty() {
            self.leave();
        }
        result.map(|()| self.known(&position))
    }

    /// Lists a position's moves, and takes what is known of them.
    fn enter(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        asked: u32,
    ) -> Result<(), Stop> {
        let known = self.table.get(&position);
        let entry = known.unwrap_or_default();
        if entry.is_on_line {
            return Err(Stop::Cycle);
        }
        self.table.insert(
            position.clone(),
            Entry {
                is_on_line: true,
                ..entry
            },
        );
        match known {
            Some(_) => self.repeats += 1,
            None => self.bytes += source.heap_bytes(&position) + Memo::<P>::OVERHEAD,
        }
        // What eagerness adds stays within a fixed multiple of what the repeats cost.
        // Sums ask about many values even where pruning pays, so they must repeat more to call for it.
        let share = if self.is_eager {
            16
        } else if self.has_sums {
            2
        } else {
            8
        };
        self.is_eager = !self.misere && share * self.repeats > self.table.len;
        let (top, first_sum, first_part) = (self.frames.len(), self.sums.len(), self.parts.len());
        self.frames.push(Frame {
            position,
            entry,
            asked,
            tries_asked: asked < 16,
            reached: 0,
            trying: NONE,
            cursor: 0,
            first_sum,
            first_part,
        });
        let mut next = std::mem::take(&mut self.next);
        source.moves(&self.frames[top].position, &mut next)?;
        self.work += 1 + next.len();
        let mut reached = u128::from(next.is_empty() && self.misere);
        let enough = if self.is_eager {
            0
        } else {
            1u128.unbounded_shl(asked)
        };
        let mut moves = next.drain(..);
        while moves.len() > 0 && reached & enough == 0 {
            reached |= self.list(
                source,
                moves.by_ref().take(if self.is_eager { 64 } else { BATCH }),
            )?;
        }
        drop(moves);
        self.next = next;
        let frame = &mut self.frames[top];
        frame.reached = reached;
        frame.entry.rule_out_all(0, reached);
        if self.is_eager || frame.entry.equals(asked).is_none() {
            let wanted = frame.next_value();
            self.order_moves(source, first_sum, wanted);
        }
        Ok(())
    }

    /// Adds moves to the sums, but for those of known value: it returns a bit for each such value.
    #[inline]
    fn list(
        &mut self,
        source: &mut impl Source<Position = P>,
        moves: impl ExactSizeIterator<Item = P>,
    ) -> Result<u128, Stop> {
        let (mut pieces, mut homes) = (
            std::mem::take(&mut self.pieces),
            std::mem::take(&mut self.homes),
        );
        let (mut reached, moves_made) = (0, moves.len());
        for position in moves {
            let before = pieces.len();
            self.split(source, position, &mut pieces)?;
            reached |= u128::from(pieces.len() == before);
            homes.extend(
                (before..pieces.len())
                    .map(|at| (self.table.announce(&pieces[at]), at + 1 == pieces.len())),
            );
        }
        self.has_sums |= pieces.len() > moves_made;
        let (mut first, mut valued) = (self.parts.len(), 0);
        for (position, (home, is_last)) in pieces.drain(..).zip(homes.drain(..)) {
            match self.table.get_at(&position, home) {
                Some(known) if known.is_exact => valued ^= known.least,
                known => self.parts.push(Part {
                    position,
                    least: known.map_or(NONE, |known| known.least),
                }),
            }
            if is_last {
                if first == self.parts.len() && valued < u128::BITS {
                    reached |= 1 << valued;
                } else {
                    self.sums.push(Sum {
                        first: first as u32,
                        end: self.parts.len() as u32,
                        valued,
                        effort: 0,
                    });
                }
                (first, valued) = (self.parts.len(), 0);
            }
        }
        (self.pieces, self.homes) = (pieces, homes);
        Ok(reached)
    }

    /// Puts first what is cheap, and likely to have the wanted value since no lower one is left.
    fn order_moves(&mut self, source: &impl Source<Position = P>, first_sum: usize, wanted: u32) {
        for sum in &mut self.sums[first_sum..] {
            let parts = &mut self.parts[sum.first as usize..sum.end as usize];
            parts.sort_unstable_by_key(|part| std::cmp::Reverse(source.effort(&part.position)));
            let effort = parts.iter().fold(0u64, |effort, part| {
                effort.saturating_add(source.effort(&part.position))
            });
            let is_likely = parts
                .first()
                .is_none_or(|part| part.least == wanted ^ sum.valued);
            sum.effort = effort.saturating_add(1) >> (3 * u32::from(is_likely));
        }
        self.sums[first_sum..].sort_by_key(|sum| sum.effort);
    }

    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.table.insert(frame.position, frame.entry);
        self.sums.truncate(frame.first_sum);
        self.parts.truncate(frame.first_part);
    }

    /// Works on the top frame until it is done, or needs an answer from below.
    fn advance(&mut self, source: &mut impl Source<Position = P>) -> Result<(), Stop> {
        let top = self.frames.len() - 1;
        while !self.is_done(self.frames[top].entry, self.frames[top].asked) {
            let frame = &mut self.frames[top];
            if frame.trying != frame.next_value() {
                (frame.trying, frame.cursor) = (frame.next_value(), frame.first_sum);
            }
            let Some(sum) = self.sums.get_mut(frame.cursor) else {
                // No move leads to this value. If it is the least left, it is the position's.
                (frame.entry.is_exact, frame.tries_asked) =
                    (frame.trying == frame.entry.least, false);
                continue;
            };
            if sum.first == sum.end {
                frame.entry.rule_out(sum.valued);
                frame.entry.rule_out_all(0, frame.reached);
                frame.cursor += 1;
                continue;
            }
            let part = &self.parts[sum.end as usize - 1].position;
            let wanted = if sum.end - sum.first == 1 {
                frame.trying ^ sum.valued
            } else {
                NONE
            };
            match self.table.get(part) {
                Some(known) if known.is_exact => {
                    (sum.end, sum.valued) = (sum.end - 1, sum.valued ^ known.least)
                }
                Some(known) if known.equals(wanted).is_some() => frame.cursor += 1,
                _ => return self.enter(source, part.clone(), wanted),
            }
        }
        self.leave();
        Ok(())
    }
}
