//! One game in progress, as the package's `Game` drives it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lastmove::{Input, Message, Outcome, Player, Solver, Stopped};
use lastmove_app::door::Door;
use lastmove_app::error::{Error, Result};
use lastmove_app::protocol::Response;
use lastmove_app::session::Session;
use lastmove_app::setup::Setup;
use lastmove_app::view::{escape, sentences};
use lastmove_app::{catalog, report, verbs};
use lastmove_host::files::Files;
use lastmove_host::job::Job;
use lastmove_host::memory;
use lastmove_host::save_file::SaveFile;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict};
use pyo3::{PyTraverseError, PyVisit};
use serde_json::json;

use crate::allowance::{self, Allowance, Allowed, PythonRelay};
use crate::callbacks::despite_exception;
use crate::errors::guarded;
use crate::host::OwnRules;
use crate::report::{Report, to_json};

/// Its text, and whether all in it is known.
type Picture = (String, bool);

type Notices = Arc<Mutex<Vec<Message>>>;

#[pyclass(frozen, module = "lastmove._native")]
pub struct Engine {
    /// A panic poisons it, and frees the job.
    job: Mutex<Option<Job>>,
    /// The files that the game was made from, as they were then.
    files_read: HashMap<OsString, Vec<u8>>,
    notices: Notices,
    rules: Option<Arc<OwnRules>>,
}

fn lock(notices: &Notices) -> MutexGuard<'_, Vec<Message>> {
    notices.lock().unwrap_or_else(PoisonError::into_inner)
}

fn copied(inputs: HashMap<OsString, PyBackedBytes>) -> HashMap<OsString, Vec<u8>> {
    let inputs = inputs.into_iter();
    inputs.map(|(name, bytes)| (name, bytes.to_vec())).collect()
}

impl Engine {
    fn needs_interpreter(&self) -> bool {
        self.rules
            .as_deref()
            .is_some_and(OwnRules::needs_interpreter)
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Job) -> Result<T> + Send,
    ) -> PyResult<T> {
        let attempt = || {
            let busy = || Error::usage("a game cannot be used by its own rules or its `progress`");
            let mut slot = self.job.try_lock().map_err(|_| busy())?;
            let mut job = slot.take().ok_or_else(busy)?;
            let done = work(&mut job);
            *slot = Some(job);
            done
        };
        guarded(py, || {
            if self.needs_interpreter() {
                attempt()
            } else {
                py.detach(attempt)
            }
        })
    }

    /// Runs a question, and saves what it has proved however it ends.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        allowance: Allowance,
        work: impl FnOnce(&mut Job, &Allowed) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.run(py, |job| {
            let allowed = allowance.begin()?;
            let answer = work(job, &allowed);
            let saved = despite_exception(|| job.save(allowed.memory));
            answer.and_then(|answer| saved.map(|()| answer))
        })
    }

    /// Changes the position, and passes on what the solver says of that.
    fn change(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver) -> Result<()> + Send,
    ) -> PyResult<()> {
        self.run(py, |job| {
            let solver = &mut job.session.solver;
            if !self.needs_interpreter() {
                // A script's moves draw on the budget of the last question, which may be spent.
                solver.board(&allowance::unlimited())?;
            }
            let told = solver.notices().len();
            let changed = work(solver);
            lock(&self.notices).extend_from_slice(&solver.notices()[told..]);
            changed
        })
    }
}

/// Tells what an answer lacks, where its `stopped` alone would not make that clear.
fn conclude(job: &mut Job, report: report::Report, allowed: &Allowed) -> Result<Report> {
    if report.lists_some_moves() {
        job.files.notice(sentences::SOME_MOVES.into());
    }
    let sentence = match report.stopped {
        Some(Stopped::Memory) => memory::shortage(&allowed.limits, allowed.memory),
        Some(Stopped::Limit) if allowed.limits.max_nodes.is_none() => {
            job.session.shortfall(&report, &allowed.limits)
        }
        _ => None,
    };
    if let Some(sentence) = sentence {
        job.files.notice(sentence);
    }
    Report::new(report)
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python<'_>,
        setup: &str,
        held: HashMap<OsString, PyBackedBytes>,
        rules: Option<OwnRules>,
        allowance: Allowance,
    ) -> PyResult<Self> {
        let notices = Notices::default();
        let heard = Arc::clone(&notices);
        let mut files = Files::new(move |sentence| lock(&heard).push(sentence.clone()));
        files.copies = Some(HashMap::new());
        let rules = rules.map(Arc::new);
        let compiled = match &rules {
            Some(rules) => rules.compile(py, setup)?.map(Arc::new),
            None => None,
        };
        let session = guarded(py, || {
            files.held = copied(held);
            let setup = Setup::from_json(setup)?;
            let allowed = allowance.begin()?;
            files.threads = allowed.limits.thread_count();
            let budget = allowed.budget;
            if let Some(rules) = &rules {
                let solver = match &compiled {
                    Some(compiled) => compiled.solver(rules.definition()?, &setup.options)?,
                    None => catalog::own::solver(rules.adapter()?, None, &setup.options)?,
                };
                return Session::of(setup, solver, &mut files);
            }
            py.detach(|| Session::open(setup, &mut files, &budget))
        })?;
        files.held.clear();
        Ok(Self {
            files_read: files.copies.take().unwrap_or_default(),
            job: Mutex::new(Some(Job::new(session, files))),
            notices,
            rules,
        })
    }

    #[getter]
    fn is_spoiled(&self) -> bool {
        self.job.is_poisoned()
    }

    fn take_notices(&self) -> Vec<String> {
        let notices = std::mem::take(&mut *lock(&self.notices));
        notices.iter().map(|text| escape::message(text)).collect()
    }

    fn files_read<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let files = PyDict::new(py);
        for (name, bytes) in &self.files_read {
            let fill = |copy: &mut [u8]| {
                copy.copy_from_slice(bytes);
                Ok(())
            };
            files.set_item(name, PyBytes::new_with(py, bytes.len(), fill)?)?;
        }
        Ok(files)
    }

    fn position(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |job| Ok(job.session.solver.position()))
    }

    fn is_first_to_move(&self, py: Python<'_>) -> PyResult<bool> {
        self.run(py, |job| Ok(job.session.solver.mover() == Player::First))
    }

    /// From this many moves on.
    fn history(&self, py: Python<'_>, start: usize) -> PyResult<Vec<String>> {
        self.run(py, |job| {
            let history = job.session.solver.history();
            Ok(history.get(start..).unwrap_or_default().to_vec())
        })
    }

    fn check_history_lasts(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |job| Ok(job.session.solver.check_history_lasts()?))
    }

    fn legal_moves(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Vec<String>> {
        self.run(py, |job| {
            let rows = job.session.solver.legal_moves(&allowance.begin()?.budget)?;
            if !job.session.solver.lists_all_moves() {
                job.files
                    .notice("the moves are too many to list, and these are some of them".into());
            }
            Ok(rows.names(Outcome::Unknown).collect())
        })
    }

    fn play(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.change(py, |solver| Ok(solver.play(text)?))
    }

    fn play_all(&self, py: Python<'_>, name: &str, moves: &[u8]) -> PyResult<()> {
        self.change(py, |solver| Ok(solver.play_all(Input::new(name, moves))?))
    }

    fn go_to(&self, py: Python<'_>, line: Vec<String>) -> PyResult<()> {
        self.change(py, |solver| Ok(solver.go_to(&line)?))
    }

    /// `held` has the request's inputs that are in memory.
    /// `given` names the game's options that came with it.
    fn respond(
        &self,
        py: Python<'_>,
        request: &str,
        held: HashMap<OsString, PyBackedBytes>,
        given: Vec<String>,
        allowance: Allowance,
    ) -> PyResult<(Option<Report>, Option<Picture>)> {
        self.search(py, allowance, |job, allowed| {
            let mut request = verbs::request_from_json(request)?;
            request.refuse_overridden(|name| given.iter().any(|given| given == name))?;
            request.limits = allowed.limits.clone();
            job.files.held = copied(held);
            match job.respond(&request, &allowed.budget)? {
                Response::Report(report) | Response::Proof { report, .. } => {
                    Ok((Some(conclude(job, report, allowed)?), None))
                }
                Response::Picture(picture) => {
                    Ok((None, Some((picture.text, !picture.has_unknowns))))
                }
                Response::Match(_) => {
                    Err(Error::usage("a program plays with `suggest` and `play`"))
                }
            }
        })
    }

    fn save_to(&self, py: Python<'_>, path: Option<PathBuf>, allowance: Allowance) -> PyResult<()> {
        self.run(py, |job| {
            if job.saves_to() == path.as_deref() {
                return Ok(());
            }
            let save_file = path.as_deref().map(SaveFile::new).transpose()?;
            job.resume(save_file, &allowance.begin()?.budget)
        })
    }

    fn save(&self, py: Python<'_>, allowance: Allowance) -> PyResult<()> {
        self.search(py, allowance, |_, _| Ok(()))
    }

    fn keep_facts(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |job| {
            job.session.solver.keep_facts();
            Ok(())
        })
    }

    fn export_facts(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.run(py, |job| Ok(job.session.solver.export_facts()?))
    }

    fn export_news(&self, py: Python<'_>, most_bytes: usize) -> PyResult<Vec<u8>> {
        self.run(py, |job| Ok(job.session.solver.export_news(most_bytes)?))
    }

    fn import_facts(&self, py: Python<'_>, facts: &[u8], allowance: Allowance) -> PyResult<()> {
        self.run(py, |job| {
            let budget = allowance.begin()?.budget;
            Ok(job.session.solver.import_facts(facts, &budget)?)
        })
    }

    /// What a short search knows of each move, with its tail in a chain.
    fn survey(&self, py: Python<'_>, allowance: Allowance) -> PyResult<String> {
        self.run(py, |job| {
            let solver = &mut job.session.solver;
            let before = solver.nodes();
            let moves = solver.moves(&allowance.begin()?.budget)?;
            let rows = moves.rows.iter();
            let rows = Vec::from_iter(rows.map(|row| (row.name, row.outcome, row.tail)));
            let nodes = solver.nodes() - before;
            to_json(&json!({"outcome": moves.solution.outcome, "rows": rows, "nodes": nodes}))
        })
    }

    /// Judges these moves: each of them, or until one wins.
    fn judge(
        &self,
        py: Python<'_>,
        moves: Vec<String>,
        needs_all: bool,
        relay: PythonRelay,
        allowance: Allowance,
    ) -> PyResult<String> {
        self.run(py, |job| {
            let solver = &mut job.session.solver;
            let before = solver.nodes();
            let budget = relay.attach(allowance.begin()?.budget);
            let portion = if needs_all {
                solver.judge_each(&moves, &budget)?
            } else {
                solver.find_win_among(&moves, &budget)?
            };
            let nodes = solver.nodes() - before;
            let (outcomes, stopped) = (portion.outcomes, portion.stopped);
            to_json(&json!({"outcomes": outcomes, "stopped": stopped, "nodes": nodes}))
        })
    }

    /// For the test that a panic does no harm.
    fn panic(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |_| panic!("asked for"))
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.rules
            .iter()
            .try_for_each(|rules| rules.traverse(&visit))
    }
}
