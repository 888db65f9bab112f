//! A file that is written: whole or not at all, and never over an input.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use lastmove_app::error::{Error, FileFault, Result};
use tempfile::NamedTempFile;

use crate::files::Files;

/// Links that lead on for longer than this lead in a circle.
const MOST_LINKS: usize = 40;

pub struct Output {
    /// As the user wrote it.
    pub name: PathBuf,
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
            Some(input) => {
                let cause =
                    format!("writing it would replace an input, {input}; name another file");
                Err(Error::file(self.name.display(), cause, FileFault::Unusable))
            }
            None => Ok(()),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let folder = |output: &Self| {
            output
                .target
                .parent()
                .and_then(|folder| folder.canonicalize().ok())
        };
        self.target.file_name() == other.target.file_name() && folder(self) == folder(other)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.begin()?;
        draft
            .write_all(bytes)
            .map_err(|error| self.failure(&error))?;
        self.finish(draft)
    }

    /// Something to write to, which takes the file's place only once it is finished.
    pub fn begin(&self) -> Result<Draft> {
        let draft = if self.is_stream() {
            tempfile::tempfile().map(Draft::Apart)
        } else {
            self.draft().map(Draft::Beside)
        };
        draft.map_err(|error| self.failure(&error))
    }

    pub fn finish(&self, draft: Draft) -> Result<()> {
        self.replace(draft).map_err(|error| self.failure(&error))
    }

    pub fn failure(&self, cause: &dyn Display) -> Error {
        unwritable(&self.name, cause)
    }

    /// Waits until no other run that writes into the same folder holds this. Where a folder cannot
    /// be locked, it goes ahead.
    pub fn lock(&self) -> Option<File> {
        let folder = File::open(self.target.parent()?).ok()?;
        folder.lock().ok().map(|()| folder)
    }

    /// Whether the target is a device or a pipe, which is written to and not replaced.
    pub fn is_stream(&self) -> bool {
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

    fn replace(&self, draft: Draft) -> io::Result<()> {
        match draft {
            Draft::Apart(mut file) => {
                file.rewind()?;
                io::copy(&mut file, &mut File::create(&self.target)?)?;
            }
            Draft::Beside(draft) => {
                if let Ok(old) = self.target.metadata() {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                draft.as_file().sync_all()?;
                draft.persist(&self.target)?;
            }
        }
        Ok(())
    }
}

/// It goes away unless it is finished.
pub enum Draft {
    Beside(NamedTempFile),
    /// For a device or a pipe.
    Apart(File),
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Beside(draft) => draft.as_file_mut().write(bytes),
            Self::Apart(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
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

fn unwritable(name: &Path, error: &dyn Display) -> Error {
    Error::file(
        name.display(),
        format!("cannot write it: {error}"),
        FileFault::Unusable,
    )
}
