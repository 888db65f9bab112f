//! A long question in slices of time, between which a front door can save what is proved.

use std::time::Duration;

use lastmove::{Budget, Stopped};

use crate::door::Door;
use crate::error::Result;
use crate::picture::Picture;
use crate::question::Question;
use crate::report::Report;
use crate::session::Session;

/// Whether a slice has proved anything that lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Something,
    Nothing,
}

pub struct Slices {
    pub length: Duration,
    /// The limit on the positions of all slices together.
    pub max_nodes: Option<u64>,
}

/// An answer that more time may improve.
pub trait Resumable {
    fn lacks_time(&self) -> bool;
}

impl Resumable for Picture {
    fn lacks_time(&self) -> bool {
        self.has_unknowns
    }
}

impl Resumable for Report {
    fn lacks_time(&self) -> bool {
        self.stopped == Some(Stopped::Timeout)
    }
}

impl Slices {
    /// Makes an attempt in each slice, with a call of `between` after each but the last.
    pub fn run<T: Resumable>(
        mut self,
        session: &mut Session,
        budget: &Budget,
        mut attempt: impl FnMut(&mut Session, &Budget) -> Result<T>,
        mut between: impl FnMut(&mut Session) -> Result<Gain>,
    ) -> Result<T> {
        let nodes_before = session.solver.nodes();
        loop {
            let mut slice = budget.clone().timeout(self.length);
            if let Some(most) = self.max_nodes {
                slice = slice.max_nodes(most.saturating_sub(session.solver.nodes() - nodes_before));
            }
            // An attempt may share its time out, and so end well before its slice does.
            let first_third = slice.share(3);
            let answer = attempt(session, &slice)?;
            let was_cut = answer.lacks_time() && first_third.stopped().is_some();
            if !was_cut || budget.stopped().is_some() {
                return Ok(answer);
            }
            // A method that begins afresh each time must get a slice that is long enough.
            if between(session)? == Gain::Nothing {
                self.length *= 2;
            }
        }
    }

    /// As [`Session::ask`], in slices if the question can be asked again.
    pub fn ask(
        self,
        session: &mut Session,
        question: &Question,
        door: &mut dyn Door,
        budget: &Budget,
        between: impl FnMut(&mut Session) -> Result<Gain>,
    ) -> Result<Report> {
        // The others share out their time, or read a file that may be a pipe.
        let can_be_asked_again = match question {
            Question::Solve | Question::Moves(_) | Question::Strategy(_) => true,
            Question::Table(options) => options
                .starts
                .as_ref()
                .is_none_or(|starts| door.can_read_again(starts)),
            Question::Suggest | Question::Review => false,
        };
        if !can_be_asked_again {
            return session.ask(question, door, budget);
        }
        let nodes_before = session.solver.nodes();
        let ask = |session: &mut Session, slice: &Budget| session.ask(question, door, slice);
        let mut report = self.run(session, budget, ask, between)?;
        report.nodes = session.solver.nodes() - nodes_before;
        report.set_cutoff(session.cutoff(budget));
        Ok(report)
    }
}
