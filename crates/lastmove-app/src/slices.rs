//! A long question in slices of time, between which a front door can save what is proved.

use std::time::Duration;

use lastmove::{Budget, Stopped};

use crate::door::Door;
use crate::error::Result;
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

impl Slices {
    /// As [`Session::ask`], with a call of `between` after each slice but the last.
    pub fn ask(
        mut self,
        session: &mut Session,
        question: &Question,
        door: &mut dyn Door,
        budget: &Budget,
        mut between: impl FnMut(&mut Session) -> Result<Gain>,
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
        let mut nodes = 0;
        loop {
            let mut slice = budget.clone().timeout(self.length);
            if let Some(most) = self.max_nodes {
                slice = slice.max_nodes(most.saturating_sub(nodes));
            }
            let mut report = session.ask(question, door, &slice)?;
            nodes += report.nodes;
            if report.stopped != Some(Stopped::Timeout) || budget.stopped().is_some() {
                report.nodes = nodes;
                report.set_cutoff(session.cutoff(budget));
                return Ok(report);
            }
            // A method that begins afresh each time must get a slice that is long enough.
            if between(session)? == Gain::Nothing {
                self.length *= 2;
            }
        }
    }
}
