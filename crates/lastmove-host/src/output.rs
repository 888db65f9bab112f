//! A file that is written whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use lastmove_app::door::Fill;
use lastmove_app::error::{Error, FileFault, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::scratch::{self, Lock};

/// Links that lead on for longer than this lead in a circle.
const MOST_LINKS: usize = 40;

const BUFFER_BYTES: usize = 1 << 18;

pub struct Output {
    /// As the user wrote it.
    pub name: PathBuf,
    /// Where any links lead, so that they keep leading to the file.
    pub(crate) target: PathBuf,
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

    /// The file is written only if `fill` returns true, and is gzipped if its name ends in `.gz`.
    pub fn fill(&self, fill: Fill) -> Result<()> {
        let mut fill_buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
            let is_whole = fill(&mut out);
            if let Err(Error::Game(lastmove::Error::Output(cause))) = &is_whole {
                return Err(self.failure(cause));
            }
            out.flush().map_err(|error| self.failure(&error))?;
            is_whole
        };
        let mut draft = self.begin()?;
        let extension = self.name.extension().unwrap_or_default();
        let is_whole = if extension.eq_ignore_ascii_case("gz") {
            let mut encoder = GzEncoder::new(&mut draft, Compression::fast());
            let is_whole = fill_buffered(&mut encoder)?;
            encoder.finish().map_err(|error| self.failure(&error))?;
            is_whole
        } else {
            fill_buffered(&mut draft)?
        };
        if is_whole {
            self.finish(draft)?;
        }
        Ok(())
    }

    /// Something to write to, which takes the file's place only once it is finished.
    fn begin(&self) -> Result<Draft> {
        let draft = if self.is_stream() {
            tempfile::tempfile().map(Draft::Apart)
        } else {
            scratch::draft_for(&self.target).map(Draft::Beside)
        };
        draft.map_err(|error| self.failure(&error))
    }

    fn finish(&self, draft: Draft) -> Result<()> {
        self.replace(draft).map_err(|error| self.failure(&error))
    }

    pub fn failure(&self, cause: &dyn Display) -> Error {
        unwritable(&self.name, cause)
    }

    /// Waits until no other run that writes the same file holds this.
    pub(crate) fn lock(&self) -> Result<Lock> {
        Lock::of(&self.target).map_err(|error| self.failure(&error))
    }

    /// Whether the target is written to and not replaced: a device, a pipe, or a file that this
    /// process was handed open.
    pub fn is_stream(&self) -> bool {
        let metadata = self.target.metadata();
        metadata.is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
            || is_descriptor(&self.target)
            || self.standard_stream().is_some()
    }

    /// Standard output or standard error, if that is the target. Only their own position in a file
    /// keeps what is written next from overwriting this.
    fn standard_stream(&self) -> Option<Box<dyn Write>> {
        let target = regular_file(&self.target)?;
        if Handle::stdout().is_ok_and(|out| out == target) {
            return Some(Box::new(io::stdout()));
        }
        let is_error = Handle::stderr().is_ok_and(|error| error == target);
        is_error.then(|| Box::new(io::stderr()) as _)
    }

    fn try_out(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        scratch::clear_abandoned(&self.target);
        match OpenOptions::new().write(true).open(&self.target) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => scratch::draft_for(&self.target).map(drop),
        }
    }

    fn replace(&self, draft: Draft) -> io::Result<()> {
        match draft {
            Draft::Apart(mut file) => {
                let mut stream = match self.standard_stream() {
                    Some(stream) => stream,
                    None => Box::new(OpenOptions::new().append(true).open(&self.target)?),
                };
                file.rewind()?;
                io::copy(&mut file, &mut stream)?;
                stream.flush()
            }
            Draft::Beside(draft) => {
                if let Ok(old) = self.target.metadata() {
                    copy_access(&old, draft.as_file())?;
                }
                draft.as_file().sync_all()?;
                draft.persist(&self.target)?;
                Ok(())
            }
        }
    }
}

/// Gives a file the owner, the group and the mode of the one that it replaces, as far as allowed.
fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), None);
        let _ = fchown(new, None, Some(old.gid()));
    }
    new.set_permissions(old.permissions())
}

/// Whether a path names one of this process's descriptors, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| {
        Path::new("/dev/fd")
            .canonicalize()
            .is_ok_and(|own| own == folder)
    })
}

/// It goes away unless it is finished.
enum Draft {
    Beside(NamedTempFile),
    /// For a stream.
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
        let Some(next) = fs::read_link(&path).ok().filter(|_| !is_descriptor(&path)) else {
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

/// Opens nothing else, since a named pipe would wait for its other end.
pub(crate) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path))?.ok()
}
