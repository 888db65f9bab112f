//! A session with its files: those that it has read, and the one that it saves to.

use std::path::Path;
use std::time::Duration;

use lastmove::{Budget, with_options};
use lastmove_app::error::{Error, Result};
use lastmove_app::options::numbers::{Count, Size};
use lastmove_app::protocol::{Request, Response, Saving};
use lastmove_app::session::Session;
use lastmove_app::slices;

use crate::files::Files;
use crate::memory;
use crate::output::Output;
use crate::save_file::SaveFile;

const BETWEEN_SAVES: Duration = Duration::from_secs(180);

pub struct Job {
    pub session: Session,
    pub files: Files,
    save_file: Option<SaveFile>,
    between_saves: Duration,
}

impl Job {
    pub fn new(session: Session, files: Files) -> Self {
        Self {
            session,
            files,
            save_file: None,
            between_saves: BETWEEN_SAVES,
        }
    }

    /// The name of the file that it saves to.
    pub fn saves_to(&self) -> Option<&Path> {
        self.save_file.as_ref().map(SaveFile::name)
    }

    /// Goes on from this saved search, and keeps in it what is proved from now on.
    pub fn resume(&mut self, save_file: Option<SaveFile>, budget: &Budget) -> Result<()> {
        self.save_file = None;
        if let Some(mut save_file) = save_file {
            save_file.resume(&mut self.session.solver, &self.files, budget)?;
            self.save_file = Some(save_file);
        }
        Ok(())
    }

    /// Saves what is proved, if there is a file for that.
    pub fn save(&mut self, Size(memory): Size) -> Result<()> {
        if let Some(save_file) = &mut self.save_file {
            // Whatever has stopped the search must not stop this.
            save_file.save(&mut self.session.solver, &Budget::default().memory(memory))?;
        }
        Ok(())
    }

    /// Answers a request, writes its output, and saves every few minutes meanwhile.
    pub fn respond(&mut self, request: &Request, budget: &Budget) -> Result<Response> {
        self.files.told.clear();
        let output = request.output().map(|name| self.output(name.as_ref()));
        let output = output.transpose()?;
        let mut budget = budget.clone();
        if let Some(time) = request.time() {
            // The time is for thinking, so it begins once the input is read.
            budget = budget.timeout(time);
        }
        let response = match request.verb.saving {
            Saving::After(first) if self.save_file.is_some() => {
                self.answer_after(&first(request), request, budget)?
            }
            _ => self.answer(request, &budget)?,
        };
        if let (Response::Picture(picture), Some(output)) = (&response, output) {
            output.write(picture.text.as_bytes())?;
        }
        Ok(response)
    }

    /// Fails if the file cannot be written, or would replace an input or the saved search.
    pub fn output(&self, name: &Path) -> Result<Output> {
        let output = Output::new(name)?;
        self.files.refuse_to_replace_input(&output)?;
        let is_at_output = |file: &SaveFile| file.is_at(&output);
        if self.save_file.as_ref().is_some_and(is_at_output) {
            let cause = with_options("[output] and [save] name the same file");
            return Err(Error::usage(cause));
        }
        Ok(output)
    }

    fn answer(&mut self, request: &Request, budget: &Budget) -> Result<Response> {
        let Self { session, files, .. } = self;
        let can_be_sliced = matches!(request.verb.saving, Saving::InSlices)
            && request.inputs().all(|name| files.can_read_again(name));
        let Some(save_file) = self.save_file.as_mut().filter(|_| can_be_sliced) else {
            return request.answer(session, files, budget);
        };
        let save = |session: &mut Session| save_file.save(&mut session.solver, budget);
        slices::answer(session, request, files, budget, self.between_saves, save)
    }

    /// Answers `first` with saves on the way and after it, and then the request.
    fn answer_after(
        &mut self,
        first: &Request,
        request: &Request,
        mut budget: Budget,
    ) -> Result<Response> {
        let nodes = self
            .answer(first, &budget)?
            .report()
            .map_or(0, |report| report.nodes);
        self.save(memory::allowed(&request.limits))?;
        if let Some(Count(most)) = request.limits.max_nodes {
            budget = budget.max_nodes(most.saturating_sub(nodes));
        }
        let mut response = self.answer(request, &budget)?;
        if let Some(report) = response.report_mut() {
            report.nodes += nodes;
        }
        Ok(response)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use lastmove_app::setup::Setup;
    use lastmove_app::verbs::request_from_json;
    use serde_json::json;

    use super::*;

    #[test]
    fn proving_and_drawing_save_on_the_way() {
        for verb in ["prove", "render"] {
            let folder = tempfile::tempdir().unwrap();
            let saved = folder.path().join("saved");
            let out_of_reach =
                r#"{"game": "heaps", "rule": "kayles", "start": [90, 91], "misere": true}"#;
            let mut files = Files::new(|_| {});
            let budget = Budget::default();
            let session =
                Session::open(Setup::from_json(out_of_reach).unwrap(), &mut files, &budget);
            let mut job = Job::new(session.unwrap(), files);
            job.between_saves = Duration::from_millis(20);
            job.resume(Some(SaveFile::new(&saved).unwrap()), &budget)
                .unwrap();

            let output = folder.path().join("output.svg");
            let request = json!({"verb": verb, "output": output, "timeout": 60});
            let request = request_from_json(&request.to_string()).unwrap();
            let budget = request.budget().watch(move |_| match saved.exists() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            });
            job.respond(&request, &budget).unwrap();
            assert_eq!(budget.stopped(), Some(lastmove::Stopped::Interrupt));
            assert_eq!(output.exists(), verb == "render");
        }
    }
}
