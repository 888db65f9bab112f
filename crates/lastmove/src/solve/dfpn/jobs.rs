//! Questions that lead to the same position are one job.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::space::{Probe, STEPS_BETWEEN_POLLS, Space};
use crate::answer::outcome::Outcome;
use crate::question::meter::Meter;

/// At this pace or below, probing every step takes longer than merging saves.
const SLOW_PACE: u64 = 16;

/// Merging gets one of so many parts of the time. The steps that it does not reach stay apart.
const MERGING_SHARE: usize = 2;

// A job's verdict, for the player to move after its step.
const LOSS: u8 = 0;
const WIN: u8 = 1;
const OPEN: u8 = 2;

pub(crate) struct Job {
    pub step: u32,
    /// How many questions it answers.
    pub questions: usize,
    verdict: AtomicU8,
    /// How many threads are on it.
    pub workers: AtomicU8,
}

impl Job {
    pub fn new(step: u32) -> Self {
        Self {
            step,
            questions: 0,
            verdict: AtomicU8::new(OPEN),
            workers: AtomicU8::new(0),
        }
    }

    pub fn is_open(&self) -> bool {
        self.verdict.load(Relaxed) == OPEN
    }

    pub fn outcome(&self) -> Outcome {
        match self.verdict.load(Relaxed) {
            LOSS => Outcome::Loss,
            WIN => Outcome::Win,
            _ => Outcome::Unknown,
        }
    }

    /// Notes the verdict. Returns whether this thread is the first to do so.
    pub fn settle(&self, mover_wins: bool) -> bool {
        let verdict = if mover_wins { WIN } else { LOSS };
        self.verdict.swap(verdict, Relaxed) == OPEN
    }
}

/// One job for each step; or for each position, where finding that is cheap. Also each step's job.
///
/// With `settles`, a step that needs no search gets its verdict at once. Otherwise it waits for its
/// turn, so that earlier steps have theirs first.
pub(super) fn merge(
    space: &mut impl Space,
    steps: &[u32],
    settles: bool,
    meter: &Meter,
) -> (Vec<Job>, Vec<usize>) {
    let meter = meter.share(MERGING_SHARE);
    let mut may_probe = space.pace() > SLOW_PACE;
    let mut jobs: Vec<Job> = Vec::new();
    let mut job_of_step = Vec::with_capacity(steps.len());
    let mut by_step = HashMap::new();
    let mut by_position = HashMap::new();
    for &step in steps {
        let job = match by_step.get(&step) {
            Some(&job) => job,
            None => {
                if may_probe && (by_step.len() + 1) % STEPS_BETWEEN_POLLS == 0 {
                    may_probe = !meter.is_spent();
                }
                let fresh = Job::new(step);
                let mut job = jobs.len();
                match may_probe.then(|| space.probe(step)) {
                    Some(Probe::Open { key, flipped, .. }) => {
                        job = *by_position.entry((key, flipped)).or_insert(job);
                    }
                    Some(Probe::Known(mover_wins)) if settles => {
                        fresh.settle(mover_wins);
                    }
                    _ => {}
                }
                if job == jobs.len() {
                    jobs.push(fresh);
                }
                by_step.insert(step, job);
                job
            }
        };
        jobs[job].questions += 1;
        job_of_step.push(job);
    }
    (jobs, job_of_step)
}
