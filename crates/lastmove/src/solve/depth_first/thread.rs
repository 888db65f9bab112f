//! One thread's work in an epoch: it steps its line until it has the answer or reaches a limit.

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;

use super::access::TableAccess;
use super::context::{SearchContext, WorkDone};
use super::tuning;
use super::walk::{DepthFirstWalk, Visit};
use crate::question::Meter;
use crate::rules::{Feature, Features, Rules};
use crate::solve::busy::BusyCounts;
use crate::solve::expansion::Stop;

/// What all threads of an epoch have in common.
pub(super) struct Epoch<'a> {
    pub meter: &'a Meter,
    pub busy: &'a BusyCounts,
    pub known: Features,
    pub may_cycle: bool,
    /// Each thread's limits: on new entries, on further bytes held, and on nodes.
    pub most_added: usize,
    pub most_bytes: usize,
    pub most_nodes: u64,
    /// `None` while one thread works alone.
    pub is_over: Option<AtomicBool>,
}

/// Aligned, so that no cache line holds a part of two.
#[repr(align(128))]
pub(super) struct SearchThread<P, W: DepthFirstWalk<P>> {
    pub walk: W,
    /// The question, until the line is begun.
    pub root: Option<Visit<P, W::Knowledge>>,
    pub nodes: u64,
    /// The hashes of the first positions of the line, which are marked as busy.
    marked: Vec<u64>,
    next_cycle_check: usize,
    /// A step has failed half way, so the line cannot go on.
    pub is_broken: bool,
    pub done: WorkDone,
    /// How the last epoch ended: `Ok(None)` if the search goes on.
    pub end: Result<Option<W::Knowledge>, Stop>,
}

impl<P: Eq + Hash, W: DepthFirstWalk<P>> SearchThread<P, W> {
    pub fn new(walk: W) -> Self {
        Self {
            walk,
            root: None,
            nodes: 0,
            marked: Vec::new(),
            next_cycle_check: tuning::FIRST_CYCLE_CHECK,
            is_broken: false,
            done: WorkDone::default(),
            end: Ok(None),
        }
    }

    pub fn clear(&mut self, busy: &BusyCounts) {
        self.walk.clear();
        self.unmark_below_line(busy);
        self.root = None;
        self.is_broken = false;
        self.next_cycle_check = tuning::FIRST_CYCLE_CHECK;
    }

    /// Takes the busy marks off a line that pauses.
    pub fn unmark(&mut self, busy: &BusyCounts) {
        self.marked.drain(..).for_each(|hash| busy.unmark(hash));
    }

    pub fn work<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        table: TableAccess<P, W::Knowledge>,
        epoch: &Epoch,
    ) {
        let mut context = SearchContext {
            rules,
            table,
            nodes: self.nodes,
            pacer: epoch.meter.pacer(),
            known: epoch.known,
            busy: epoch.busy,
            done: WorkDone::default(),
        };
        self.end = self.run(&mut context, epoch);
        self.nodes = context.nodes;
        self.done = context.done;
        if let Some(is_over) = &epoch.is_over {
            is_over.store(true, Relaxed);
        }
    }

    fn run<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, W::Knowledge>,
        epoch: &Epoch,
    ) -> Result<Option<W::Knowledge>, Stop> {
        // Callers ask about many moves in turn, and none may be expanded once the budget is spent.
        if context.pacer.is_spent_after(0) {
            return Err(Stop::Budget);
        }
        let held = |walk: &W, context: &SearchContext<R, W::Knowledge>| {
            walk.bytes(context.rules) + context.rules.own_bytes() + context.done.owned
        };
        let most_bytes = held(&self.walk, context) + epoch.most_bytes;
        let most_nodes = context.nodes.saturating_add(epoch.most_nodes);
        if let Some(mut root) = self.root.take() {
            // The table may have changed since the question was asked.
            root.known = context.table.get(&root.position, root.seat);
            let entered = self.walk.enter(root, context);
            entered.inspect_err(|_| self.is_broken = true)?;
        }
        // This many positions of the line were on it at the last look already.
        let mut stable = 0;
        let mut polled_work = 0;
        let mut next_look = tuning::WORK_BETWEEN_LOOKS;
        while context.done.added < epoch.most_added
            && context.nodes < most_nodes
            && held(&self.walk, context) <= most_bytes
        {
            let unpolled_work = 1 + context.done.work - polled_work;
            if context.pacer.is_spent_after(unpolled_work) {
                return Err(Stop::Budget);
            }
            polled_work = context.done.work;
            let stepped = self.walk.step(context);
            if let Some(answer) = stepped.inspect_err(|_| self.is_broken = true)? {
                return Ok(Some(answer));
            }
            if self.walk.depth() >= self.next_cycle_check {
                self.next_cycle_check *= 2;
                if epoch.may_cycle && self.has_cycle() {
                    return Err(Stop::Found(Feature::Cycle.into()));
                }
            }
            if let Some(is_over) = &epoch.is_over {
                self.unmark_below_line(epoch.busy);
                stable = stable.min(self.walk.depth());
                self.mark_down_to(stable + tuning::MARKED_AHEAD, &context.table, epoch.busy);
                if context.done.work >= next_look {
                    if is_over.load(Relaxed) {
                        break;
                    }
                    self.adopt_results(&mut context.table);
                    self.unmark_below_line(epoch.busy);
                    stable = self.walk.depth();
                    let pause = tuning::WORK_BETWEEN_LOOKS.max(tuning::WORK_PER_DEPTH * stable);
                    next_look = context.done.work + pause;
                }
            }
        }
        Ok(None)
    }

    /// What a line proves holds even if play can cycle, so a cycle need not be found at once.
    fn has_cycle(&self) -> bool {
        let mut keys = HashSet::new();
        (0..self.walk.depth()).any(|depth| !keys.insert(self.walk.key_at(depth)))
    }

    /// Cuts the line where another thread has answered a question meanwhile.
    fn adopt_results(&mut self, table: &mut TableAccess<P, W::Knowledge>) {
        let mut depth = 0;
        while depth < self.walk.depth() {
            let (position, seat) = self.walk.key_at(depth);
            if let Some(knowledge) = table.get(position, seat) {
                self.walk.adopt(depth, knowledge);
            }
            depth += 1;
        }
    }

    /// Marks the line as busy down to a depth. Its deep end changes at every step, and marking that
    /// would write all the time to memory that every thread reads.
    #[inline]
    fn mark_down_to(
        &mut self,
        depth: usize,
        table: &TableAccess<P, W::Knowledge>,
        busy: &BusyCounts,
    ) {
        while self.marked.len() < depth.min(self.walk.depth()) {
            let (position, seat) = self.walk.key_at(self.marked.len());
            let hash = table.hash(position, seat);
            busy.mark(hash);
            self.marked.push(hash);
        }
    }

    #[inline]
    fn unmark_below_line(&mut self, busy: &BusyCounts) {
        while self.marked.len() > self.walk.depth()
            && let Some(hash) = self.marked.pop()
        {
            busy.unmark(hash);
        }
    }
}
