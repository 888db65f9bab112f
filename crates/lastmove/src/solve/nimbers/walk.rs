//! One thread's search for Grundy values.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::entry::{Entry, Question};
use super::line::{LeastSeen, Part, Stacks, Sum};
use crate::rules::{MoveList, Rules, Seat};
use crate::solve::depth_first::eagerness::Eagerness;
use crate::solve::depth_first::{Desk, Root, Walk};
use crate::solve::referee::{Stop, split};

/// Moves whose slots are fetched together. More would waste work past a move that answers the
/// question.
const BATCH: usize = 6;

/// The same while the search is eager, when every move is looked up anyway.
const EAGER_BATCH: usize = 64;

/// Eagerness starts at more than one repeat for this many positions, when pruning saves little.
/// Sums ask about many values even where pruning pays, so they must repeat more to call for it.
const POSITIONS_PER_REPEAT: usize = 8;
const POSITIONS_PER_REPEAT_WITH_SUMS: usize = 2;

/// Sums index their parts in 32 bits. This leaves room for those of one more position.
const MOST_PARTS: usize = 1 << 31;

/// What all threads have alike.
#[derive(Debug, Clone)]
pub(super) struct Settings {
    pub is_misere: bool,
    pub has_parts: bool,
    /// Counts the values that are proved, unless the game promises to end.
    pub clock: Option<Arc<AtomicU32>>,
}

#[derive(Debug)]
pub(crate) struct NimberWalk<P> {
    pub(super) settings: Settings,
    eagerness: Eagerness,
    /// Some move has led to several parts.
    has_sums: bool,
    line: Stacks<P>,
    /// What is known of the position that was just left. The table may have forgotten it already.
    returned: Option<Entry>,
    /// Scratch space: moves; their parts, with their hashes; and where each move's parts end.
    moves: MoveList<P>,
    pieces: Vec<P>,
    hashes: Vec<u64>,
    ends: Vec<usize>,
}

/// A part that must be searched.
struct Need<P> {
    position: P,
    hash: u64,
    known: Option<Entry>,
    question: Question,
}

impl<P: Clone + Eq + Hash> NimberWalk<P> {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            eagerness: Eagerness::default(),
            has_sums: false,
            line: Stacks::new(),
            returned: None,
            moves: MoveList::new(),
            pieces: Vec::new(),
            hashes: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Puts a position on the line with its moves.
    fn enter<R: Rules<Position = P>>(
        &mut self,
        need: Need<P>,
        desk: &mut Desk<R, Entry>,
    ) -> Result<(), Stop> {
        if self.line.parts.len() > MOST_PARTS {
            return Err(Stop::Budget);
        }
        if !self.settings.is_misere {
            let start = if self.has_sums {
                POSITIONS_PER_REPEAT_WITH_SUMS
            } else {
                POSITIONS_PER_REPEAT
            };
            self.eagerness.count_visit(need.known.is_some(), start);
        }
        desk.memo.approach_any(need.hash);
        let entry = need.known.unwrap_or_default();
        self.line
            .push(need.position, need.hash, desk.nodes, entry, need.question);
        desk.expand(&self.line.top().position, Seat::One, &mut self.moves)?;
        let reached = self.list_moves(need.question, desk)?;

        let frame = self.line.top();
        frame.set_reached(reached);
        let is_answered = frame.entry.answers(need.question);
        if self.eagerness.is_on || !is_answered {
            self.line.order_moves(desk.rules)?;
        }
        Ok(())
    }

    /// Lists batches of moves, until one answers the question if the search is not eager.
    /// Returns a bit for each value that a move is known to have.
    #[inline]
    fn list_moves<R: Rules<Position = P>>(
        &mut self,
        question: Question,
        desk: &mut Desk<R, Entry>,
    ) -> Result<u128, Stop> {
        let is_eager = self.eagerness.is_on;
        let batch = if is_eager { EAGER_BATCH } else { BATCH };
        let (mut moves, mut positions) = self.moves.drain();
        // Under misère a player who is stuck wins, as if by a move to the value 0.
        let mut reached = u128::from(moves.len() == 0 && self.settings.is_misere);
        while moves.len() > 0 && (is_eager || !question.is_among(reached)) {
            let pieces = &mut self.pieces;
            // All slots are asked for before any is read, so that the waits overlap.
            for detail in moves.by_ref().take(batch) {
                let before = pieces.len();
                for position in positions.by_ref().take(detail.parts) {
                    split(desk.rules, position, self.settings.has_parts, pieces)?;
                }
                // A move that leaves no part has the value 0.
                reached |= u128::from(pieces.len() == before);
                self.has_sums |= pieces.len() > before + 1;
                if pieces.len() > before {
                    self.ends.push(pieces.len());
                }
            }
            self.hashes.extend(
                pieces
                    .iter()
                    .map(|piece| desk.memo.announce(piece, Seat::One)),
            );
            for &hash in &self.hashes {
                desk.memo.approach(hash);
            }
            let batch = pieces.drain(..).zip(self.hashes.drain(..));
            reached |= add_sums(&mut self.line, batch, self.ends.drain(..), desk);
        }
        Ok(reached)
    }

    /// Takes the top frame off the line, and stores what it has learnt.
    fn leave<R: Rules<Position = P>>(&mut self, desk: &mut Desk<R, Entry>) -> Option<Entry> {
        let mut frame = self.line.pop()?;
        if frame.entry.is_exact
            && let Some(clock) = &self.settings.clock
        {
            frame.entry.time = clock.fetch_add(1, Relaxed);
        }
        desk.store(
            frame.position,
            Seat::One,
            frame.hash,
            frame.entry,
            frame.began,
        );
        Some(frame.entry)
    }

    #[inline]
    fn is_done(&self, entry: Entry, question: Question) -> bool {
        entry.is_exact || (entry.answers(question) && !self.eagerness.is_on)
    }

    /// Works on the top frame as far as the table allows: looks through its moves for one that has
    /// the value being tried.
    fn advance<R: Rules<Position = P>>(&mut self, desk: &mut Desk<R, Entry>) -> Option<Need<P>> {
        let top = self.line.frames.len() - 1;
        let mut returned = self.returned.take();
        while !self.is_done(self.line.frames[top].entry, self.line.frames[top].question) {
            let frame = &mut self.line.frames[top];
            frame.aim();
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
            let question = sum.question_for(frame.trying);
            let hash = desk.memo.hash(part, Seat::One);
            let known = returned
                .take()
                .or_else(|| desk.memo.get_hashed(part, Seat::One, hash));
            match known {
                Some(known) if known.is_exact => sum.close_part(known.least),
                // An entry that is not exact can only say no: the move has some other value.
                Some(known) if known.answers(question) => frame.cursor += 1,
                _ if desk.is_busy(hash) && !sum.is_put_off && !frame.is_at_first_move() => {
                    sum.is_put_off = true;
                    self.line.sums[frame.cursor..].rotate_left(1);
                }
                known => {
                    return Some(Need {
                        position: part.clone(),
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

/// Adds moves to the sums, but for those of known value: it returns a bit for each such value.
#[inline]
fn add_sums<R: Rules>(
    line: &mut Stacks<R::Position>,
    mut pieces: impl Iterator<Item = (R::Position, u64)>,
    ends: impl Iterator<Item = usize>,
    desk: &mut Desk<R, Entry>,
) -> u128 {
    let Stacks { sums, parts, .. } = line;
    let mut reached = 0;
    let mut start = 0;
    for end in ends {
        let first = parts.len();
        let mut valued = 0;
        for (position, hash) in pieces.by_ref().take(end - start) {
            match desk.memo.get_hashed(&position, Seat::One, hash) {
                Some(known) if known.is_exact => valued ^= known.least,
                known => parts.push(Part {
                    position,
                    least: LeastSeen::of(known),
                }),
            }
        }
        start = end;
        if first == parts.len() && valued < u128::BITS {
            reached |= 1 << valued;
        } else {
            sums.push(Sum {
                first: first as u32,
                end: parts.len() as u32,
                valued,
                effort: 0.0,
                is_put_off: false,
            });
        }
    }
    reached
}

impl<P: Clone + Eq + Hash + Send> Walk<P> for NimberWalk<P> {
    type Note = Entry;
    type Question = Question;

    fn answers(entry: Entry, question: Question) -> bool {
        entry.answers(question)
    }

    fn fork(&self) -> Option<Self> {
        Some(Self {
            eagerness: self.eagerness.clone(),
            has_sums: self.has_sums,
            ..Self::new(self.settings.clone())
        })
    }

    fn begin<R: Rules<Position = P>>(
        &mut self,
        root: Root<P, Question>,
        desk: &mut Desk<R, Entry>,
    ) -> Result<(), Stop> {
        let need = Need {
            hash: desk.memo.hash(&root.position, Seat::One),
            known: desk.memo.get(&root.position, Seat::One),
            position: root.position,
            question: root.question,
        };
        self.enter(need, desk)
    }

    #[inline]
    fn step<R: Rules<Position = P>>(
        &mut self,
        desk: &mut Desk<R, Entry>,
    ) -> Result<Option<Entry>, Stop> {
        if let Some(need) = self.advance(desk) {
            self.enter(need, desk)?;
            return Ok(None);
        }
        self.returned = self.leave(desk);
        Ok(self.returned.filter(|_| self.line.frames.is_empty()))
    }

    #[inline]
    fn depth(&self) -> usize {
        self.line.frames.len()
    }

    fn place(&self, depth: usize) -> (&P, Seat) {
        (&self.line.frames[depth].position, Seat::One)
    }

    fn adopt(&mut self, depth: usize, entry: Entry) {
        if self.is_done(entry, self.line.frames[depth].question) {
            while self.line.frames.len() > depth + 1 {
                self.line.pop();
            }
            self.line.top().adopt(entry);
            self.returned = None;
        }
    }

    fn clear(&mut self) {
        self.line.clear();
        self.returned = None;
        self.pieces.clear();
        self.ends.clear();
    }

    #[inline]
    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        self.line.bytes(rules)
    }
}
