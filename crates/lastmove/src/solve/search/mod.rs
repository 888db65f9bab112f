//! Search for games that always end, many questions at a time.
//!
//! Questions take turns, the one that has had least first, so easy ones never wait for hard ones.
//! Threads take different questions while there are enough, and share them after that.

mod jobs;
mod memory;
mod proof_numbers;
mod run;
pub(crate) mod space;
mod transpositions;

use memory::SharedMemory;
pub(crate) use run::Goal;
use run::Run;
use space::Space;

use crate::meter::Meter;
use crate::outcome::Outcome;

/// Answers questions about one game, and remembers what it proves from one call to the next.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    memory: SharedMemory,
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
        let (jobs, job_of_step) = jobs::merge(space, steps, goal != Goal::OneLoss, meter);
        Run::new(&self.memory, &jobs, goal, meter).finish(space);
        job_of_step
            .into_iter()
            .map(|job| jobs[job].outcome())
            .collect()
    }
}
