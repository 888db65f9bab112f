//! The file of `--save`: read before a search, and written during it and after it.

use std::fs;
use std::io;
use std::path::Path;

use lastmove::{Budget, Solver, merge_facts, message, with_options};
use lastmove_app::error::{Error, FileFault, Result};
use lastmove_app::slices::Gain;

use crate::files::Files;
use crate::output::Output;

/// No search saves this much, so a larger file is something else.
const MOST_BYTES: u64 = 16 << 30;

/// A saved search ends with a checksum of so many bytes.
const CHECKSUM_BYTES: usize = 32;

pub struct SaveFile {
    output: Output,
    /// The checksum of the file when this run last took it in or wrote it.
    known: Vec<u8>,
    /// The checksum of the last export, all of which that file has.
    exported: Vec<u8>,
}

impl SaveFile {
    /// Fails unless the path can be written, so that no search is made in vain.
    pub fn new(path: &Path) -> Result<Self> {
        let output = Output::new(path)?;
        if output.is_stream() {
            return Err(output.failure(&"a search is saved in an ordinary file"));
        }
        Ok(Self {
            output,
            known: Vec::new(),
            exported: Vec::new(),
        })
    }

    pub fn resume(&mut self, solver: &mut Solver, files: &Files, budget: &Budget) -> Result<()> {
        files.refuse_to_replace_input(&self.output)?;
        solver.keep_facts();
        let saved = self.read()?;
        self.take_in(&saved, solver, budget)
    }

    pub fn name(&self) -> &Path {
        &self.output.name
    }

    pub fn is_at(&self, other: &Output) -> bool {
        self.output.is_same_as(other)
    }

    /// Adds what the solver has proved to the file, and takes in what another run has saved there.
    pub fn save(&mut self, solver: &mut Solver, budget: &Budget) -> Result<Gain> {
        let exported = solver.export_facts()?;
        let _lock = self.output.lock()?;
        let saved = self.read()?;
        if checksum_of(&saved) != self.known {
            self.take_in(&saved, solver, budget)?;
        } else if checksum_of(&exported) == self.exported {
            return Ok(Gain::Nothing);
        }
        let checksum = checksum_of(&exported).to_vec();
        let merged = if saved.is_empty() {
            Some(exported)
        } else {
            merge_facts(&saved, &exported).map_err(|error| self.refusal(&error))?
        };
        if let Some(merged) = &merged {
            self.output.write(merged)?;
            self.known = checksum_of(merged).to_vec();
        }
        self.exported = checksum;
        Ok(merged.map_or(Gain::Nothing, |_| Gain::Something))
    }

    /// A file that is missing or empty is a fresh start.
    fn read(&self) -> Result<Vec<u8>> {
        let name = &self.output.name;
        if name
            .metadata()
            .is_ok_and(|metadata| metadata.len() > MOST_BYTES)
        {
            return Err(self.refusal(&"it is too large to be a saved search"));
        }
        match fs::read(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|error| self.refusal(&error)),
        }
    }

    fn take_in(&mut self, saved: &[u8], solver: &mut Solver, budget: &Budget) -> Result<()> {
        self.exported.clear();
        if !saved.is_empty() {
            let imported = solver.import_facts(saved, budget);
            imported.map_err(|error| self.refusal(&error))?;
        }
        self.known = checksum_of(saved).to_vec();
        Ok(())
    }

    fn refusal(&self, cause: &dyn std::fmt::Display) -> Error {
        let cause = message!(
            "{cause}. It is left as it is; name another file with ",
            with_options("[save]")
        );
        Error::file(self.output.name.display(), cause, FileFault::NotSaved)
    }
}

fn checksum_of(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len().saturating_sub(CHECKSUM_BYTES)..]
}
