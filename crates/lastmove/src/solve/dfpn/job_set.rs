//! The jobs of one call, and how many are decided. Both searches of a portfolio share this.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::jobs::SearchJob;
use crate::answer::Preview;
use crate::question::Meter;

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

pub(crate) struct JobSet<'a> {
    pub jobs: &'a [SearchJob],
    pub goal: Goal,
    open_jobs: AtomicUsize,
    total_questions: usize,
    decided: AtomicUsize,
    /// The goal is one loss, and there is one.
    has_enough: AtomicBool,
    pub preview: Preview,
}

impl<'a> JobSet<'a> {
    pub fn new(jobs: &'a [SearchJob], goal: Goal) -> Self {
        let settled = jobs.iter().filter(|job| !job.is_open());
        Self {
            jobs,
            goal,
            open_jobs: AtomicUsize::new(jobs.iter().filter(|job| job.is_open()).count()),
            total_questions: jobs.iter().map(|job| job.questions).sum(),
            decided: AtomicUsize::new(settled.map(|job| job.questions).sum()),
            has_enough: AtomicBool::new(false),
            preview: Preview::default(),
        }
    }

    pub fn open_jobs(&self) -> usize {
        self.open_jobs.load(Relaxed)
    }

    /// Whether the goal is reached or the budget spent. It polls.
    pub fn is_over(&self, meter: &Meter) -> bool {
        self.has_enough.load(Relaxed) || self.open_jobs() == 0 || meter.is_spent()
    }

    pub fn settle(&self, job: &SearchJob, mover_wins: bool) {
        let is_first = job.verdict.set(mover_wins).is_ok();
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
            meter.report(self.decided.load(Relaxed), self.total_questions);
            self.preview
                .offer(&|| self.jobs.iter().map(SearchJob::outcome).collect());
        }
    }
}
