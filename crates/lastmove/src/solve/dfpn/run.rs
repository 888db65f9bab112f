//! Gives jobs their turns, on as many threads as the budget allows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::jobs::Job;
use super::memory::SharedMemory;
use super::proof_numbers::{Child, Line, Probed};
use super::questions::{Goal, Questions};
use super::space::Space;
use crate::answer::outcome::Outcome;
use crate::machine::threads::work_together;
use crate::question::meter::Meter;

/// The positions that a question may expand in its first turn.
const FIRST_TURN: u64 = 256;

/// Most questions are too easy to be worth starting a thread for, so one works alone this long.
const MILLISECONDS_ALONE: u64 = 4;

/// A thread with no job of its own helps with another for this long, and then chooses again.
const MILLISECONDS_OF_HELP: u64 = 64;

/// A job that waits for its turn. The fields are in the order in which they rank it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// The positions that it has had.
    spent: u64,
    job: usize,
}

/// The work of proof numbers on one set of questions.
pub(super) struct Run<'a> {
    memory: &'a SharedMemory,
    questions: &'a Questions<'a>,
    waiting: Mutex<BinaryHeap<Reverse<Waiting>>>,
}

impl<'a> Run<'a> {
    pub fn new(memory: &'a SharedMemory, questions: &'a Questions<'a>) -> Self {
        let jobs = questions.jobs;
        let open = (0..jobs.len()).filter(|&job| jobs[job].is_open());
        let waiting = open.map(|job| Reverse(Waiting { spent: 0, job }));
        Self {
            memory,
            questions,
            waiting: Mutex::new(waiting.collect()),
        }
    }

    /// Works until the questions are over, or for about so many milliseconds. The verdicts are left
    /// in the jobs.
    pub fn advance(&self, space: &mut impl Space, milliseconds: Option<u64>, meter: &Meter) {
        if let Goal::Within(positions) = self.questions.goal {
            return self.work(space, positions, meter);
        }
        let positions = milliseconds.map_or(u64::MAX, |time| time * space.pace());
        let positions_alone = MILLISECONDS_ALONE * space.pace();
        if meter.threads() == 1 || positions <= positions_alone {
            return self.work(space, positions, meter);
        }
        self.work(space, positions_alone, meter);
        let positions = positions - positions_alone;
        if self.questions.is_over(meter) {
            return;
        }
        let mut copies = vec![space.clone(); meter.threads() - 1];
        let spaces = std::iter::once(space).chain(&mut copies);
        work_together(spaces, |space| self.work(space, positions, meter));
    }

    /// Puts the verdict of a job into the table.
    pub fn remember(&self, job: &Job, space: &mut impl Space, meter: &Meter) {
        if let Probed::Open(root) = Child::probe(space, job.step) {
            root.store(job.outcome() == Outcome::Win, &self.memory.table(meter));
        }
    }

    fn waiting(&self) -> MutexGuard<'_, BinaryHeap<Reverse<Waiting>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's share: takes turns until the run is over or so many positions are expanded.
    fn work(&self, space: &mut impl Space, positions: u64, meter: &Meter) {
        let mut line = Line::new(meter);
        while line.expanded < positions && !self.questions.is_over(meter) {
            let next = self.waiting().pop();
            let Some(Reverse(mut turn)) = next else {
                self.help(space, positions - line.expanded, &mut line);
                continue;
            };
            let job = &self.questions.jobs[turn.job];
            let before = line.expanded;
            if job.is_open() {
                // Turns grow geometrically, so that few are spent on finding the way back down.
                let length = (turn.spent / 2).max(FIRST_TURN).min(positions - before);
                self.take_turn(job, length, space, &mut line);
            }
            if job.is_open() {
                turn.spent += line.expanded - before;
                self.waiting().push(Reverse(turn));
            }
        }
    }

    /// Joins the open job that has the fewest threads.
    fn help(&self, space: &mut impl Space, most: u64, line: &mut Line) {
        let open = self.questions.jobs.iter().filter(|job| job.is_open());
        if let Some(job) = open.min_by_key(|job| job.workers.load(Relaxed)) {
            self.take_turn(
                job,
                most.min(MILLISECONDS_OF_HELP * space.pace()),
                space,
                line,
            );
        }
    }

    fn take_turn(&self, job: &Job, positions: u64, space: &mut impl Space, line: &mut Line) {
        let meter = line.meter;
        let mut root = match Child::probe(space, job.step) {
            Probed::Open(root) => root,
            Probed::Decided { opponent_wins } => return self.questions.settle(job, opponent_wins),
        };
        let busy = &*self.memory.busy;
        let is_shared = meter.threads() > 1;
        let until = line.expanded + positions;
        let mut table = self.memory.table(meter);
        root.recall(&table);
        if !root.numbers.is_proved() {
            job.workers.fetch_add(1, Relaxed);
            let mut counted = line.expanded;
            line.begin(root, space, &table);
            loop {
                let left_in_turn = until.saturating_sub(line.expanded);
                let burst = space.pace().min(left_in_turn).min(meter.nodes_left());
                let is_done = line.advance(burst, space, &table, busy, is_shared);
                table.added.fetch_add(line.added, Relaxed);
                line.added = 0;
                meter.count_nodes(line.expanded - counted);
                counted = line.expanded;
                self.questions.report(meter);
                if is_done
                    || line.expanded >= until
                    || !job.is_open()
                    || self.questions.is_over(meter)
                {
                    break;
                }
                // Lets the table grow.
                drop(table);
                table = self.memory.table(meter);
            }
            root.numbers = line.end(space, &table, busy);
            job.workers.fetch_sub(1, Relaxed);
        }
        if root.numbers.is_proved() {
            self.questions.settle(job, root.numbers.win == 0.0);
        }
    }
}
