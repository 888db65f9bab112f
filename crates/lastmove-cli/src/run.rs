//! One run of a verb on a game: its session, its budget and its saved search, and how it ends.

use std::io::{self, BufWriter, Write};

use lastmove::{Budget, Stopped};
use lastmove_app::limits::Limits;
use lastmove_app::numbers::Size;
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::view::{self, Format, sentences};

use crate::args::Request;
use crate::failure::{Failure, Result, Status, notice};
use crate::files::Files;
use crate::interrupt::Interrupt;
use crate::memory;
use crate::output::Output;
use crate::saving::Saving;

pub struct Run {
    pub session: Session,
    pub files: Files,
    pub limits: Limits,
    pub format: Format,
    /// Ctrl-C stops it, and it has no more memory than the system has left beside the input.
    pub budget: Budget,
    pub saving: Option<Saving>,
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
        let mut saving = save.as_deref().map(Saving::new).transpose()?;
        let mut files = Files::default();
        let Size(before) = memory::allowed(&limits);
        let mut session = Session::open(setup, &mut files, &budget.clone().memory(before))?;
        let allowed = memory::allowed(&limits);
        let budget = budget.memory(allowed.0);
        if let Some(output) = output {
            output.refuse_if_input(&files)?;
            if saving.as_ref().is_some_and(|saving| saving.is_at(output)) {
                return Err(Failure::usage("--output and --save name the same file"));
            }
        }
        if let Some(saving) = &mut saving {
            saving.resume(&mut session.solver, &files, &budget)?;
        }
        let interrupt = Interrupt::listen();
        Ok(Self {
            budget: interrupt.stops(budget),
            session,
            files,
            limits,
            format,
            saving,
            interrupt,
            allowed,
        })
    }

    pub fn save(&mut self) -> Result<()> {
        if let Some(saving) = &mut self.saving {
            // Whatever has stopped the search must not stop this.
            let budget = Budget::default().memory(self.allowed.0);
            saving.save(&mut self.session.solver, &budget)?;
        }
        Ok(())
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
        let shortfall = self.session.shortfall(report, &self.limits);
        // The process is about to end, and that frees large tables faster.
        std::mem::forget(self.session);
        printed?;
        if let Some(sentence) = shortfall {
            notice(sentence);
        }
        if report.stopped == Some(Stopped::Memory)
            && let Some(sentence) = memory::shortage(&self.limits, self.allowed)
        {
            notice(&sentence);
        }
        Ok(self.interrupt.status(report.is_answered()))
    }
}
