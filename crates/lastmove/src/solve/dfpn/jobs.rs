//! Questions that lead to the same position are one job.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::space::{Probed, SearchSpace};
use super::tuning;
use crate::answer::Outcome;
use crate::question::Meter;

// A job's verdict, for the player to move after its step.
const LOSS: u8 = 0;
const WIN: u8 = 1;
const OPEN: u8 = 2;

pub(crate) struct SearchJob {
    pub step: u32,
    /// How many questions it answers.
    pub questions: usize,
    verdict: AtomicU8,
    /// How many threads are on it.
    pub threads: AtomicU8,
}

impl SearchJob {
    pub fn new(step: u32) -> Self {
        Self {
            step,
            questions: 0,
            verdict: AtomicU8::new(OPEN),
            threads: AtomicU8::new(0),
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
    space: &mut impl SearchSpace,
    steps: &[u32],
    settles: bool,
    meter: &Meter,
) -> (Vec<SearchJob>, Vec<usize>) {
    let meter = meter.share(tuning::MERGING_SHARE);
    let mut may_probe = space.nodes_per_millisecond() > tuning::LEAST_SPEED_FOR_MERGING;
    let mut jobs: Vec<SearchJob> = Vec::new();
    let mut job_of_step = Vec::with_capacity(steps.len());
    let mut by_step = HashMap::new();
    let mut by_position = HashMap::new();
    for &step in steps {
        let job = match by_step.get(&step) {
            Some(&job) => job,
            None => {
                if may_probe && (by_step.len() + 1) % tuning::STEPS_BETWEEN_POLLS == 0 {
                    may_probe = !meter.is_spent();
                }
                let fresh = SearchJob::new(step);
                let mut job = jobs.len();
                match may_probe.then(|| space.probe(step)) {
                    Some(Probed::Open { key, flipped, .. }) => {
                        job = *by_position.entry((key, flipped)).or_insert(job);
                    }
                    Some(Probed::Known(mover_wins)) if settles => {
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
