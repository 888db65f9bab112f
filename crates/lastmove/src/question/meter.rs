//! A budget while it is being spent. Every search counts and polls through this.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::budget::{Budget, Progress, Relay};
use crate::answer::{Preview, Result, Stopped};
use crate::machine::threads::{HAS_THREADS, lock};

/// A unit of work is about one move listed or one word looked at. This much work takes well under a
/// millisecond, and far longer than a poll.
const WORK_BETWEEN_POLLS: usize = 1 << 13;

/// The positions that each of many tasks first gets.
const FIRST_LAP: u64 = 1 << 14;

/// The limits of one question, or of a part of it. Clones and parts share their counts.
#[derive(Debug, Clone)]
pub(crate) struct Meter {
    limits: Budget,
    /// The part of the memory that is taken out of the limits already.
    held_elsewhere: usize,
    counts: Arc<SharedCounts>,
    preview: Preview,
}

#[derive(Debug, Default)]
struct SharedCounts {
    nodes: AtomicU64,
    memory: AtomicUsize,
    /// How many are decided, and of how many.
    decided: Mutex<(usize, usize)>,

    /// Why a search last gave up.
    last_stop: Mutex<Option<Stopped>>,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        Self {
            limits: budget.clone(),
            held_elsewhere: 0,
            counts: Arc::default(),
            preview: Preview::default(),
        }
    }

    pub fn memory(&self) -> usize {
        self.limits.memory
    }

    #[inline(always)]
    pub fn threads(&self) -> usize {
        if HAS_THREADS { self.limits.threads } else { 1 }
    }

    pub fn relay(&self) -> Option<&Relay> {
        self.limits.relay.as_deref()
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    pub fn with_preview(&self, preview: Preview) -> Self {
        Self {
            preview,
            ..self.clone()
        }
    }

    /// 1/`parts` of the time and the work that are left.
    pub fn share(&self, parts: usize) -> Self {
        let mut share = self.clone();
        share.limits = self.limits.share(parts as u32);
        share.limits.max_nodes = self.nodes() + self.nodes_left() / parts.max(1) as u64;
        share
    }

    /// The same, with at most this much memory.
    pub fn with_memory(&self, bytes: usize) -> Self {
        let mut part = self.clone();
        part.limits.memory = self.memory().min(bytes);
        part
    }

    /// The same, beside this many bytes that something else holds.
    pub fn without(&self, bytes: usize) -> Self {
        let mut part = self.with_memory(self.memory().saturating_sub(bytes));
        part.held_elsewhere += bytes.min(self.memory());
        part
    }

    /// The same, with at most this many more positions.
    pub fn with_nodes(&self, nodes: u64) -> Self {
        let mut part = self.clone();
        part.limits.max_nodes = self.nodes() + self.nodes_left().min(nodes);
        part
    }

    /// The same without its limits on time and work. A request to stop still holds.
    pub fn untimed(&self) -> Self {
        let mut whole = self.without_node_limit();
        whole.limits.deadline = None;
        whole
    }

    pub fn without_node_limit(&self) -> Self {
        let mut whole = self.clone();
        whole.limits.max_nodes = u64::MAX;
        whole
    }

    /// The same time and memory, for a little work that counts as no search.
    pub fn uncounted(&self) -> Self {
        let mut apart = self.without_node_limit();
        apart.limits.watcher = None;
        apart.counts = Arc::default();
        apart
    }

    /// Works on this many tasks in laps of ever more positions, so that easy ones never wait for hard
    /// ones. A task is tried again if it has used up its lap, and should keep what it has proved.
    pub fn in_laps<E>(
        &self,
        tasks: usize,
        mut work: impl FnMut(usize, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Vec<usize> = (0..tasks).collect();
        let mut nodes = FIRST_LAP;
        let mut done = 0;
        loop {
            let mut unfinished = Vec::new();
            for &task in &open {
                self.report(done, tasks);
                let lap = self.with_nodes(if open.len() == 1 { u64::MAX } else { nodes });
                work(task, &lap)?;
                if lap.nodes_left() == 0 {
                    unfinished.push(task);
                } else {
                    done += 1;
                }
            }
            if unfinished.is_empty() || self.is_spent() {
                return Ok(());
            }
            open = unfinished;
            nodes = nodes.saturating_mul(4);
        }
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes.load(Relaxed)
    }

    pub fn nodes_left(&self) -> u64 {
        self.limits.max_nodes.saturating_sub(self.nodes())
    }

    pub fn count_nodes(&self, nodes: u64) {
        self.counts.nodes.fetch_add(nodes, Relaxed);
    }

    /// Says what the next poll tells the watcher.
    pub fn report(&self, decided: usize, total: usize) {
        debug_assert!(decided <= total);
        *lock(&self.counts.decided) = (decided, total);
    }

    /// Says how many bytes the search holds, where it keeps within the limit by itself.
    pub fn report_memory(&self, bytes: usize) {
        self.counts
            .memory
            .store(self.held_elsewhere + bytes, Relaxed);
    }

    /// Whether a search may hold this many bytes in all. If not, it must give up.
    #[inline]
    pub fn allows_memory(&self, bytes: usize) -> bool {
        if bytes > self.memory() {
            self.give_up(Stopped::Memory);
            return false;
        }
        self.report_memory(bytes);
        true
    }

    /// What is left beside all that was last reported.
    pub fn memory_left(&self) -> usize {
        (self.held_elsewhere + self.memory()).saturating_sub(self.counts.memory.load(Relaxed))
    }

    /// Notes why something stays unknown.
    pub fn give_up(&self, reason: Stopped) {
        *lock(&self.counts.last_stop) = Some(reason);
    }

    /// Polls: tells the watcher how it is going, and returns whether the search must stop. Once
    /// true it stays true. It may read the clock, so a hot loop uses a [`Pacer`].
    pub fn is_spent(&self) -> bool {
        if let Some(watcher) = &self.limits.watcher
            && !watcher.has_broken.load(Relaxed)
            && (watcher.call)(&self.progress()).is_break()
        {
            watcher.has_broken.store(true, Relaxed);
        }
        let Some(reason) = self.reached_limit() else {
            return false;
        };
        self.give_up(reason);
        true
    }

    /// Why an answer that leaves something unknown does so.
    pub fn stopped(&self) -> Stopped {
        let last = *lock(&self.counts.last_stop);
        self.reached_limit().or(last).unwrap_or(Stopped::Limit)
    }

    fn reached_limit(&self) -> Option<Stopped> {
        match self.limits.stopped() {
            None | Some(Stopped::Timeout) if self.nodes_left() == 0 => Some(Stopped::Limit),
            stopped => stopped,
        }
    }

    fn progress(&self) -> Progress {
        let (decided, total) = *lock(&self.counts.decided);
        Progress {
            decided,
            total: total.max(1),
            nodes: self.nodes(),
            memory: self.counts.memory.load(Relaxed),
        }
    }

    pub fn pacer(&self) -> Pacer<'_> {
        Pacer {
            meter: self,
            work_left: 0,
            nodes: 0,
            most_nodes: 0,
        }
    }
}

/// Polls a meter by the work done, for one loop on one thread. The first call always polls.
#[derive(Debug)]
pub(crate) struct Pacer<'a> {
    meter: &'a Meter,
    work_left: usize,
    /// Positions that the meter has not been told of, and how many it had left then.
    nodes: u64,
    most_nodes: u64,
}

impl Pacer<'_> {
    pub fn meter(&self) -> &Meter {
        self.meter
    }

    /// Counts a position as searched.
    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }

    /// Counts this many units of work, and returns whether the search must stop.
    #[inline]
    pub fn is_spent_after(&mut self, work: usize) -> bool {
        if work < self.work_left && self.nodes < self.most_nodes {
            self.work_left -= work;
            return false;
        }
        self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.meter.count_nodes(std::mem::take(&mut self.nodes));
        self.most_nodes = self.meter.nodes_left();
        let is_spent = self.meter.is_spent();
        self.work_left = if is_spent { 0 } else { WORK_BETWEEN_POLLS };
        is_spent
    }
}

impl Drop for Pacer<'_> {
    fn drop(&mut self) {
        self.meter.count_nodes(self.nodes);
    }
}
