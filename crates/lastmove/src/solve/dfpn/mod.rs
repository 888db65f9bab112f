//! Search for games that always end, many questions at a time.
//!
//! Questions take turns, the one that has had least first, so easy ones never wait for hard ones.
//! Threads take different questions while there are enough, and share them after that.

mod contest;
mod harvest;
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
use proof_numbers::{Child, Probed};
pub(crate) use questions::{Goal, Questions};
use run::Run;
use space::Space;

use crate::answer::outcome::Outcome;
use crate::question::meter::Meter;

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

    /// Notes that the player to move after a step wins, or loses.
    pub fn remember(&self, space: &mut impl Space, step: u32, mover_wins: bool, meter: &Meter) {
        if let Probed::Open(root) = Child::probe(space, step) {
            root.store(mover_wins, &self.memory.table(meter));
        }
    }

    /// Shows `found` the dearest proofs that follow these steps: the space at a position, a step
    /// from there, and whether the player to move after it wins.
    pub fn harvest<S: Space>(
        &self,
        space: &mut S,
        steps: &[u32],
        meter: &Meter,
        found: impl FnMut(&S, u32, bool),
    ) {
        harvest::harvest(
            &self.memory.table(meter),
            space,
            steps,
            meter.nodes(),
            found,
        );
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
        let questions = Questions::new(&jobs, goal).shown_to(meter.preview().of_jobs(&job_of_step));
        work(&Run::new(&self.memory, &questions), space, &questions);
        job_of_step
            .into_iter()
            .map(|job| jobs[job].outcome())
            .collect()
    }
}
