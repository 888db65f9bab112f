//! One thread's search for Grundy values.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::entry::{NimberEntry, NimberQuestion};
use super::line::{MoveSum, NimberLine, OpenPart};
use super::tuning;
use crate::collections::NONE;
use crate::rules::{MoveList, Rules, Seat};
use crate::solve::depth_first::{DepthFirstWalk, FullValuation, Knowledge, SearchContext, Visit};
use crate::solve::expansion::{Stop, split};

/// Sums index their parts in 32 bits. This leaves room for those of one more position.
const MOST_PARTS: usize = 1 << 31;

/// What is the same for all threads.
#[derive(Debug, Clone)]
pub(super) struct NimberSettings {
    pub is_misere: bool,
    pub has_parts: bool,
    /// Counts the values that are proved, unless the game promises to end.
    pub clock: Option<Arc<AtomicU32>>,
}

#[derive(Debug)]
pub(crate) struct NimberWalk<P> {
    pub(super) settings: NimberSettings,
    full_valuation: FullValuation,
    /// Some move has led to several parts.
    has_sums: bool,
    line: NimberLine<P>,
    /// What is known of the position that was just left. The table may have forgotten it already.
    returned: Option<NimberEntry>,
    /// Scratch space: moves; their parts, with their hashes; and where each move's parts end.
    moves: MoveList<P>,
    new_parts: Vec<P>,
    hashes: Vec<u64>,
    ends: Vec<usize>,
}

impl<P: Clone + Eq + Hash> NimberWalk<P> {
    pub(super) fn new(settings: NimberSettings) -> Self {
        Self {
            settings,
            full_valuation: FullValuation::default(),
            has_sums: false,
            line: NimberLine::new(),
            returned: None,
            moves: MoveList::new(),
            new_parts: Vec::new(),
            hashes: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Lists batches of moves, until one answers the question unless the position is valued in
    /// full. Returns a bit for each value that a move is known to have.
    #[inline]
    fn list_moves<R: Rules<Position = P>>(
        &mut self,
        question: NimberQuestion,
        context: &mut SearchContext<R, NimberEntry>,
    ) -> Result<u128, Stop> {
        let is_full = self.full_valuation.is_on;
        let batch = if is_full {
            tuning::FULL_VALUATION_BATCH
        } else {
            tuning::BATCH
        };
        // An entry forgets values above its window, and a search that goes on needs all the moves.
        let known = self.line.top().entry;
        let is_answered = |reached| {
            let mut entry = known;
            entry.rule_out_all(reached);
            entry.answers(question)
        };
        let can_stop = |reached| !is_full && question.is_among(reached) && is_answered(reached);
        let (mut moves, mut positions) = self.moves.drain();
        // Under misère a player who is stuck wins, as if by a move to the value 0.
        let mut reached = u128::from(moves.len() == 0 && self.settings.is_misere);
        while moves.len() > 0 && !can_stop(reached) {
            let new_parts = &mut self.new_parts;
            // All slots are prefetched before any is read, so that the waits overlap.
            for detail in moves.by_ref().take(batch) {
                let before = new_parts.len();
                for position in positions.by_ref().take(detail.parts) {
                    split(context.rules, position, self.settings.has_parts, new_parts)?;
                }
                // A move that leaves no part has the value 0.
                reached |= u128::from(new_parts.len() == before);
                self.has_sums |= new_parts.len() > before + 1;
                if new_parts.len() > before {
                    self.ends.push(new_parts.len());
                }
            }
            let prefetch_tags = |part| context.table.prefetch_tags(part, Seat::One);
            self.hashes.extend(new_parts.iter().map(prefetch_tags));
            for &hash in &self.hashes {
                context.table.prefetch_match(hash);
            }
            let batch = new_parts.drain(..).zip(self.hashes.drain(..));
            reached |= add_sums(&mut self.line, batch, self.ends.drain(..), context);
        }
        Ok(reached)
    }

    /// Takes the top frame off the line, and stores what it has learnt.
    fn leave<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, NimberEntry>,
    ) -> Option<NimberEntry> {
        let frame = self.line.pop()?;
        let mut entry = frame.entry;
        if entry.is_exact
            && let Some(clock) = &self.settings.clock
        {
            entry.time = clock.fetch_add(1, Relaxed);
        }
        context.store(frame.position, Seat::One, frame.hash, entry, frame.began);
        Some(entry)
    }

    #[inline]
    fn is_done(&self, entry: NimberEntry, question: NimberQuestion) -> bool {
        entry.is_exact || (entry.answers(question) && !self.full_valuation.is_on)
    }

    /// Works on the top frame as far as the table allows: looks through its moves for one that has
    /// the value being tried.
    fn advance<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, NimberEntry>,
    ) -> Option<Visit<P, NimberEntry>> {
        let top = self.line.frames.len() - 1;
        let mut returned = self.returned.take();
        while !self.is_done(self.line.frames[top].entry, self.line.frames[top].question) {
            let frame = &mut self.line.frames[top];
            frame.update_target();
            let Some(sum) = self.line.sums.get_mut(frame.cursor) else {
                frame.run_out_of_moves();
                continue;
            };
            if sum.first == sum.end {
                frame.rule_out(sum.valued);
                frame.cursor += 1;
                continue;
            }
            let part = &self.line.parts[sum.end as usize - 1].position;
            let question = sum.question_for(frame.target);
            let hash = context.table.hash(part, Seat::One);
            let known = returned
                .take()
                .or_else(|| context.table.get_hashed(part, Seat::One, hash));
            match known {
                Some(known) if known.is_exact => sum.close_part(known.least),
                // An entry that is not exact can only say no: the move has some other value.
                Some(known) if known.answers(question) => frame.cursor += 1,
                _ if context.busy.is_busy(hash)
                    && !sum.is_deferred
                    && !frame.is_at_first_move() =>
                {
                    sum.is_deferred = true;
                    self.line.sums[frame.cursor..].rotate_left(1);
                }
                known => {
                    return Some(Visit {
                        position: part.clone(),
                        seat: Seat::One,
                        hash,
                        known,
                        question,
                    });
                }
            }
        }
        None
    }
}

/// Adds the moves of unknown value to the line. Returns a bit for each value that is known.
#[inline]
fn add_sums<R: Rules>(
    line: &mut NimberLine<R::Position>,
    mut new_parts: impl Iterator<Item = (R::Position, u64)>,
    ends: impl Iterator<Item = usize>,
    context: &mut SearchContext<R, NimberEntry>,
) -> u128 {
    let NimberLine { sums, parts, .. } = line;
    let mut reached = 0;
    let mut start = 0;
    for end in ends {
        let first = parts.len();
        let mut valued = 0;
        for (position, hash) in new_parts.by_ref().take(end - start) {
            match context.table.get_hashed(&position, Seat::One, hash) {
                Some(known) if known.is_exact => valued ^= known.least,
                known => parts.push(OpenPart {
                    position,
                    least: known.map_or(NONE, |entry| entry.least),
                }),
            }
        }
        start = end;
        if first == parts.len() && valued < u128::BITS {
            reached |= 1 << valued;
        } else {
            sums.push(MoveSum {
                first: first as u32,
                end: parts.len() as u32,
                valued,
                effort: 0.0,
                is_deferred: false,
            });
        }
    }
    reached
}

impl<P: Clone + Eq + Hash + Send> DepthFirstWalk<P> for NimberWalk<P> {
    type Knowledge = NimberEntry;

    fn fork(&self) -> Option<Self> {
        Some(Self {
            full_valuation: self.full_valuation.clone(),
            has_sums: self.has_sums,
            ..Self::new(self.settings.clone())
        })
    }

    fn enter<R: Rules<Position = P>>(
        &mut self,
        visit: Visit<P, NimberEntry>,
        context: &mut SearchContext<R, NimberEntry>,
    ) -> Result<(), Stop> {
        if self.line.parts.len() > MOST_PARTS {
            return Err(Stop::Budget);
        }
        if !self.settings.is_misere {
            let start = if self.has_sums {
                tuning::POSITIONS_PER_REPEAT_WITH_SUMS
            } else {
                tuning::POSITIONS_PER_REPEAT
            };
            self.full_valuation
                .count_visit(visit.known.is_some(), start);
        }
        context.table.prefetch_slot(visit.hash);
        let question = visit.question;
        self.line.push(visit, context.nodes);
        let position = &self.line.top().position;
        let finish = context.rules.result(position, Seat::One)?;
        context.expand(position, Seat::One, finish, &mut self.moves)?;
        let reached = self.list_moves(question, context)?;

        let frame = self.line.top();
        frame.set_reached(reached);
        let is_answered = frame.entry.answers(question);
        if self.full_valuation.is_on || !is_answered {
            self.line.order_moves(context.rules)?;
        }
        Ok(())
    }

    #[inline]
    fn step<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, NimberEntry>,
    ) -> Result<Option<NimberEntry>, Stop> {
        if let Some(visit) = self.advance(context) {
            self.enter(visit, context)?;
            return Ok(None);
        }
        self.returned = self.leave(context);
        Ok(self.returned.filter(|_| self.line.frames.is_empty()))
    }

    #[inline]
    fn depth(&self) -> usize {
        self.line.frames.len()
    }

    fn key_at(&self, depth: usize) -> (&P, Seat) {
        (&self.line.frames[depth].position, Seat::One)
    }

    fn adopt(&mut self, depth: usize, entry: NimberEntry) {
        if self.is_done(entry, self.line.frames[depth].question) {
            while self.line.frames.len() > depth + 1 {
                self.line.pop();
            }
            self.line.top().entry.merge(entry);
            self.returned = None;
        }
    }

    fn clear(&mut self) {
        self.line.clear();
        self.returned = None;
        self.new_parts.clear();
        self.ends.clear();
    }

    #[inline]
    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        self.line.bytes(rules)
    }
}
