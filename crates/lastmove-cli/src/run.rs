//! One run of a verb on a game: its session, its budget and its saved search, and how it ends.

use std::io::{self, BufWriter, Write};

use lastmove::{Budget, Stopped};
use lastmove_app::limits::Limits;
use lastmove_app::numbers::Size;
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::view::{self, Format, sentences};
use lastmove_host::files::Files;
use lastmove_host::job::Job;
use lastmove_host::memory;
use lastmove_host::output::Output;
use lastmove_host::saving::Saving;

use crate::args::Request;
use crate::failure::{Failure, Result, Status, notice};
use crate::interrupt::Interrupt;
use crate::progress;

pub struct Run {
    pub job: Job,
    pub limits: Limits,
    pub format: Format,
    /// Ctrl-C stops it, and it has no more memory than the system has left beside the input.
    pub budget: Budget,

    pub interrupt: Interrupt,
    allowed: Size,
}

impl Run {
    /// Reads the input, and the saved search if there is one.
    pub fn open(request: Request, budget: Budget, output: Option<&Output>) -> Result<Self> {
        let Request {
            setup,
            limits,
            format,
            save,
        } = request;
        let saving = save.as_deref().map(Saving::new).transpose()?;
        let mut files = Files::new(|sentence| notice(sentence));
        files.threads = limits.thread_count();
        let Size(before) = memory::allowed(&limits);
        let session = Session::open(setup, &mut files, &budget.clone().memory(before))?;
        let allowed = memory::allowed(&limits);
        let budget = budget.memory(allowed.0);
        let mut job = Job::new(session, files);
        job.resume(saving, &budget)?;
        if let Some(output) = output {
            job.check_output(output)?;
        }
        let interrupt = Interrupt::listen(save.is_some());
        Ok(Self {
            budget: interrupt.stops(budget),
            job,
            limits,
            format,
            interrupt,
            allowed,
        })
    }

    pub fn save(&mut self) -> Result<()> {
        Ok(self.job.save(self.allowed)?)
    }

    /// Runs a search. If that fails, what it has proved is saved all the same.
    pub fn search<T>(
        &mut self,
        search: impl FnOnce(&mut Job, &Limits, &Budget) -> lastmove_app::error::Result<T>,
    ) -> Result<T> {
        let found = progress::shown(&self.budget, |budget| {
            search(&mut self.job, &self.limits, budget)
        });
        found.map_err(|error| Failure::from(error).after_saving(self.save()))
    }

    pub fn print(&self, report: &Report) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        view::write(&mut out, self.format, report)?;
        out.flush()
    }

    /// Prints the answer and what it lacks, and saves what is proved.
    pub fn conclude(mut self, report: &Report) -> Result<Status> {
        if self.format != Format::Text && report.lists_some_moves() {
            notice(sentences::SOME_MOVES);
        }
        let printed = self.print(report);
        self.save()?;
        let shortfall = self.job.session.shortfall(report, &self.limits);
        // The process is about to end, and that frees large tables faster.
        std::mem::forget(self.job);
        printed?;
        if let Some(sentence) = shortfall {
            notice(sentence);
        }
        if report.stopped == Some(Stopped::Memory)
            && let Some(sentence) = memory::shortage(&self.limits, self.allowed)
        {
            notice(sentence);
        }
        Ok(self.interrupt.status(report.is_answered()))
    }
}
