//! Runs two commands in turn, again and again.

use std::path::Path;

use crate::process::Run;
use crate::runner::{Entry, Peer, Question, Runner};
use crate::site::{Result, Site};

/// Runs are repeated until they have taken this long together, or there are `MOST_RUNS`.
const SECONDS_PER_ROW: f64 = 8.0;
const MOST_RUNS: usize = 41;
/// Two builds differ by less than the noise of one run, so even slow rows are repeated.
const LEAST_RUNS_OF_BUILDS: usize = 3;

/// One side of a race, and its runs so far.
pub struct Lane {
    runner: Runner,
    path: String,
    /// The fastest comes first.
    runs: Vec<Run>,
}

impl Lane {
    fn new(site: &Site, release: &Path, runner: Runner) -> Result<Self> {
        Ok(Self {
            path: runner.program.locate(site, release)?,
            runner,
            runs: Vec::new(),
        })
    }

    fn run_once(&mut self) -> Result<()> {
        self.runs.push(self.runner.run(&self.path)?);
        self.runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(())
    }

    fn seconds(&self) -> f64 {
        self.runs.iter().map(|run| run.seconds).sum()
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub fn fastest(&self) -> &Run {
        &self.runs[0]
    }

    pub fn median(&self) -> &Run {
        &self.runs[self.runs.len() / 2]
    }

    pub fn answer(&self) -> String {
        (self.runner.answer)(&self.median().output)
    }

    pub fn timed_out(&self) -> bool {
        self.runner.timed_out(self.median())
    }
}

/// A peer, or another build.
pub struct Rival {
    pub name: String,
    pub question: Question,
    pub lane: Lane,
}

impl Rival {
    fn new(site: &Site, release: &Path, peer: Peer) -> Result<Self> {
        Ok(Self {
            name: peer.name,
            question: peer.question,
            lane: Lane::new(site, release, peer.runner)?,
        })
    }
}

pub struct Race {
    pub ours: Lane,
    pub rival: Option<Rival>,
    least_runs: usize,
}

impl Race {
    /// If the peer cannot be run, this says why, and lastmove runs alone.
    pub fn against_peer(site: &Site, entry: Entry, row_name: &str) -> Result<Self> {
        let mut race = Self {
            ours: Lane::new(site, &site.release, entry.ours)?,
            rival: None,
            least_runs: 1,
        };
        if let Some(peer) = entry.peer {
            match Rival::new(site, &site.release, peer) {
                Ok(rival) => race.rival = Some(rival),
                Err(reason) => eprintln!("no peer for {row_name}: {reason}"),
            }
        }
        Ok(race)
    }

    /// Our command against the same command of the build in `release`.
    pub fn against_build(site: &Site, entry: Entry, release: &Path) -> Result<Self> {
        let peer = Peer::new(entry.ours.clone());
        Ok(Self {
            ours: Lane::new(site, &site.release, entry.ours)?,
            rival: Some(Rival::new(site, release, peer)?),
            least_runs: LEAST_RUNS_OF_BUILDS,
        })
    }

    /// The sides take turns, so that a busy spell of the machine slows both. Each runs at least once.
    pub fn run(mut self) -> Result<Self> {
        loop {
            self.ours.run_once()?;
            if let Some(rival) = &mut self.rival {
                rival.lane.run_once()?;
            }
            if self.is_over() {
                return Ok(self);
            }
        }
    }

    fn is_over(&self) -> bool {
        let runs = self.ours.run_count();
        // The time of a run that was stopped is known without repeating it.
        if runs < self.least_runs && !self.ours.timed_out() {
            return false;
        }
        let rivals_seconds = self
            .rival
            .as_ref()
            .map_or(0.0, |rival| rival.lane.seconds());
        runs >= MOST_RUNS || self.ours.seconds() + rivals_seconds >= SECONDS_PER_ROW
    }
}
