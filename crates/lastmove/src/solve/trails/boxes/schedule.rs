//! Which opening is searched next, and for how long.
//!
//! *Short turns* go round all openings, so that easy ones never wait. Between them, the opening
//! that stands for most words gets a *long turn*, since its boxes often settle many others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tuning;
use crate::solve::dfpn::{Goal, SearchJob};

#[derive(Debug, Clone, Copy)]
pub(super) struct JobTurn {
    pub job: usize,
    pub positions: u64,
    /// How the job ranked, if the turn is a short one.
    short: Option<ShortTurnRank>,
}

/// A job that waits for a short turn. The fields are in the order in which they rank it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ShortTurnRank {
    short_work: u64,
    place_by_weight: usize,
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// The jobs, the heaviest first.
    by_weight: Vec<usize>,
    /// For each job.
    threads: Vec<u8>,
    waiting: BinaryHeap<Reverse<ShortTurnRank>>,
    /// The positions that short turns and long turns have searched.
    short_work: u64,
    long_work: u64,
    /// What `short_work` was when a short turn last decided a job.
    at_last_success: u64,
    /// The positions that long turns may still search before the next short one.
    long_credit: f32,
    goal: Goal,
}

impl Schedule {
    pub fn new(jobs: &[SearchJob], goal: Goal) -> Self {
        let mut by_weight: Vec<usize> = (0..jobs.len()).collect();
        if goal == Goal::All {
            by_weight.sort_by_key(|&job| Reverse(jobs[job].questions));
        }
        let first_rank = |place_by_weight| ShortTurnRank {
            short_work: 0,
            place_by_weight,
        };
        Self {
            by_weight,
            waiting: (0..jobs.len()).map(first_rank).map(Reverse).collect(),
            threads: vec![0; jobs.len()],
            short_work: 0,
            long_work: 0,
            at_last_success: 0,
            long_credit: 0.0,
            goal,
        }
    }

    /// `None` if no job is open.
    pub fn next(&mut self, jobs: &[SearchJob]) -> Option<JobTurn> {
        let is_first_round =
            matches!(self.waiting.peek(), Some(Reverse(next)) if next.short_work == 0);
        let wants_long = !is_first_round && self.long_credit > 0.0;
        let short = (!wants_long).then(|| self.short_turn(jobs)).flatten();
        let turn = short.or_else(|| self.long_turn(jobs))?;
        self.threads[turn.job] += 1;
        Some(turn)
    }

    fn short_turn(&mut self, jobs: &[SearchJob]) -> Option<JobTurn> {
        loop {
            let Reverse(next) = self.waiting.pop()?;
            let job = self.by_weight[next.place_by_weight];
            if jobs[job].is_open() {
                return Some(JobTurn {
                    job,
                    positions: next.short_work.max(tuning::FIRST_TURN),
                    short: Some(next),
                });
            }
        }
    }

    fn long_turn(&mut self, jobs: &[SearchJob]) -> Option<JobTurn> {
        let by_weight = self.by_weight.iter().copied();
        let open = by_weight.filter(|&job| jobs[job].is_open());
        let job = open.min_by_key(|&job| self.threads[job])?;
        let least = tuning::FIRST_TURN.max(self.long_work / tuning::LONG_TURN_SHARE);
        Some(JobTurn {
            job,
            positions: least.max(self.long_credit as u64),
            short: None,
        })
    }

    /// Ends a turn that searched so many positions.
    pub fn finish(&mut self, turn: JobTurn, searched: u64, jobs: &[SearchJob]) {
        self.threads[turn.job] -= 1;
        let is_open = jobs[turn.job].is_open();
        let Some(mut rank) = turn.short else {
            self.long_work += searched;
            self.long_credit = (self.long_credit - searched as f32).min(0.0);
            if !is_open {
                self.retry_all(jobs);
            }
            return;
        };
        self.short_work += searched;
        if !is_open {
            self.at_last_success = self.short_work;
        }
        if self.goal == Goal::All {
            self.long_credit += self.long_ratio() * searched as f32;
        }
        if is_open {
            rank.short_work += searched.max(1);
            self.waiting.push(Reverse(rank));
        }
    }

    /// Grows with the square of how far the short turns have gone past their last success.
    fn long_ratio(&self) -> f32 {
        let first_round = tuning::FIRST_TURN * self.by_weight.len() as u64;
        let at_last_success = self.at_last_success.max(first_round);
        let growth = self.short_work as f32 / at_last_success as f32;
        (tuning::LEAST_LONG_RATIO * growth * growth).min(tuning::MOST_LONG_RATIO)
    }

    /// After a long turn has decided its job, the new boxes may settle other jobs at little cost.
    fn retry_all(&mut self, jobs: &[SearchJob]) {
        let mut waiting = std::mem::take(&mut self.waiting).into_vec();
        waiting.retain(|Reverse(next)| jobs[self.by_weight[next.place_by_weight]].is_open());
        for Reverse(next) in &mut waiting {
            next.short_work /= 2;
        }
        self.waiting = waiting.into();
    }
}
