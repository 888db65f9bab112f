//! One run of a verb on a game: it opens the game, sends the request, and shows the response.

use std::io::{self, BufWriter, IsTerminal, Write};

use lastmove::{Budget, Stopped, message, with_options};
use lastmove_app::options::numbers::Size;
use lastmove_app::picture::Picture;
use lastmove_app::play::Match;
use lastmove_app::protocol::{Request, Response, Saving, Time};
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::verbs::table::TABLE;
use lastmove_app::view::{self, Format, sentences};
use lastmove_host::files::Files;
use lastmove_host::job::Job;
use lastmove_host::memory;
use lastmove_host::output::Output;
use lastmove_host::save_file::SaveFile;

use crate::args::Invocation;
use crate::failure::{Failure, Result, Status, notice};
use crate::interrupt::Interrupt;
use crate::{play, progress};

struct Run {
    job: Job,
    request: Request,
    format: Format,
    /// Ctrl-C stops it, and it has no more memory than the system has left beside the input.
    budget: Budget,
    interrupt: Interrupt,
    allowed: Size,
}

pub fn run(invocation: Invocation) -> Result<Status> {
    let mut run = Run::open(invocation)?;
    match run.respond(&run.request.clone())? {
        Response::Report(report) => run.conclude(&report),
        Response::Proof { report, is_whole } => {
            if is_whole {
                run.tell_of_output("");
            }
            run.conclude(&report)
        }
        Response::Picture(picture) => run.conclude_picture(picture),
        Response::Match(game) => run.play(game),
    }
}

impl Run {
    /// Reads the input, and the saved search if there is one.
    fn open(invocation: Invocation) -> Result<Self> {
        let Invocation {
            request,
            setup,
            format,
            save,
        } = invocation;
        request.check(&setup)?;
        check_files(&request, save.is_some())?;
        let save_file = save.as_deref().map(SaveFile::new).transpose()?;
        let budget = request.budget();
        let mut files = Files::new(|sentence| notice(sentence));
        files.threads = request.limits.thread_count();
        let Size(before) = memory::allowed(&request.limits);
        let session = Session::open(setup, &mut files, &request.limits.budget().memory(before))?;
        let allowed = memory::allowed(&request.limits);
        let mut budget = budget.memory(allowed.0);
        let mut job = Job::new(session, files);
        job.resume(save_file, &budget)?;
        // Nothing is saved after these refusals, since the output may be the saved search's file.
        if let Some(name) = request.output() {
            job.output(name.as_ref())?;
        }
        if let Some(time) = request.time() {
            budget = budget.timeout(time);
        }
        let interrupt = Interrupt::listen(save.is_some());
        Ok(Self {
            budget: interrupt.stops(budget),
            job,
            request,
            format,
            interrupt,
            allowed,
        })
    }

    fn save(&mut self) -> Result<()> {
        Ok(self.job.save(self.allowed)?)
    }

    /// If it fails, what it has proved is saved all the same.
    fn respond(&mut self, request: &Request) -> Result<Response> {
        let response = if request.verb.time == Time::PerMove {
            self.warn_before_dialogue();
            // A match keeps its budget, and a line of progress would break into the dialogue.
            self.job.respond(request, &self.budget)
        } else {
            progress::shown(&self.budget, |budget| self.job.respond(request, budget))
        };
        response.map_err(|error| self.after_saving(error.into()))
    }

    fn after_saving(&mut self, failure: Failure) -> Failure {
        failure.after_saving(self.save())
    }

    fn print(&self, report: &Report) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        view::write(&mut out, self.format, report)?;
        out.flush()
    }

    fn tell_of_output(&self, caveat: &str) {
        if let Some(name) = self.request.output() {
            notice(format!("wrote {}{caveat}", name.display()));
        }
    }

    /// Prints the answer and what it lacks, and saves what is proved.
    fn conclude(mut self, report: &Report) -> Result<Status> {
        if self.format != Format::Text && report.lists_some_moves() {
            notice(sentences::SOME_MOVES);
        }
        let printed = self.print(report);
        self.save()?;
        let limits = &self.request.limits;
        let shortfall = self.job.session.shortfall(report, limits);
        // The process is about to end, and that frees large tables faster.
        std::mem::forget(self.job);
        printed?;
        if let Some(sentence) = shortfall {
            notice(sentence);
        }
        if report.stopped == Some(Stopped::Memory)
            && let Some(sentence) = memory::shortage(limits, self.allowed)
        {
            notice(sentence);
        }
        Ok(self.interrupt.status(report.is_answered()))
    }

    fn conclude_picture(mut self, picture: Picture) -> Result<Status> {
        let mut is_whole = !picture.has_unknowns;
        let mut shown = picture.report.map(Response::Report);
        // A program expects an answer, and a chart without a position shows the table.
        if shown.is_none() && self.format != Format::Text {
            shown = Some(self.respond(&Request::plain(&TABLE))?);
        }
        self.save()?;
        if let Some(report) = shown.as_ref().and_then(Response::report) {
            self.print(report)?;
            is_whole &= report.is_answered();
        }
        self.tell_of_output(if is_whole {
            ""
        } else {
            ", with some of it unknown; a longer --timeout may decide more"
        });
        std::mem::forget(self.job);
        Ok(self.interrupt.status(is_whole))
    }

    fn warn_before_dialogue(&self) {
        if self.format != Format::Text {
            notice(
                "play speaks text whatever --format says; a program can ask solve for each move",
            );
        }
        if self.job.files.has_read_standard_input && !io::stdin().is_terminal() {
            notice(
                "the game's input has used up standard input, so no move can be typed; give it as \
                 a file",
            );
        }
    }

    fn play(mut self, game: Match) -> Result<Status> {
        let ended = play::converse(game, &mut self.job.session, &self.interrupt);
        match (self.interrupt.received(), ended) {
            // A signal may have cut a call of the rules short, which is no fault of theirs.
            (Some(status), _) | (None, Ok(status)) => self.save().map(|()| status),
            (None, Err(failure)) => Err(self.after_saving(failure)),
        }
    }
}

/// Refuses the request's files before a large input is read in vain.
fn check_files(request: &Request, has_save: bool) -> Result<()> {
    if has_save && matches!(request.verb.saving, Saving::Never) {
        let verb = request.verb.name;
        return Err(Failure::usage(message!(
            "{verb} believes no saved search, so it takes no ",
            with_options("[save]")
        )));
    }
    match request.output() {
        Some(name) if name == "-" => Err(Failure::usage(with_options(
            "the answer takes standard output; name a file with [output]",
        ))),
        Some(name) => Ok(Output::new(name.as_ref()).map(drop)?),
        None => Ok(()),
    }
}
