//! Questions that lead to the same position are one job.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU8;

use hashbrown::HashMap;

use super::space::{Probed, SearchSpace};
use super::tuning;
use crate::answer::Outcome;
use crate::question::Meter;

pub(crate) struct SearchJob {
    pub step: u32,
    /// How many questions it answers.
    pub questions: usize,
    /// Whether the player to move after its step wins, once that is known.
    pub verdict: OnceLock<bool>,
    /// How many threads are on it.
    pub threads: AtomicU8,
}

impl SearchJob {
    pub fn new(step: u32) -> Self {
        Self {
            step,
            questions: 0,
            verdict: OnceLock::new(),
            threads: AtomicU8::new(0),
        }
    }

    pub fn is_open(&self) -> bool {
        self.verdict.get().is_none()
    }

    pub fn outcome(&self) -> Outcome {
        let verdict = self.verdict.get().copied();
        verdict.map_or(Outcome::Unknown, Outcome::win_if)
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
    let mut by_step = HashMap::new();
    let mut by_position = HashMap::new();
    let job_of = |&step: &u32| {
        let distinct = by_step.len() + 1;
        let job = *by_step.entry(step).or_insert_with(|| {
            if may_probe && distinct % tuning::STEPS_BETWEEN_POLLS == 0 {
                may_probe = !meter.is_spent();
            }
            let mut fresh = SearchJob::new(step);
            let mut job = jobs.len();
            match may_probe.then(|| space.probe(step)) {
                Some(Probed::Open { key, flipped, .. }) => {
                    job = *by_position.entry((key, flipped)).or_insert(job);
                }
                Some(Probed::Known(mover_wins)) if settles => fresh.verdict = mover_wins.into(),
                _ => {}
            }
            if job == jobs.len() {
                jobs.push(fresh);
            }
            job
        });
        jobs[job].questions += 1;
        job
    };
    let job_of_step = steps.iter().map(job_of).collect();
    (jobs, job_of_step)
}
