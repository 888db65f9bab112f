//! A file that the command writes: whole or not at all, and never over an input.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::files::Files;

/// Links that lead on for longer than this lead in a circle.
const MOST_LINKS: usize = 40;

pub struct Output {
    /// As the user wrote it.
    name: PathBuf,
    /// Where any links lead, so that they keep leading to the file.
    target: PathBuf,
}

impl Output {
    /// Fails unless the path can be written, so that no search is made in vain.
    pub fn new(name: &Path) -> Result<Self> {
        let output = Self {
            name: name.to_owned(),
            target: follow_links(name).map_err(|error| unwritable(name, &error))?,
        };
        output.try_out().map_err(|error| unwritable(name, &error))?;
        Ok(output)
    }

    pub fn refuse_if_input(&self, files: &Files) -> Result<()> {
        match files.input_at(&self.target) {
            Some(input) => Err(Failure::usage(format!(
                "{}: writing it would replace an input, {input}; name another file",
                self.name.display()
            ))),
            None => Ok(()),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        self.replace(text)
            .map_err(|error| unwritable(&self.name, &error))
    }

    /// Whether the target is a device or a pipe, which is written to and not replaced.
    fn is_stream(&self) -> bool {
        let metadata = self.target.metadata();
        metadata.is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    fn try_out(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        match OpenOptions::new().write(true).open(&self.target) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => self.draft().map(drop),
        }
    }

    /// An empty file beside the target.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().unwrap_or(&self.target);
        // The library's own error would name the draft, which the user has never heard of.
        let mut cause = None;
        let made = tempfile::Builder::new()
            .prefix(".lastmove")
            .make_in(folder, |path| {
                File::create_new(path).inspect_err(|error| cause = error.raw_os_error())
            });
        made.map_err(|error| cause.map_or(error, io::Error::from_raw_os_error))
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        if self.is_stream() {
            return fs::write(&self.target, text);
        }
        let mut draft = self.draft()?;
        if let Ok(old) = self.target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.target)?;
        Ok(())
    }
}

/// The absolute path that a name leads to. No file need be there yet.
fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    if name.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(path);
    }
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn unwritable(name: &Path, error: &io::Error) -> Failure {
    Failure::usage(format!("{}: cannot write it: {error}", name.display()))
}
