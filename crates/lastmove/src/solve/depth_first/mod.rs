//! Runs a depth-first method over whole positions: on all threads, and within the memory.
//!
//! Every thread walks from the root. All take a position's first move, and put off a later one
//! while another thread is searching it (Weill's ABDADA, 1996). They work in shifts, between which
//! the table grows or forgets.

mod access;
mod desk;
pub(crate) mod eagerness;
mod memo;
mod tags;
mod team;
mod transfer;
mod walk;
mod worker;

use std::hash::Hash;
use std::sync::atomic::AtomicBool;

pub(crate) use access::Note;
pub(crate) use desk::Desk;
use desk::Marks;
use memo::Memo;
pub(crate) use team::Team;
pub(crate) use transfer::Naming;
pub(crate) use walk::{Root, Walk, empty};
use worker::{Shift, Worker};

use crate::answer::Stopped;
use crate::machine::threads::work_together;
use crate::question::meter::Meter;
use crate::rules::{Rules, Seat, Terms};
use crate::saved::facts::Named;
use crate::saved::selection::Selection;
use crate::solve::referee::Stop;

/// Each question gets so many positions on one thread, which is enough for most.
const NODES_ALONE: u64 = 2048;

/// A deeper line is a chain that the threads would only walk together, each with its own copy.
const DEEPEST_SHARED: usize = 1 << 10;

/// The table grows only while it leaves one part in so many of the memory to the lines and the
/// rules, and it forgets when less than the second part is left.
const SPARE_SHARE: usize = 8;
const LAST_SHARE: usize = 32;

/// What a search does when its table has filled the memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhenFull {
    Forget,
    Stop,
}

pub(crate) struct Search<P, W: Walk<P>> {
    memo: Memo<P, W::Note>,
    /// The first works on the calling thread.
    workers: Vec<Worker<P, W>>,
    marks: Marks,
    may_cycle: bool,
    when_full: WhenFull,
}

impl<P: Clone + Eq + Hash + Send, W: Walk<P>> Search<P, W> {
    pub fn new(walk: W, terms: &Terms, when_full: WhenFull) -> Self {
        Self {
            memo: Memo::new(),
            workers: vec![Worker::new(walk)],
            marks: Marks::default(),
            may_cycle: !terms.always_ends,
            when_full,
        }
    }

    /// The method of the calling thread.
    pub fn walk(&mut self) -> &mut W {
        &mut self.workers[0].walk
    }

    pub fn has_forgotten(&self) -> bool {
        self.memo.has_forgotten
    }

    /// What the table holds.
    pub fn bytes(&self) -> usize {
        self.memo.bytes()
    }

    /// What the table says of a canonical image.
    pub fn known(&mut self, position: &P, seat: Seat) -> Option<W::Note> {
        self.memo.get(position, seat)
    }

    pub fn export(
        &mut self,
        selection: Selection,
        naming: &impl Naming<P>,
    ) -> Vec<(Named, W::Note)> {
        transfer::export(&mut self.memo, selection, naming)
    }

    /// Takes in notes for as long as there is room.
    pub fn import(
        &mut self,
        notes: impl Iterator<Item = (Named, W::Note)>,
        naming: &impl Naming<P>,
        meter: &Meter,
    ) -> crate::answer::error::Result<()> {
        transfer::import(&mut self.memo, notes, naming, meter)
    }

    /// Returns a note that answers the question.
    pub fn ask<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        root: Root<P, W::Question>,
        meter: &Meter,
    ) -> Result<W::Note, Stop> {
        if let Some(note) = self.known(&root.position, root.seat)
            && W::answers(note, root.question)
        {
            return Ok(note);
        }
        let answer = self.run(team, &root, meter);
        for worker in &mut self.workers {
            worker.clear(&self.marks);
        }
        answer
    }

    fn run<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        root: &Root<P, W::Question>,
        meter: &Meter,
    ) -> Result<W::Note, Stop> {
        if !self.memo.finish_growing(meter) {
            return Err(Stop::Budget);
        }
        self.workers[0].root = Some(root.clone());
        let mut may_call_for_help = meter.threads() > 1;
        let time_for_help = self.workers[0].nodes + NODES_ALONE;
        let mut threads = 1;
        loop {
            if may_call_for_help && self.workers[0].nodes >= time_for_help {
                may_call_for_help = false;
                threads = self.call_for_help(team, root, meter);
            }
            let free_bytes = match self.make_room(team, threads, meter) {
                Some(bytes) => bytes,
                None if threads > 1 => {
                    threads = 1;
                    self.dismiss_helpers(team);
                    continue;
                }
                None => {
                    meter.give_up(Stopped::Memory);
                    return Err(Stop::Budget);
                }
            };
            if self.memo.is_growing() {
                return Err(Stop::Budget);
            }
            let most_nodes = if may_call_for_help {
                time_for_help - self.workers[0].nodes
            } else {
                u64::MAX
            };
            self.hold_shift(team, threads, free_bytes, most_nodes, meter);
            if let Some(answer) = self.end_shift(threads)? {
                return Ok(answer);
            }
            team.watch_for_state()?;
        }
    }

    /// Gives each further thread the question, and returns how many threads there are now.
    fn call_for_help<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        root: &Root<P, W::Question>,
        meter: &Meter,
    ) -> usize {
        let walk = &self.workers[0].walk;
        if walk.depth() > DEEPEST_SHARED {
            return 1;
        }
        while self.workers.len() < meter.threads() {
            let Some(fork) = self.workers[0].walk.fork() else {
                return 1;
            };
            self.workers.push(Worker::new(fork));
            self.marks = Marks::new();
        }
        let threads = team.recruit(meter);
        for worker in &mut self.workers[1..threads] {
            worker.root = Some(root.clone());
        }
        threads
    }

    fn dismiss_helpers<R: Rules>(&mut self, team: &mut Team<R>) {
        team.dismiss_helpers(0);
        for mut worker in self.workers.drain(1..) {
            worker.clear(&self.marks);
        }
    }

    /// Returns the bytes that the next shift may take, unless there is no room for one.
    fn make_room<R: Rules<Position = P>>(
        &mut self,
        team: &Team<R>,
        threads: usize,
        meter: &Meter,
    ) -> Option<usize> {
        let lines = self
            .workers
            .iter()
            .map(|worker| worker.walk.bytes(&team.rules));
        let beside = team.bytes() + lines.sum::<usize>();
        let memory = meter.memory();
        let free = |memo: &Memo<P, W::Note>| memory.saturating_sub(beside + memo.bytes());
        let is_tight = |memo: &Memo<P, W::Note>| free(memo) <= memory / LAST_SHARE;

        if self.memo.is_crowded() {
            self.memo.grow(
                memory.saturating_sub(beside + memory / SPARE_SHARE),
                threads,
                meter,
            );
        }
        let may_free_enough = self.memo.owned / 2 > memory / LAST_SHARE;
        if self.when_full == WhenFull::Forget
            && !self.memo.is_growing()
            && (self.memo.is_crowded() || (is_tight(&self.memo) && may_free_enough))
        {
            self.memo
                .forget_half(|position| team.rules.heap_bytes(position), meter);
        }
        meter.report_memory(beside + self.memo.bytes());
        let is_full = is_tight(&self.memo) || (self.memo.is_crowded() && !meter.is_spent());
        // Half, since arrays double and one step may list very many moves.
        (!is_full).then(|| free(&self.memo) / 2)
    }

    fn hold_shift<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        threads: usize,
        free_bytes: usize,
        most_nodes: u64,
        meter: &Meter,
    ) {
        let shift = Shift {
            meter,
            marks: &self.marks,
            known: team.known,
            may_cycle: self.may_cycle,
            most_added: self.memo.room().div_ceil(threads),
            most_bytes: free_bytes / threads,
            most_nodes,
            is_over: (threads > 1).then(AtomicBool::default),
        };
        if threads == 1 {
            return self.workers[0].work(&mut team.rules, self.memo.sole(), &shift);
        }
        let all_rules = std::iter::once(&mut team.rules).chain(&mut team.helpers);
        let memo = &self.memo;
        work_together(self.workers.iter_mut().zip(all_rules), |(worker, rules)| {
            worker.work(rules, memo.shared(), &shift);
        });
    }

    /// Counts what the threads have added, and returns an answer if one of them has it.
    fn end_shift(&mut self, threads: usize) -> Result<Option<W::Note>, Stop> {
        let mut end = Ok(None);
        for worker in &mut self.workers[..threads] {
            let tally = std::mem::take(&mut worker.tally);
            self.memo.len += tally.added;
            self.memo.owned += tally.owned;
            let own_end = std::mem::replace(&mut worker.end, Ok(None));
            if urgency(&own_end) > urgency(&end) {
                end = own_end;
            }
        }
        end
    }
}

/// Which of the threads' ends is the shift's.
fn urgency<N>(end: &Result<Option<N>, Stop>) -> u8 {
    match end {
        Ok(None) => 0,
        Err(Stop::Budget) => 1,
        Ok(Some(_)) => 2,
        Err(Stop::Found(_)) => 3,
        Err(Stop::Failed(_)) => 4,
    }
}
