//! Memoised search for impartial games, part by part and without recursion.
//!
//! The question asked is whether a position's Grundy value is n, which is whether it loses beside a
//! Nim heap of n (Lemoine and Viennot, 2012). Of a sum, all parts but the largest are valued in
//! full, and that one is only asked the question. Values are tried from 0 up, each is given up as
//! soon as one move shows it impossible, and whatever is learnt about a move's value on the way
//! rules that value out too (Beling and Rogalski, 2020).

mod eagerness;
mod entry;
mod line;
mod memo;

use std::hash::Hash;

use eagerness::Eagerness;
use entry::{Entry, Question};
use line::{LeastSeen, Part, Stacks, Sum};
use memo::Memo;

use crate::collections::numbering::Numbering;
use crate::meter::{Meter, Pacer};
use crate::outcome::Convention;
use crate::solve::source::{Source, Stop};

/// Moves whose slots are fetched together. More would waste work past a move that answers the
/// question.
const BATCH: usize = 6;

/// The same while the search is eager, when every move is looked up anyway.
const EAGER_BATCH: usize = 64;

/// Sums index their parts in 32 bits. This leaves room for those of one more position.
const MOST_PARTS: usize = 1 << 31;

/// What the top frame needs next.
enum Need<P> {
    /// A search of this part of one of its moves.
    Answer(P, Question),
    /// Its own question is answered.
    Nothing,
}

/// Where to look a piece up in the memo, and whether it is the last of its move.
#[derive(Debug)]
struct Lookup {
    home: usize,
    ends_move: bool,
}

#[derive(Debug)]
pub(crate) struct NimberSearch<P> {
    misere: bool,
    memo: Memo<P>,
    memo_bytes: usize,
    eagerness: Eagerness,
    /// Positions in the order in which their values were proved. A strategy needs it, and only then
    /// are those of `newly_valued` numbered.
    proof_order: Numbering<Vec<P>>,
    newly_valued: Vec<P>,
    /// Empty between questions.
    line: Stacks<P>,
    /// Scratch space, empty between uses: moves, their parts, and a lookup for each of those.
    moves: Vec<P>,
    pieces: Vec<P>,
    lookups: Vec<Lookup>,
}

impl<P: Clone + Eq + Hash> NimberSearch<P> {
    /// Under misère nothing is split, and only whether a value is 0 means anything.
    pub fn new(convention: Convention) -> Self {
        Self {
            misere: convention.is_misere(),
            memo: Memo::default(),
            memo_bytes: 0,
            eagerness: Eagerness::default(),
            proof_order: Numbering::default(),
            newly_valued: Vec::new(),
            line: Stacks::new(),
            moves: Vec::new(),
            pieces: Vec::new(),
            lookups: Vec::new(),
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
        self.nim_sum(source, parts, meter)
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
        let rest = self.nim_sum(source, parts, meter)?;
        let entry = self.ask(source, largest, Question::whether(rest), meter)?;
        Ok(entry.equals(rest) == Some(false))
    }

    /// The memory that it holds between questions.
    pub fn bytes(&self) -> usize {
        self.memo_bytes
    }

    /// If a position is proved lost: when each of its parts was valued, the latest first. It searches
    /// nothing, and knows nothing of a game that promises to end.
    ///
    /// A part's proof rests only on values that were proved before it. So each move from a lost
    /// position has an answer whose times are less, in the order of these lists.
    pub fn when_proved_lost(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
    ) -> Result<Option<Vec<u32>>, Stop> {
        for valued in std::mem::take(&mut self.newly_valued) {
            self.proof_order.insert(valued);
        }
        let mut parts = Vec::new();
        self.split(source, position, &mut parts)?;
        let mut sum = 0;
        let mut times = Vec::new();
        for part in &parts {
            let (Some(time), Some(entry)) = (self.proof_order.find(part), self.memo.get(part))
            else {
                return Ok(None);
            };
            sum ^= entry.least;
            times.push(time);
        }
        times.sort_unstable_by(|a, b| b.cmp(a));
        Ok((sum == 0).then_some(times))
    }

    fn nim_sum(
        &mut self,
        source: &mut impl Source<Position = P>,
        parts: Vec<P>,
        meter: &Meter,
    ) -> Result<u32, Stop> {
        let mut sum = 0;
        for part in parts {
            sum ^= self.ask(source, part, Question::VALUE, meter)?.least;
        }
        Ok(sum)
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

    /// Returns an entry that answers the question.
    fn ask(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        question: Question,
        meter: &Meter,
    ) -> Result<Entry, Stop> {
        if let Some(known) = self.memo.get(&position)
            && known.answers(question)
        {
            return Ok(known);
        }
        let searched = self.search(source, position.clone(), question, meter);
        // A search that was stopped keeps what it has learnt.
        while !self.line.frames.is_empty() {
            self.leave(source);
        }
        searched?;
        Ok(self.memo.get(&position).unwrap_or_default())
    }

    /// Puts the answer in the memo, or stops and leaves the line as it stands.
    fn search(
        &mut self,
        source: &mut impl Source<Position = P>,
        root: P,
        question: Question,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let mut pacer = meter.pacer();
        // Callers ask about many moves in turn, and none may list its own once the budget is spent.
        if !self.has_room(source, meter) || pacer.is_spent_after(0) {
            return Err(Stop::Budget);
        }
        let mut last_work = self.enter(source, root, question, &mut pacer)?;
        while !self.line.frames.is_empty() {
            if !self.has_room(source, meter) || pacer.is_spent_after(last_work) {
                return Err(Stop::Budget);
            }
            last_work = match self.advance() {
                Need::Answer(part, question) => self.enter(source, part, question, &mut pacer)?,
                Need::Nothing => {
                    self.leave(source);
                    0
                }
            };
        }
        Ok(())
    }

    #[inline]
    fn has_room(&self, source: &impl Source<Position = P>, meter: &Meter) -> bool {
        let bytes = self.memo_bytes + self.line.bytes(source) + source.own_bytes();
        meter.allows_memory(bytes) && self.line.parts.len() <= MOST_PARTS
    }

    /// Puts a position on the line with its moves, which counts as one node. Returns the work
    /// done: a unit for the position, and one for each move.
    fn enter(
        &mut self,
        source: &mut impl Source<Position = P>,
        position: P,
        question: Question,
        pacer: &mut Pacer,
    ) -> Result<usize, Stop> {
        let entry = self.mark_on_line(source, &position)?;
        if !self.misere {
            self.eagerness.reconsider(self.memo.len);
        }
        self.line.push(position, entry, question);
        pacer.count_node();

        let mut moves = std::mem::take(&mut self.moves);
        source.moves(&self.line.top().position, &mut moves)?;
        let work = 1 + moves.len();
        let reached = self.list_moves(source, moves.drain(..), question)?;
        self.moves = moves;

        let frame = self.line.top();
        frame.set_reached(reached);
        let is_answered = frame.entry.answers(question);
        if self.eagerness.is_on || !is_answered {
            self.line.order_moves(source);
        }
        Ok(work)
    }

    /// Notes in the memo that a position is being searched. Returns what was known of it.
    #[inline]
    fn mark_on_line(
        &mut self,
        source: &impl Source<Position = P>,
        position: &P,
    ) -> Result<Entry, Stop> {
        let known = self.memo.get(position);
        let entry = known.unwrap_or_default();
        if entry.is_on_line {
            return Err(Stop::Cycle);
        }
        let marked = Entry {
            is_on_line: true,
            ..entry
        };
        self.memo.insert(position.clone(), marked);
        match known {
            Some(_) => self.eagerness.repeats += 1,
            None => self.memo_bytes += source.heap_bytes(position) + Memo::<P>::OVERHEAD,
        }
        Ok(entry)
    }

    /// Lists batches of moves, until one answers the question if the search is not eager.
    /// Returns a bit for each value that a move is known to have.
    #[inline]
    fn list_moves(
        &mut self,
        source: &mut impl Source<Position = P>,
        mut moves: impl ExactSizeIterator<Item = P>,
        question: Question,
    ) -> Result<u128, Stop> {
        let is_eager = self.eagerness.is_on;
        let batch = if is_eager { EAGER_BATCH } else { BATCH };
        // Under misère a player who is stuck wins, as if by a move to the value 0.
        let mut reached = u128::from(moves.len() == 0 && self.misere);
        while moves.len() > 0 && (is_eager || !question.is_among(reached)) {
            reached |= self.list_batch(source, moves.by_ref().take(batch))?;
        }
        Ok(reached)
    }

    /// Adds moves to the sums, but for those of known value: it returns a bit for each such value.
    #[inline]
    fn list_batch(
        &mut self,
        source: &mut impl Source<Position = P>,
        moves: impl ExactSizeIterator<Item = P>,
    ) -> Result<u128, Stop> {
        let mut pieces = std::mem::take(&mut self.pieces);
        let mut lookups = std::mem::take(&mut self.lookups);
        let move_count = moves.len();
        let mut reached = 0;

        // All slots are asked for before any is read, so that the waits overlap.
        for position in moves {
            let before = pieces.len();
            self.split(source, position, &mut pieces)?;
            // A move that leaves no part has the value 0.
            reached |= u128::from(pieces.len() == before);
            lookups.extend((before..pieces.len()).map(|at| Lookup {
                home: self.memo.announce(&pieces[at]),
                ends_move: at + 1 == pieces.len(),
            }));
        }
        self.eagerness.has_sums |= pieces.len() > move_count;

        let Stacks { sums, parts, .. } = &mut self.line;
        let mut first = parts.len();
        let mut valued = 0;
        for (position, lookup) in pieces.drain(..).zip(lookups.drain(..)) {
            match self.memo.get_at(&position, lookup.home) {
                Some(known) if known.is_exact => valued ^= known.least,
                known => parts.push(Part {
                    position,
                    least: LeastSeen::of(known),
                }),
            }
            if !lookup.ends_move {
                continue;
            }
            if first == parts.len() && valued < u128::BITS {
                reached |= 1 << valued;
            } else {
                sums.push(Sum {
                    first: first as u32,
                    end: parts.len() as u32,
                    valued,
                    effort: 0,
                });
            }
            first = parts.len();
            valued = 0;
        }
        self.pieces = pieces;
        self.lookups = lookups;
        Ok(reached)
    }

    /// Takes the top frame off the line, and stores what it has learnt.
    fn leave(&mut self, source: &impl Source<Position = P>) {
        if let Some(frame) = self.line.pop() {
            debug_assert!(!frame.entry.is_on_line);
            if frame.entry.is_exact && !source.always_ends() {
                self.memo_bytes +=
                    source.heap_bytes(&frame.position) + Numbering::<Vec<P>>::OVERHEAD;
                self.newly_valued.push(frame.position.clone());
            }
            self.memo.insert(frame.position, frame.entry);
        }
    }

    #[inline]
    fn is_done(&self, entry: Entry, question: Question) -> bool {
        entry.is_exact || (entry.answers(question) && !self.eagerness.is_on)
    }

    /// Works on the top frame as far as the memo allows: looks through its moves for one that has
    /// the value being tried.
    fn advance(&mut self) -> Need<P> {
        let top = self.line.frames.len() - 1;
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
            match self.memo.get(part) {
                Some(known) if known.is_exact => sum.close_part(known.least),
                // An entry that is not exact can only say no: the move has some other value.
                Some(known) if known.answers(question) => frame.cursor += 1,
                _ => return Need::Answer(part.clone(), question),
            }
        }
        Need::Nothing
    }
}
