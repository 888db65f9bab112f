//! A session with its files: those that it has read, and the one that it saves to.

use std::path::Path;
use std::time::Duration;

use lastmove::Budget;
use lastmove_app::door::Door;
use lastmove_app::error::{Error, Result};
use lastmove_app::limits::Limits;
use lastmove_app::numbers::{Count, Size};
use lastmove_app::question::Question;
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::slices::Slices;

use crate::files::Files;
use crate::output::Output;
use crate::saving::Saving;

const BETWEEN_SAVES: Duration = Duration::from_secs(180);

pub struct Job {
    pub session: Session,
    pub files: Files,
    saving: Option<Saving>,
}

impl Job {
    pub fn new(session: Session, files: Files) -> Self {
        Self {
            session,
            files,
            saving: None,
        }
    }

    /// The name of the file that it saves to.
    pub fn saves_to(&self) -> Option<&Path> {
        self.saving.as_ref().map(Saving::name)
    }

    /// Goes on from this saved search, and keeps in it what is proved from now on.
    pub fn resume(&mut self, saving: Option<Saving>, budget: &Budget) -> Result<()> {
        self.saving = None;
        if let Some(mut saving) = saving {
            saving.resume(&mut self.session.solver, &self.files, budget)?;
            self.saving = Some(saving);
        }
        Ok(())
    }

    /// Saves what is proved, if there is a file for that.
    pub fn save(&mut self, Size(memory): Size) -> Result<()> {
        if let Some(saving) = &mut self.saving {
            // Whatever has stopped the search must not stop this.
            saving.save(&mut self.session.solver, &Budget::default().memory(memory))?;
        }
        Ok(())
    }

    /// Fails if writing this would replace an input, or the saved search.
    pub fn check_output(&self, output: &Output) -> Result<()> {
        output.refuse_if_input(&self.files)?;
        if self
            .saving
            .as_ref()
            .is_some_and(|saving| saving.is_at(output))
        {
            return Err(Error::usage("--output and --save name the same file"));
        }
        Ok(())
    }

    /// Answers a question, and saves every few minutes meanwhile.
    pub fn ask(&mut self, question: &Question, limits: &Limits, budget: &Budget) -> Result<Report> {
        if let Some(caveat) = self.session.caveat(question) {
            self.files.notice(caveat);
        }
        let mut budget = budget.clone();
        if let Some(time) = question.usual_time() {
            // The time is for thinking, so it begins once the input is read.
            budget = budget.timeout(limits.timeout().unwrap_or(time));
        }
        let Some(saving) = &mut self.saving else {
            return self.session.ask(question, &mut self.files, &budget);
        };
        let slices = Slices {
            length: BETWEEN_SAVES,
            max_nodes: limits.max_nodes.map(|Count(nodes)| nodes),
        };
        let save = |session: &mut Session| saving.save(&mut session.solver, &budget);
        slices.ask(&mut self.session, question, &mut self.files, &budget, save)
    }
}
