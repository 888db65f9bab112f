//! One thread's shift: it steps its line until the root is answered or its allowance is used up.

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;

use super::access::Access;
use super::desk::{Desk, Marks, Tally};
use super::walk::{Root, Walk};
use crate::question::meter::Meter;
use crate::rules::{Feature, Features, Rules};
use crate::solve::referee::Stop;

/// A thread looks at what the others do after so much work, and after more if its line is long.
const WORK_BETWEEN_LOOKS: usize = 256;
const WORK_PER_DEPTH: usize = 8;

/// So many positions below those that have lasted are marked at once. Two threads at one position
/// would otherwise take each of its moves together.
const MARKED_AHEAD: usize = 2;

/// A line is searched for a repeated position at this depth, and each time that it has doubled.
const FIRST_CYCLE_CHECK: usize = 4;

/// What all threads of a shift have in common.
pub(super) struct Shift<'a> {
    pub meter: &'a Meter,
    pub marks: &'a Marks,
    pub known: Features,
    pub may_cycle: bool,
    /// What each thread may do: add so many positions, hold so many bytes more, expand so many nodes.
    pub most_added: usize,
    pub most_bytes: usize,
    pub most_nodes: u64,
    /// `None` while one thread works alone.
    pub is_over: Option<AtomicBool>,
}

/// Aligned, so that no cache line holds a part of two.
#[repr(align(128))]
pub(super) struct Worker<P, W: Walk<P>> {
    pub walk: W,
    /// The question, until the line is begun.
    pub root: Option<Root<P, W::Question>>,
    pub nodes: u64,
    /// The hashes of the first positions of the line, which are marked as busy.
    marked: Vec<u64>,
    next_cycle_check: usize,
    pub tally: Tally,
    /// How the last shift ended: `Ok(None)` if the search goes on.
    pub end: Result<Option<W::Note>, Stop>,
}

impl<P: Eq + Hash, W: Walk<P>> Worker<P, W> {
    pub fn new(walk: W) -> Self {
        Self {
            walk,
            root: None,
            nodes: 0,
            marked: Vec::new(),
            next_cycle_check: FIRST_CYCLE_CHECK,
            tally: Tally::default(),
            end: Ok(None),
        }
    }

    pub fn clear(&mut self, marks: &Marks) {
        self.walk.clear();
        self.unmark_below_line(marks);
        self.root = None;
        self.next_cycle_check = FIRST_CYCLE_CHECK;
    }

    pub fn work<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        memo: Access<P, W::Note>,
        shift: &Shift,
    ) {
        let mut desk = Desk {
            rules,
            memo,
            nodes: self.nodes,
            pacer: shift.meter.pacer(),
            known: shift.known,
            marks: shift.marks,
            tally: Tally::default(),
        };
        self.end = self.run(&mut desk, shift);
        self.nodes = desk.nodes;
        self.tally = desk.tally;
        if let Some(is_over) = &shift.is_over {
            is_over.store(true, Relaxed);
        }
    }

    fn run<R: Rules<Position = P>>(
        &mut self,
        desk: &mut Desk<R, W::Note>,
        shift: &Shift,
    ) -> Result<Option<W::Note>, Stop> {
        // Callers ask about many moves in turn, and none may list its own once the budget is spent.
        if desk.pacer.is_spent_after(0) {
            return Err(Stop::Budget);
        }
        let held = |walk: &W, desk: &Desk<R, W::Note>| {
            walk.bytes(desk.rules) + desk.rules.own_bytes() + desk.tally.owned
        };
        let most_bytes = held(&self.walk, desk) + shift.most_bytes;
        let most_nodes = desk.nodes.saturating_add(shift.most_nodes);
        if let Some(root) = self.root.take() {
            self.walk.begin(root, desk)?;
        }
        // So many positions of the line were on it at the last look already.
        let mut lasting = 0;
        let mut polled_work = 0;
        let mut next_look = WORK_BETWEEN_LOOKS;
        while desk.tally.added < shift.most_added
            && desk.nodes < most_nodes
            && held(&self.walk, desk) <= most_bytes
        {
            if desk.pacer.is_spent_after(1 + desk.tally.work - polled_work) {
                return Err(Stop::Budget);
            }
            polled_work = desk.tally.work;
            if let Some(answer) = self.walk.step(desk)? {
                return Ok(Some(answer));
            }
            if self.walk.depth() >= self.next_cycle_check {
                self.next_cycle_check *= 2;
                if shift.may_cycle && self.has_cycle() {
                    return Err(Stop::Found(Feature::Cycle.into()));
                }
            }
            if let Some(is_over) = &shift.is_over {
                self.unmark_below_line(shift.marks);
                lasting = lasting.min(self.walk.depth());
                self.mark_down_to(lasting + MARKED_AHEAD, desk);
                if desk.tally.work >= next_look {
                    if is_over.load(Relaxed) {
                        break;
                    }
                    self.keep_up(desk);
                    lasting = self.walk.depth();
                    let pause = WORK_BETWEEN_LOOKS.max(WORK_PER_DEPTH * self.walk.depth());
                    next_look = desk.tally.work + pause;
                }
            }
        }
        Ok(None)
    }

    /// Whatever a line proves is true even if play can cycle, so it may go round for a while.
    fn has_cycle(&self) -> bool {
        let mut places = HashSet::new();
        (0..self.walk.depth()).any(|depth| !places.insert(self.walk.place(depth)))
    }

    /// Drops what another thread has answered meanwhile.
    fn keep_up<R: Rules<Position = P>>(&mut self, desk: &mut Desk<R, W::Note>) {
        let mut depth = 0;
        while depth < self.walk.depth() {
            let (position, seat) = self.walk.place(depth);
            if let Some(note) = desk.memo.get(position, seat) {
                self.walk.adopt(depth, note);
            }
            depth += 1;
        }
        self.unmark_below_line(desk.marks);
    }

    /// Marks the line as busy, to a depth. Leaving out its restless end keeps the many short
    /// searches from writing to what all threads read.
    #[inline]
    fn mark_down_to<R: Rules<Position = P>>(&mut self, depth: usize, desk: &Desk<R, W::Note>) {
        while self.marked.len() < depth.min(self.walk.depth()) {
            let (position, seat) = self.walk.place(self.marked.len());
            let hash = desk.memo.hash(position, seat);
            desk.marks.set(hash);
            self.marked.push(hash);
        }
    }

    #[inline]
    fn unmark_below_line(&mut self, marks: &Marks) {
        while self.marked.len() > self.walk.depth()
            && let Some(hash) = self.marked.pop()
        {
            marks.clear(hash);
        }
    }
}
