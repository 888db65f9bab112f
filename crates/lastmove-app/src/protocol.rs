//! The one request and the one response that every verb has, through every door.

use std::ffi::OsStr;
use std::time::Duration;

use lastmove::{Budget, Stopped, message, option};

use crate::catalog;
use crate::door::Door;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::options::{Kind, OptionSpec, Options};
use crate::picture::Picture;
use crate::play::Match;
use crate::report::Report;
use crate::session::Session;
use crate::setup::Setup;
use crate::view::sentences;

/// A verb, as one value. The command's help and Python's keywords come from it.
#[derive(Debug)]
pub struct Verb {
    pub name: &'static str,
    pub about: &'static str,
    /// A further paragraph for the help.
    pub details: Option<&'static str>,
    pub options: &'static [OptionSpec],
    /// Which of a game's examples the help shows, and what it adds to each of the two.
    pub examples: (ExampleKind, [&'static str; 2]),
    pub time: Time,
    pub saving: Saving,
    /// Refuses what is wrong with its options or the game's, before any input is read.
    pub check: fn(&Options, &Setup) -> Result<()>,
    pub respond: fn(Call) -> Result<Response>,
}

impl Verb {
    /// A verb about the position, which has no options and counts no plies.
    pub(crate) const fn new(name: &'static str, respond: fn(Call) -> Result<Response>) -> Self {
        Self {
            name,
            about: "",
            details: None,
            options: &[],
            examples: (ExampleKind::Position, ["", ""]),
            time: Time::Unlimited,
            saving: Saving::InSlices,
            check: |_, setup| setup.refuse_plies(),
            respond,
        }
    }
}

/// A request while it is being answered.
pub struct Call<'a> {
    pub session: &'a mut Session,
    pub options: &'a Options,
    pub limits: &'a Limits,
    pub door: &'a mut dyn Door,
    pub budget: &'a Budget,
}

impl Call<'_> {
    /// Responds with a report, whose scene gets its board.
    pub(crate) fn show(self, report: Report) -> Result<Response> {
        let report = self.session.with_board(report, self.budget)?;
        Ok(Response::Report(report))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum ExampleKind {
    Position,
    Table,
    Played,
}

/// What a timeout means for a verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Time {
    /// Without one, the verb takes as long as it needs.
    Unlimited,
    /// The verb is worth asking of games that cannot be solved, so it takes this long by default.
    Usual(Duration),
    /// It is the time for each move of a match.
    PerMove,
}

/// How a verb keeps a saved search up to date while it runs.
#[derive(Debug, Clone, Copy)]
pub enum Saving {
    /// It can be stopped and asked again, with a save in between.
    InSlices,
    /// This other request finds its verdicts first, in slices.
    After(fn(&Request) -> Request),
    /// It shares its time out itself, so the search is saved only at the end.
    AtEnd,
    /// It takes no saved search.
    Never,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub verb: &'static Verb,
    pub options: Options,
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Response {
    Report(Report),
    /// The proof is written only if it is whole.
    Proof {
        report: Report,
        is_whole: bool,
    },
    Picture(Picture),
    /// A match that is ready for its first move.
    Match(Match),
}

impl Request {
    /// The verb without options or limits.
    pub fn plain(verb: &'static Verb) -> Self {
        Self {
            verb,
            options: Options::default(),
            limits: Limits::default(),
        }
    }

    /// A budget whose time starts now, unless the time is for each move.
    pub fn budget(&self) -> Budget {
        match self.verb.time {
            Time::PerMove => self.limits.untimed_budget(),
            _ => self.limits.budget(),
        }
    }

    /// The time that it has once the input is read, if the verb has a usual time.
    pub fn time(&self) -> Option<Duration> {
        match self.verb.time {
            Time::Usual(usual) => Some(self.limits.timeout().unwrap_or(usual)),
            _ => None,
        }
    }

    /// The name of the file that it writes.
    pub fn output(&self) -> Option<&OsStr> {
        let is_output = |spec: &&OptionSpec| matches!(spec.kind, Kind::Output);
        self.options.file(self.verb.options.iter().find(is_output)?)
    }

    /// The names of the files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &OsStr> {
        let is_input = |spec: &&OptionSpec| matches!(spec.kind, Kind::Input { .. });
        let specs = self.verb.options.iter().filter(is_input);
        specs.flat_map(|spec| self.options.files(spec))
    }

    fn given_options(&self) -> impl Iterator<Item = &'static OptionSpec> {
        let specs = self.verb.options.iter();
        specs.filter(|spec| self.options.has(spec))
    }

    /// Refuses an option that the request would ignore, if `is_given` says that the user gave it.
    pub fn refuse_overridden(&self, is_given: impl Fn(&str) -> bool) -> Result<()> {
        for spec in self.given_options() {
            if let Some(other) = spec.overrides.iter().find(|other| is_given(other)) {
                return Err(Error::usage(message!(
                    "with ",
                    option(spec.name),
                    ", ",
                    option(other),
                    " would be ignored; leave one out"
                )));
            }
        }
        Ok(())
    }

    /// Refuses a request that does not suit the game. A door may call this before it opens that.
    pub fn check(&self, setup: &Setup) -> Result<()> {
        for spec in self.given_options() {
            if let Some(ability) = spec.needs.filter(|&ability| !setup.game.can(ability)) {
                let names = sentences::list(catalog::names_with(ability));
                return Err(Error::usage(message!(
                    option(spec.name),
                    " is only for {names}"
                )));
            }
        }
        (self.verb.check)(&self.options, setup)
    }

    pub fn answer(
        &self,
        session: &mut Session,
        door: &mut dyn Door,
        budget: &Budget,
    ) -> Result<Response> {
        self.check(&session.setup)?;
        let nodes_before = session.solver.nodes();
        let mut response = (self.verb.respond)(Call {
            session,
            options: &self.options,
            limits: &self.limits,
            door,
            budget,
        })?;
        if let Some(report) = response.report_mut() {
            report.nodes = session.solver.nodes() - nodes_before;
        }
        Ok(response)
    }
}

impl Response {
    pub fn report(&self) -> Option<&Report> {
        match self {
            Self::Report(report) | Self::Proof { report, .. } => Some(report),
            Self::Picture(picture) => picture.report.as_ref(),
            Self::Match(_) => None,
        }
    }

    pub fn report_mut(&mut self) -> Option<&mut Report> {
        match self {
            Self::Report(report) | Self::Proof { report, .. } => Some(report),
            Self::Picture(picture) => picture.report.as_mut(),
            Self::Match(_) => None,
        }
    }

    /// Whether more time may improve it.
    pub fn lacks_time(&self) -> bool {
        match self {
            Self::Picture(picture) => picture.has_unknowns,
            _ => self
                .report()
                .is_some_and(|report| report.stopped == Some(Stopped::Timeout)),
        }
    }
}
