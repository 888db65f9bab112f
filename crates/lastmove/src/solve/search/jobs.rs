//! Questions that lead to the same position are one job.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::space::{Probe, Space};
use crate::outcome::Outcome;

/// At this pace or below, probing every step takes too long for a loop that never polls.
const SLOW_PACE: u64 = 16;

// A job's verdict, for the player to move after its step.
const LOSS: u8 = 0;
const WIN: u8 = 1;
const OPEN: u8 = 2;

pub(super) struct Job {
    pub step: u32,
    /// How many questions it answers.
    pub questions: usize,
    verdict: AtomicU8,
    /// How many threads are on it.
    pub workers: AtomicU8,
}

impl Job {
    fn new(step: u32) -> Self {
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
pub(super) fn merge(space: &mut impl Space, steps: &[u32]) -> (Vec<Job>, Vec<usize>) {
    let mut jobs = Vec::new();
    let mut job_of_step = Vec::with_capacity(steps.len());
    let mut by_step = HashMap::new();
    let mut by_position = HashMap::new();
    for &step in steps {
        let new_job = jobs.len();
        let job = *by_step
            .entry(step)
            .or_insert_with(|| match position_after(space, step) {
                Some(position) => *by_position.entry(position).or_insert(new_job),
                None => new_job,
            });
        if job == new_job {
            jobs.push(Job::new(step));
        }
        jobs[job].questions += 1;
        job_of_step.push(job);
    }
    (jobs, job_of_step)
}

/// The key that a step leads to and whether the turn is flipped, if it is open and cheap to probe.
fn position_after(space: &mut impl Space, step: u32) -> Option<(u128, bool)> {
    if space.pace() <= SLOW_PACE {
        return None;
    }
    match space.probe(step) {
        Probe::Open { key, flipped, .. } => Some((key, flipped)),
        Probe::Known(_) => None,
    }
}
