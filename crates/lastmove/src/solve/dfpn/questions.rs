//! The jobs of one call, and how far they are answered. Every search that works on them shares this.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::jobs::Job;
use crate::answer::preview::Preview;
use crate::question::meter::Meter;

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

pub(crate) struct Questions<'a> {
    pub jobs: &'a [Job],
    pub goal: Goal,
    open_jobs: AtomicUsize,
    total: usize,
    decided: AtomicUsize,
    /// The goal is one loss, and there is one.
    has_enough: AtomicBool,
    preview: Preview,
}

impl<'a> Questions<'a> {
    pub fn new(jobs: &'a [Job], goal: Goal) -> Self {
        let settled = jobs.iter().filter(|job| !job.is_open());
        Self {
            jobs,
            goal,
            open_jobs: AtomicUsize::new(jobs.iter().filter(|job| job.is_open()).count()),
            total: jobs.iter().map(|job| job.questions).sum(),
            decided: AtomicUsize::new(settled.map(|job| job.questions).sum()),
            has_enough: AtomicBool::new(false),
            preview: Preview::default(),
        }
    }

    pub fn shown_to(self, preview: Preview) -> Self {
        Self { preview, ..self }
    }

    pub fn open_jobs(&self) -> usize {
        self.open_jobs.load(Relaxed)
    }

    /// Whether the goal is reached or the budget spent. It polls.
    pub fn is_over(&self, meter: &Meter) -> bool {
        self.has_enough.load(Relaxed) || self.open_jobs() == 0 || meter.is_spent()
    }

    pub fn settle(&self, job: &Job, mover_wins: bool) {
        let is_first = job.settle(mover_wins);
        if is_first {
            self.open_jobs.fetch_sub(1, Relaxed);
            self.decided.fetch_add(job.questions, Relaxed);
        }
        if self.goal == Goal::OneLoss && !mover_wins {
            self.has_enough.store(true, Relaxed);
        }
    }

    pub fn report(&self, meter: &Meter) {
        if !matches!(self.goal, Goal::Within(_)) {
            meter.report(self.decided.load(Relaxed), self.total);
            self.preview
                .offer(&|| self.jobs.iter().map(Job::outcome).collect());
        }
    }
}
