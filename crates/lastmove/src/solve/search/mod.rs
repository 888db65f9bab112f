//! Search for games that always end, many questions at a time.
//!
//! Questions take turns, the one that has had least first, so easy ones never wait for hard ones.
//! Threads take different questions while there are enough, and share them after that.

mod proof_numbers;
mod table;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use hashbrown::HashMap;
use proof_numbers::{Busy, Child, Line};
use table::Table;

use crate::meter::Meter;
use crate::outcome::Outcome;

/// The positions that a question may expand in its first turn.
const FIRST_TURN: u64 = 256;

/// How many positions, at least, must still be proved to show that the mover wins, or loses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Numbers {
    pub win: f32,
    pub loss: f32,
}

impl Numbers {
    const NEVER: f32 = (1u128 << 110) as f32;
    const WON: Self = Self {
        win: 0.0,
        loss: Self::NEVER,
    };
    const LOST: Self = Self {
        win: Self::NEVER,
        loss: 0.0,
    };

    #[inline(always)]
    fn is_proved(self) -> bool {
        self.win == 0.0 || self.loss == 0.0
    }

    #[inline(always)]
    fn swapped_if(self, swap: bool) -> Self {
        if swap {
            Self {
                win: self.loss,
                loss: self.win,
            }
        } else {
            self
        }
    }
}

/// What can be said of the position after a step without searching it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Probe {
    /// Whether the player to move there wins.
    Known(bool),
    /// After any forced moves, an odd number of them if `flipped`, play stands at a position that
    /// has a move. Positions with the same `key` must be the same game. `guess` is at least 1.
    Open {
        key: u128,
        flipped: bool,
        guess: Numbers,
    },
}

/// A game's positions, walked by making and unmaking steps.
pub(crate) trait Space: Clone + Send {
    fn probe(&mut self, step: u32) -> Probe;

    /// Goes to the position of a step that `probe` left open.
    fn make(&mut self, step: u32);

    fn unmake(&mut self);

    /// Adds the steps that can be made here. Moves known to lose may be left out.
    fn moves(&mut self, steps: &mut Vec<u32>);

    /// How many positions can be expanded in about a millisecond.
    fn pace(&self) -> u64;
}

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

/// A search's memory, which outlives its questions.
#[derive(Debug)]
pub(crate) struct Searcher {
    table: RwLock<Table>,
    resizing: Mutex<()>,
    busy: Box<Busy>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self {
            table: RwLock::default(),
            resizing: Mutex::default(),
            busy: Box::new(std::array::from_fn(|_| AtomicU8::new(0))),
        }
    }
}

impl Searcher {
    /// For each step, the outcome for the player to move after it.
    pub fn decide(
        &self,
        space: &mut impl Space,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let (jobs, job_of) = merge(space, steps);
        let turns = Mutex::new((0..jobs.len()).map(|job| Reverse((0, job))).collect());
        let run = Run {
            searcher: self,
            turns,
            goal,
            meter,
            open_jobs: AtomicUsize::new(jobs.len()),
            jobs,
            questions: steps.len(),
            decided: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
        };
        match goal {
            Goal::Within(positions) => run.work(space, positions),
            _ => {
                // Most questions are too easy to be worth starting a thread for.
                run.work(
                    space,
                    if meter.threads() > 1 {
                        4 * space.pace()
                    } else {
                        u64::MAX
                    },
                );
                std::thread::scope(|scope| {
                    for _ in (1..meter.threads()).take_while(|_| !run.is_over()) {
                        let (mut space, run) = (space.clone(), &run);
                        // A thread that cannot be started only makes the search slower.
                        let _ = std::thread::Builder::new()
                            .spawn_scoped(scope, move || run.work(&mut space, u64::MAX));
                    }
                    run.work(space, u64::MAX);
                });
            }
        }
        let outcome = |job: &Job| {
            [Outcome::Loss, Outcome::Win, Outcome::Unknown][usize::from(job.verdict.load(Relaxed))]
        };
        job_of
            .into_iter()
            .map(|job| outcome(&run.jobs[job]))
            .collect()
    }

    /// The table, at the size that it should have now.
    fn table(&self, meter: &Meter) -> RwLockReadGuard<'_, Table> {
        let read = || self.table.read().unwrap_or_else(PoisonError::into_inner);
        // The rest is for the lines of search and the game itself.
        let memory = meter.memory() - meter.memory() / 16;
        let table = read();
        meter.report_memory(table.bytes());
        if table.wanted_len(memory) == table.len() {
            return table;
        }
        drop(table);
        // Only one thread may wait to write. A second would starve once the others read again.
        let _resizing = self.resizing.lock().unwrap_or_else(PoisonError::into_inner);
        let (wanted, len) = {
            let table = read();
            (table.wanted_len(memory), table.len())
        };
        if wanted != len {
            self.table
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .resize(wanted);
        }
        read()
    }
}

const OPEN: u8 = 2;

struct Job {
    step: u32,
    /// How many questions it answers.
    questions: usize,
    /// Whether the mover wins, or `OPEN`.
    verdict: AtomicU8,
    workers: AtomicU8,
}

impl Job {
    fn is_open(&self) -> bool {
        self.verdict.load(Relaxed) == OPEN
    }
}

/// One job for each step; or for each position, where finding that is cheap. Also each step's job.
fn merge(space: &mut impl Space, steps: &[u32]) -> (Vec<Job>, Vec<usize>) {
    let (mut jobs, mut by_step, mut by_position) = (Vec::new(), HashMap::new(), HashMap::new());
    let job_of = |&step: &u32| {
        let job = *by_step.entry(step).or_insert_with(|| {
            let job = match (space.pace() > 16).then(|| space.probe(step)) {
                Some(Probe::Open { key, flipped, .. }) => {
                    *by_position.entry((key, flipped)).or_insert(jobs.len())
                }
                _ => jobs.len(),
            };
            jobs.extend((job == jobs.len()).then(|| Job {
                step,
                questions: 0,
                verdict: AtomicU8::new(OPEN),
                workers: AtomicU8::new(0),
            }));
            job
        });
        jobs[job].questions += 1;
        job
    };
    let job_of = steps.iter().map(job_of).collect();
    (jobs, job_of)
}

struct Run<'a> {
    searcher: &'a Searcher,
    jobs: Vec<Job>,
    /// The waiting jobs, each with the positions that it has had.
    turns: Mutex<BinaryHeap<Reverse<(u64, usize)>>>,
    goal: Goal,
    meter: &'a Meter,
    open_jobs: AtomicUsize,
    questions: usize,
    decided: AtomicUsize,
    is_over: AtomicBool,
}

impl Run<'_> {
    fn is_over(&self) -> bool {
        self.is_over.load(Relaxed) || self.open_jobs.load(Relaxed) == 0 || self.meter.is_spent()
    }

    fn work(&self, space: &mut impl Space, positions: u64) {
        let mut line = Line::default();
        while line.expanded < positions && !self.is_over() {
            let waiting = self
                .turns
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop();
            let Some(Reverse((spent, index))) = waiting else {
                let least_crowded = self
                    .jobs
                    .iter()
                    .filter(|job| job.is_open())
                    .min_by_key(|job| job.workers.load(Relaxed));
                least_crowded
                    .into_iter()
                    .for_each(|job| self.take_turn(job, 64 * space.pace(), space, &mut line));
                continue;
            };
            let (job, before) = (&self.jobs[index], line.expanded);
            if job.is_open() {
                self.take_turn(
                    job,
                    (spent / 2).max(FIRST_TURN).min(positions - before),
                    space,
                    &mut line,
                );
            }
            if job.is_open() {
                self.turns
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(Reverse((spent + line.expanded - before, index)));
            }
        }
    }

    fn take_turn(&self, job: &Job, positions: u64, space: &mut impl Space, line: &mut Line) {
        let mut root = match Child::probe(space, job.step) {
            Ok(root) => root,
            Err(wins) => return self.settle(job, wins),
        };
        let (busy, until) = (&*self.searcher.busy, line.expanded + positions);
        let mut table = self.searcher.table(self.meter);
        root.recall(&table);
        if !root.numbers.is_proved() {
            job.workers.fetch_add(1, Relaxed);
            let mut counted = line.expanded;
            line.begin(root, space, &table);
            loop {
                let burst = space
                    .pace()
                    .min(until.saturating_sub(line.expanded))
                    .min(self.meter.nodes_left());
                let is_proved = line.advance(burst, space, &table, busy, self.meter.threads() > 1);
                table
                    .added
                    .fetch_add(std::mem::take(&mut line.added), Relaxed);
                self.meter.count_nodes(line.expanded - counted);
                counted = line.expanded;
                self.report();
                if is_proved || line.expanded >= until || !job.is_open() || self.is_over() {
                    break;
                }
                // Lets the table grow.
                drop(table);
                table = self.searcher.table(self.meter);
            }
            root.numbers = line.end(space, &table, busy);
            job.workers.fetch_sub(1, Relaxed);
        }
        if root.numbers.is_proved() {
            self.settle(job, root.numbers.win == 0.0);
        }
    }

    fn settle(&self, job: &Job, wins: bool) {
        if job.verdict.swap(wins.into(), Relaxed) == OPEN {
            self.open_jobs.fetch_sub(1, Relaxed);
            self.decided.fetch_add(job.questions, Relaxed);
        }
        if self.goal == Goal::OneLoss && !wins {
            self.is_over.store(true, Relaxed);
        }
    }

    fn report(&self) {
        if !matches!(self.goal, Goal::Within(_)) {
            self.meter
                .report(self.decided.load(Relaxed), self.questions);
        }
    }
}
