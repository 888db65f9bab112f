//! Search for games that always end, many questions at a time.
//!
//! Questions take turns, the one that has had least first, so easy ones never wait for hard ones.
//! Threads take different questions while there are enough, and share them after that.

mod contest;
mod jobs;
mod memory;
mod proof_numbers;
mod questions;
mod run;
pub(crate) mod space;
mod transpositions;

pub(crate) use contest::Rival;
pub(crate) use jobs::Job;
use memory::SharedMemory;
pub(crate) use questions::{Goal, Questions};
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
        self.with_run(space, steps, goal, meter, |run, space, _| {
            run.advance(space, None, meter)
        })
    }

    /// The same, with another search beside proof numbers if the questions take a while.
    pub fn decide_with_rival<'r>(
        &self,
        space: &mut impl Space,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
        start_rival: impl FnOnce(&Questions, &Meter) -> Option<Box<dyn Rival + 'r>>,
    ) -> Vec<Outcome> {
        self.with_run(space, steps, goal, meter, |run, space, questions| {
            contest::hold(run, space, questions, meter, start_rival);
        })
    }

    fn with_run<S: Space>(
        &self,
        space: &mut S,
        steps: &[u32],
        goal: Goal,
        meter: &Meter,
        work: impl FnOnce(&Run, &mut S, &Questions),
    ) -> Vec<Outcome> {
        let (jobs, job_of_step) = jobs::merge(space, steps, goal != Goal::OneLoss, meter);
        let questions = Questions::new(&jobs, goal);
        work(&Run::new(&self.memory, &questions), space, &questions);
        job_of_step
            .into_iter()
            .map(|job| jobs[job].outcome())
            .collect()
    }
}
