//! Which opening is searched next, and for how long.
//!
//! Sweeps give each opening a turn, so that easy ones never wait. Between them, the opening that
//! stands for most words is searched at length: its boxes often settle many others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solve::dfpn::{Goal, Job};

const FIRST_TURN: u64 = 100;

/// A turn in depth is at least one part in so many of all before it.
const DEPTH_GROWTH: u64 = 4;

/// The positions that go into depth for each that is swept: while sweeps decide jobs, and at most
/// when they have long decided none.
const DEPTH_WHILE_SWEEPS_PAY: f32 = 0.125;
const DEPTH_WHILE_THEY_STALL: f32 = 12.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Sweep,
    Depth,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub job: usize,
    pub positions: u64,
    purpose: Purpose,
}

/// A job that waits for a sweep. The fields are in the order in which they rank it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    swept: u64,
    place_by_weight: usize,
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// The jobs, the heaviest first.
    by_weight: Vec<usize>,
    /// For each job.
    waits: Vec<Waiting>,
    workers: Vec<u8>,
    waiting: BinaryHeap<Reverse<Waiting>>,
    /// The positions that have gone into each purpose.
    swept: u64,
    in_depth: u64,
    /// Those that have been swept since a sweep last decided a job.
    swept_in_vain: u64,
    /// The positions that depth may still have before the next sweep.
    depth_credit: f32,
    goal: Goal,
}

impl Schedule {
    pub fn new(jobs: &[Job], goal: Goal) -> Self {
        let mut by_weight: Vec<usize> = (0..jobs.len()).collect();
        if goal == Goal::All {
            by_weight.sort_by_key(|&job| Reverse(jobs[job].questions));
        }
        let mut waits = vec![
            Waiting {
                swept: 0,
                place_by_weight: 0
            };
            jobs.len()
        ];
        for (place, &job) in by_weight.iter().enumerate() {
            waits[job].place_by_weight = place;
        }
        Self {
            by_weight,
            waiting: waits.iter().copied().map(Reverse).collect(),
            waits,
            workers: vec![0; jobs.len()],
            swept: 0,
            in_depth: 0,
            swept_in_vain: 0,
            depth_credit: 0.0,
            goal,
        }
    }

    /// `None` if no job is open.
    pub fn next(&mut self, jobs: &[Job]) -> Option<Turn> {
        let is_first_sweep = self
            .waiting
            .peek()
            .is_some_and(|Reverse(next)| next.swept == 0);
        let wants_depth = !is_first_sweep && self.depth_credit > 0.0;
        let mut turn = None;
        if !wants_depth {
            turn = self.sweep(jobs);
        }
        let turn = turn.or_else(|| self.depth(jobs))?;
        self.workers[turn.job] += 1;
        Some(turn)
    }

    fn sweep(&mut self, jobs: &[Job]) -> Option<Turn> {
        loop {
            let Reverse(next) = self.waiting.pop()?;
            let job = self.by_weight[next.place_by_weight];
            if jobs[job].is_open() {
                return Some(Turn {
                    job,
                    positions: next.swept.max(FIRST_TURN),
                    purpose: Purpose::Sweep,
                });
            }
        }
    }

    fn depth(&mut self, jobs: &[Job]) -> Option<Turn> {
        let open = self
            .by_weight
            .iter()
            .copied()
            .filter(|&job| jobs[job].is_open());
        let job = open.min_by_key(|&job| self.workers[job])?;
        Some(Turn {
            job,
            positions: (self.depth_credit as u64)
                .max(self.in_depth / DEPTH_GROWTH)
                .max(FIRST_TURN),
            purpose: Purpose::Depth,
        })
    }

    /// Ends a turn that searched so many positions.
    pub fn finish(&mut self, turn: Turn, searched: u64, jobs: &[Job]) {
        self.workers[turn.job] -= 1;
        let is_open = jobs[turn.job].is_open();
        if turn.purpose == Purpose::Depth {
            self.in_depth += searched;
            self.depth_credit = (self.depth_credit - searched as f32).min(0.0);
            if !is_open {
                self.retry_all(jobs);
            }
            return;
        }
        self.swept += searched;
        self.swept_in_vain = if is_open {
            self.swept_in_vain + searched
        } else {
            0
        };
        if self.goal == Goal::All {
            self.depth_credit += self.depth_rate() * searched as f32;
        }
        if is_open {
            self.waits[turn.job].swept += searched.max(1);
            self.waiting.push(Reverse(self.waits[turn.job]));
        }
    }

    /// Grows with the square of how far the sweeps have gone past their last success.
    fn depth_rate(&self) -> f32 {
        let first_sweep = FIRST_TURN * self.by_weight.len() as u64;
        let at_last_success = (self.swept - self.swept_in_vain).max(first_sweep);
        let drought = self.swept as f32 / at_last_success as f32;
        (DEPTH_WHILE_SWEEPS_PAY * drought * drought).min(DEPTH_WHILE_THEY_STALL)
    }

    /// After a success in depth, the new boxes may settle other jobs at little cost.
    fn retry_all(&mut self, jobs: &[Job]) {
        let mut waiting = std::mem::take(&mut self.waiting).into_vec();
        waiting.retain(|Reverse(next)| jobs[self.by_weight[next.place_by_weight]].is_open());
        for Reverse(next) in &mut waiting {
            next.swept /= 2;
            self.waits[self.by_weight[next.place_by_weight]] = *next;
        }
        self.waiting = waiting.into();
    }
}
