//! Describes the commands that race.

use std::path::Path;

use crate::answers::Reader;
use crate::peers;
use crate::process::{Run, measure};
use crate::site::{Result, Site, existing};

/// lastmove's exit code for an answer with something still unknown.
const PARTLY_UNKNOWN: i32 = 3;

#[derive(Clone, Copy)]
pub enum Program {
    Lastmove,
    /// One of the library's examples.
    Example(&'static str),
    /// A C++ peer, by the name of its source.
    Cpp(&'static str),
    /// A program on the `PATH`.
    Installed(&'static str),
    /// Python, if it has the module of this name.
    PythonWith(&'static str),
}

impl Program {
    /// Its path, or why it cannot be run. Our own programs are taken from `release`.
    pub fn locate(self, site: &Site, release: &Path) -> Result<String> {
        match self {
            Self::Lastmove => existing(release.join("lastmove")),
            Self::Example(name) => existing(release.join("examples").join(name)),
            Self::Cpp(name) => peers::compiled(site, name),
            Self::Installed(name) => peers::installed(name),
            Self::PythonWith(module) => peers::python_with(module),
        }
    }
}

/// A command, and how to find the answer in what it prints.
#[derive(Clone)]
pub struct Runner {
    pub program: Program,
    arguments: Vec<String>,
    pub answer: Reader,
    /// The seconds after which its arguments tell it to stop.
    timeout: Option<u32>,
    /// It is meant to end with an error.
    refuses: bool,
}

impl Runner {
    pub fn new(program: Program, arguments: &[&str], answer: Reader) -> Self {
        Self {
            program,
            arguments: arguments.iter().map(|&part| part.into()).collect(),
            answer,
            timeout: None,
            refuses: false,
        }
    }

    /// Our command, on one thread unless the arguments say otherwise.
    pub fn lastmove(arguments: &[&str], answer: Reader) -> Self {
        let mut arguments = arguments.to_vec();
        if !arguments.contains(&"--threads") {
            arguments.extend(["--threads", "1"]);
        }
        arguments.extend(["--format", "json"]);
        Self::new(Program::Lastmove, &arguments, answer)
    }

    /// Adds a timeout: lastmove takes it as an option, and a peer as its last argument.
    pub fn timeout(mut self, seconds: u32) -> Self {
        if let Program::Lastmove = self.program {
            self.arguments.push("--timeout".into());
        }
        self.arguments.push(seconds.to_string());
        self.timeout = Some(seconds);
        self
    }

    pub fn refusing(mut self) -> Self {
        self.refuses = true;
        self
    }

    /// Runs the program at `path` once. It is an error if that does not end as it is meant to.
    pub fn run(&self, path: &str) -> Result<Run> {
        let run = measure(path, &self.arguments)?;
        let ended_well = match run.status.code() {
            Some(0 | PARTLY_UNKNOWN) => !self.refuses,
            Some(_) => self.refuses,
            None => false,
        };
        if !ended_well {
            return Err(format!("`{path} {}` failed", self.arguments.join(" ")).into());
        }
        Ok(run)
    }

    pub fn timed_out(&self, run: &Run) -> bool {
        self.timeout
            .is_some_and(|seconds| run.seconds >= f64::from(seconds))
    }
}

/// Whether a peer is asked what lastmove is asked, and so must give the same answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Same,
    Different,
}

pub struct Peer {
    pub name: String,
    pub runner: Runner,
    pub question: Question,
}

impl Peer {
    /// A peer that goes by its program's name, and is asked the same question.
    pub fn new(runner: Runner) -> Self {
        let name = match runner.program {
            Program::Lastmove => "lastmove".into(),
            Program::Cpp(name) => format!("{name}.cpp"),
            Program::Example(name) | Program::Installed(name) | Program::PythonWith(name) => {
                name.into()
            }
        };
        Self {
            name,
            runner,
            question: Question::Same,
        }
    }

    pub fn named(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    pub fn asked_another_question(mut self) -> Self {
        self.question = Question::Different;
        self
    }
}

/// What a row enters in a race.
pub struct Entry {
    pub ours: Runner,
    pub peer: Option<Peer>,
}

impl Entry {
    pub fn new(ours: Runner, peer: Peer) -> Self {
        let peer = Some(peer);
        Self { ours, peer }
    }

    pub fn alone(ours: Runner) -> Self {
        Self { ours, peer: None }
    }
}
