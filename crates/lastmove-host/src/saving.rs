//! The file of `--save`: read before a search, and written during it and after it.

use std::fs;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use lastmove::{Budget, Solver};
use lastmove_app::error::{Error, FileFault, Result};
use lastmove_app::slices::Gain;

use crate::files::Files;
use crate::output::Output;

/// No search saves this much, so a larger file is something else.
const MOST_BYTES: u64 = 16 << 30;

/// Tells whether another run has replaced the file.
type Stamp = (u64, Option<SystemTime>);

/// A saved search ends with a checksum of so many bytes.
const CHECKSUM_BYTES: usize = 32;

pub struct Saving {
    output: Output,
    /// Of the file as this run last saw it.
    stamp: Option<Stamp>,
    checksum: Vec<u8>,
}

impl Saving {
    /// Fails unless the path can be written, so that no search is made in vain.
    pub fn new(path: &Path) -> Result<Self> {
        let output = Output::new(path)?;
        if output.is_stream() {
            return Err(output.failure(&"a search is saved in an ordinary file"));
        }
        Ok(Self {
            output,
            stamp: None,
            checksum: Vec::new(),
        })
    }

    pub fn resume(&mut self, solver: &mut Solver, files: &Files, budget: &Budget) -> Result<()> {
        self.output.refuse_if_input(files)?;
        solver.keep_facts();
        self.read(solver, budget)
    }

    pub fn name(&self) -> &Path {
        &self.output.name
    }

    pub fn is_at(&self, other: &Output) -> bool {
        self.output.is_same_as(other)
    }

    /// Takes in what another run has saved meanwhile, and replaces the file with both.
    pub fn save(&mut self, solver: &mut Solver, budget: &Budget) -> Result<Gain> {
        let _lock = self.output.lock();
        self.read(solver, budget)?;
        let bytes = solver.export_facts()?;
        if checksum_of(&bytes) == self.checksum && self.stamp.is_some() {
            return Ok(Gain::Nothing);
        }
        self.output.write(&bytes)?;
        self.checksum = checksum_of(&bytes).to_vec();
        self.stamp = self.stamp_now().map_err(|error| self.refusal(&error))?;
        Ok(Gain::Something)
    }

    fn stamp_now(&self) -> io::Result<Option<Stamp>> {
        match self.output.name.metadata() {
            Ok(metadata) => Ok(Some((metadata.len(), metadata.modified().ok()))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Imports the file, unless it is as this run last saw it. An empty one is a fresh start.
    fn read(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        let stamp = self.stamp_now().map_err(|error| self.refusal(&error))?;
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return Ok(());
        }
        self.checksum.clear();
        let Some((len @ 1.., _)) = stamp else {
            return Ok(());
        };
        if len > MOST_BYTES {
            return Err(self.refusal(&"it is too large to be a saved search"));
        }
        let bytes = fs::read(&self.output.name).map_err(|error| self.refusal(&error))?;
        solver
            .import_facts(&bytes, budget)
            .map_err(|error| self.refusal(&error))?;
        self.checksum = checksum_of(&bytes).to_vec();
        Ok(())
    }

    fn refusal(&self, cause: &dyn std::fmt::Display) -> Error {
        let cause = format!("{cause}. It is left as it is; name another file with --save");
        Error::file(self.output.name.display(), cause, FileFault::NotSaved)
    }
}

fn checksum_of(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len().saturating_sub(CHECKSUM_BYTES)..]
}
