//! Gives jobs their turns, on as many threads as the budget allows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::jobs::Job;
use super::memory::SharedMemory;
use super::proof_numbers::{Child, Line, Probed};
use super::space::Space;
use crate::meter::Meter;

/// The positions that a question may expand in its first turn.
const FIRST_TURN: u64 = 256;

/// Most questions are too easy to be worth starting a thread for, so one works alone this long.
const MILLISECONDS_ALONE: u64 = 4;

/// A thread with no job of its own helps with another for this long, and then chooses again.
const MILLISECONDS_OF_HELP: u64 = 64;

/// When a search may stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// When every question is answered.
    All,
    /// As soon as one is a loss, which makes the move that leads there a winning one.
    OneLoss,
    /// When all are answered, or about this many positions are expanded. Uses one thread.
    Within(u64),
}

/// A job that waits for its turn. The fields are in the order in which they rank it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// The positions that it has had.
    spent: u64,
    job: usize,
}

/// The work on one set of questions.
pub(super) struct Run<'a> {
    memory: &'a SharedMemory,
    jobs: &'a [Job],
    waiting: Mutex<BinaryHeap<Reverse<Waiting>>>,
    goal: Goal,
    meter: &'a Meter,
    open_jobs: AtomicUsize,
    questions: usize,
    decided_questions: AtomicUsize,
    /// The goal is one loss, and there is one.
    has_enough: AtomicBool,
}

impl<'a> Run<'a> {
    pub fn new(memory: &'a SharedMemory, jobs: &'a [Job], goal: Goal, meter: &'a Meter) -> Self {
        let open = (0..jobs.len()).filter(|&job| jobs[job].is_open());
        let waiting: BinaryHeap<_> = open.map(|job| Reverse(Waiting { spent: 0, job })).collect();
        let settled = jobs.iter().filter(|job| !job.is_open());

        Self {
            memory,
            jobs,
            open_jobs: AtomicUsize::new(waiting.len()),
            waiting: Mutex::new(waiting),

            goal,
            meter,

            questions: jobs.iter().map(|job| job.questions).sum(),
            decided_questions: AtomicUsize::new(settled.map(|job| job.questions).sum()),
            has_enough: AtomicBool::new(false),
        }
    }

    /// Works until the goal is reached or the budget ends. The verdicts are left in the jobs.
    pub fn finish(&self, space: &mut impl Space) {
        if let Goal::Within(positions) = self.goal {
            self.work(space, positions);
            return;
        }
        let positions_alone = if self.meter.threads() > 1 {
            MILLISECONDS_ALONE * space.pace()
        } else {
            u64::MAX
        };
        self.work(space, positions_alone);
        std::thread::scope(|scope| {
            for _ in 1..self.meter.threads() {
                if self.is_over() {
                    break;
                }
                let mut space = space.clone();
                // A thread that cannot be started only makes the search slower.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.work(&mut space, u64::MAX));
            }
            self.work(space, u64::MAX);
        });
    }

    fn is_over(&self) -> bool {
        self.has_enough.load(Relaxed) || self.open_jobs.load(Relaxed) == 0 || self.meter.is_spent()
    }

    fn waiting(&self) -> MutexGuard<'_, BinaryHeap<Reverse<Waiting>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's share: takes turns until the run is over or so many positions are expanded.
    fn work(&self, space: &mut impl Space, positions: u64) {
        let mut line = Line::new(self.meter);
        while line.expanded < positions && !self.is_over() {
            let next = self.waiting().pop();
            let Some(Reverse(mut turn)) = next else {
                self.help(space, &mut line);
                continue;
            };
            let job = &self.jobs[turn.job];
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
    fn help(&self, space: &mut impl Space, line: &mut Line) {
        let open = self.jobs.iter().filter(|job| job.is_open());
        if let Some(job) = open.min_by_key(|job| job.workers.load(Relaxed)) {
            self.take_turn(job, MILLISECONDS_OF_HELP * space.pace(), space, line);
        }
    }

    fn take_turn(&self, job: &Job, positions: u64, space: &mut impl Space, line: &mut Line) {
        let mut root = match Child::probe(space, job.step) {
            Probed::Open(root) => root,
            Probed::Decided { opponent_wins } => return self.settle(job, opponent_wins),
        };
        let busy = &*self.memory.busy;
        let is_shared = self.meter.threads() > 1;
        let until = line.expanded + positions;
        let mut table = self.memory.table(self.meter);
        root.recall(&table);
        if !root.numbers.is_proved() {
            job.workers.fetch_add(1, Relaxed);
            let mut counted = line.expanded;
            line.begin(root, space, &table);
            loop {
                let left_in_turn = until.saturating_sub(line.expanded);
                let burst = space.pace().min(left_in_turn).min(self.meter.nodes_left());
                let is_done = line.advance(burst, space, &table, busy, is_shared);
                table.added.fetch_add(line.added, Relaxed);
                line.added = 0;
                self.meter.count_nodes(line.expanded - counted);
                counted = line.expanded;
                self.report();
                if is_done || line.expanded >= until || !job.is_open() || self.is_over() {
                    break;
                }
                // Lets the table grow.
                drop(table);
                table = self.memory.table(self.meter);
            }
            root.numbers = line.end(space, &table, busy);
            job.workers.fetch_sub(1, Relaxed);
        }
        if root.numbers.is_proved() {
            self.settle(job, root.numbers.win == 0.0);
        }
    }

    fn settle(&self, job: &Job, mover_wins: bool) {
        let is_first = job.settle(mover_wins);
        if is_first {
            self.open_jobs.fetch_sub(1, Relaxed);
            self.decided_questions.fetch_add(job.questions, Relaxed);
        }
        if self.goal == Goal::OneLoss && !mover_wins {
            self.has_enough.store(true, Relaxed);
        }
    }

    fn report(&self) {
        if !matches!(self.goal, Goal::Within(_)) {
            let decided = self.decided_questions.load(Relaxed);
            self.meter.report(decided, self.questions);
        }
    }
}
