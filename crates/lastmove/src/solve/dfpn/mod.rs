//! Depth-first proof-number search (df-pn), for games that always end, on many questions at once.
//!
//! Questions that lead to one position are one *job*. The job that has had the least work gets the
//! next turn, so easy ones never wait for hard ones. Threads take different jobs while there are
//! enough, and share them after that.

mod costly_proofs;
mod job_set;
mod jobs;
mod line;
mod portfolio;
mod scheduler;
mod shared_table;
pub(crate) mod space;
mod table;
mod tuning;

pub(crate) use job_set::{Goal, JobSet};
pub(crate) use jobs::SearchJob;
pub(crate) use portfolio::SecondSearch;
use scheduler::JobScheduler;
pub(crate) use shared_table::DfpnSearch;
use space::SearchSpace;
pub(crate) use tuning::STEPS_BETWEEN_POLLS;

use crate::answer::Outcome;
use crate::question::Meter;

impl DfpnSearch {
    /// For each step, the outcome for the player to move after it.
    pub fn decide(
        &self,
        space: &mut impl SearchSpace,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        self.with_scheduler(space, steps, goal, meter, |scheduler, space| {
            scheduler.advance(space, None, meter)
        })
    }

    /// As `decide`, but in turns with a second search if the questions take a while.
    pub fn decide_with_second<'r>(
        &self,
        space: &mut impl SearchSpace,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
        start_second: impl FnOnce(&JobSet, &Meter) -> Option<Box<dyn SecondSearch + 'r>>,
    ) -> Vec<Outcome> {
        self.with_scheduler(space, steps, goal, meter, |scheduler, space| {
            portfolio::alternate(scheduler, space, meter, start_second);
        })
    }

    fn with_scheduler<S: SearchSpace>(
        &self,
        space: &mut S,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
        work: impl FnOnce(&JobScheduler, &mut S),
    ) -> Vec<Outcome> {
        let (jobs, job_of_step) = jobs::merge(space, steps, goal != Goal::OneLoss, meter);
        let mut job_set = JobSet::new(&jobs, goal);
        job_set.preview = meter.preview().of_jobs(&job_of_step);
        work(&JobScheduler::new(self, &job_set), space);
        job_of_step.iter().map(|&job| jobs[job].outcome()).collect()
    }
}
