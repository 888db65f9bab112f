//! A session with its files: those that it has read, and the one that it saves to.

use std::path::Path;
use std::time::Duration;

use lastmove::{Budget, Player, message, option};
use lastmove_app::door::Door;
use lastmove_app::error::{Error, Result};
use lastmove_app::limits::Limits;
use lastmove_app::numbers::{Count, Size};
use lastmove_app::picture::{self, Medium, Picture};
use lastmove_app::proofs::Proving;
use lastmove_app::question::{ListOptions, ProofOptions, Question};
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::slices::Slices;

use crate::files::Files;
use crate::memory;
use crate::output::Output;
use crate::proofs;
use crate::saving::Saving;

const BETWEEN_SAVES: Duration = Duration::from_secs(180);

pub struct Job {
    pub session: Session,
    pub files: Files,
    saving: Option<Saving>,
    between_saves: Duration,
}

impl Job {
    pub fn new(session: Session, files: Files) -> Self {
        Self {
            session,
            files,
            saving: None,
            between_saves: BETWEEN_SAVES,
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
            return Err(Error::usage(message!(
                option("output"),
                " and ",
                option("save"),
                " name the same file"
            )));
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
        let slices = self.slices(limits);
        let Some(saving) = &mut self.saving else {
            return self.session.ask(question, &mut self.files, &budget);
        };
        let save = |session: &mut Session| saving.save(&mut session.solver, &budget);
        slices.ask(&mut self.session, question, &mut self.files, &budget, save)
    }

    /// As [`proofs::prove`]. The verdict is found first, with saves on the way and after it.
    pub fn prove(
        &mut self,
        options: &ProofOptions,
        output: &Output,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Proving> {
        let mut budget = budget.clone();
        let mut nodes = 0;
        if self.saving.is_some() {
            let question = if options.all_moves {
                Question::Moves(ListOptions { summary: true })
            } else {
                Question::Solve
            };
            nodes = self.ask(&question, limits, &budget)?.nodes;
            self.save(memory::allowed(limits))?;
            if let Some(Count(most)) = limits.max_nodes {
                budget = budget.max_nodes(most.saturating_sub(nodes));
            }
        }
        let mut proving = proofs::prove(&mut self.session, options, output, &budget)?;
        proving.report.nodes += nodes;
        Ok(proving)
    }

    /// Draws the position, and saves every few minutes meanwhile.
    pub fn render(
        &mut self,
        medium: Medium,
        player: Option<Player>,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Picture> {
        let slices = self.slices(limits);
        let draw = |session: &mut Session, budget: &Budget| {
            picture::render(session, medium, player, budget)
        };
        let Some(saving) = &mut self.saving else {
            return draw(&mut self.session, budget);
        };
        let save = |session: &mut Session| saving.save(&mut session.solver, budget);
        slices.run(&mut self.session, budget, draw, save)
    }

    fn slices(&self, limits: &Limits) -> Slices {
        Slices {
            length: self.between_saves,
            max_nodes: limits.max_nodes.map(|Count(nodes)| nodes),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use lastmove_app::setup;
    use serde_json::json;

    use super::*;

    /// Runs a verb on a game that is out of reach, until the saved search appears.
    fn saves_on_the_way(verb: impl FnOnce(&mut Job, &Output, &Budget)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let setup = json!({"game": "heaps", "rule": "kayles", "start": [90, 91], "misere": true});
        let mut files = Files::new(|_| {});
        let session = Session::open(
            setup::from_json(setup).unwrap(),
            &mut files,
            &Budget::default(),
        );
        let mut job = Job::new(session.unwrap(), files);
        job.between_saves = Duration::from_millis(20);
        job.resume(Some(Saving::new(&path).unwrap()), &Budget::default())
            .unwrap();
        let budget = Budget::default().timeout(Duration::from_secs(60));
        let budget = budget.watch(move |_| match path.exists() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        verb(
            &mut job,
            &Output::new(&folder.path().join("proof")).unwrap(),
            &budget,
        );
        assert_eq!(budget.stopped(), Some(lastmove::Stopped::Interrupt));
    }

    #[test]
    fn proving_and_drawing_save_on_the_way() {
        let limits = Limits::default();
        saves_on_the_way(|job, output, budget| {
            let options = ProofOptions::default();
            assert!(
                !job.prove(&options, output, &limits, budget)
                    .unwrap()
                    .is_whole
            );
        });
        saves_on_the_way(|job, _, budget| {
            job.render(Medium::Svg, None, &limits, budget).unwrap();
        });
    }
}
