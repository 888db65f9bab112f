//! The hidden files beside an output: its draft, and its lock.
//!
//! A run locks each for as long as it needs it. The system lifts that when the run ends, however it
//! does, so a later run can tell what a kill has left behind.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

const PREFIX: &str = ".lastmove-";
const DRAFT: &str = ".draft";
const LOCK: &str = ".lock";

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Whether an open file is still the one at this path.
fn is_at(file: &File, path: &Path) -> bool {
    let handle = file.try_clone().and_then(Handle::from_file);
    handle.is_ok_and(|handle| Handle::from_path(path).is_ok_and(|other| other == handle))
}

/// Locks a file, and returns false if another run has removed it meanwhile. Where files cannot be
/// locked, nobody removes one.
fn hold(file: &File, path: &Path) -> bool {
    file.lock().is_err() || is_at(file, path)
}

/// An empty file beside the target. It is the owner's alone if it is to replace a file, and else
/// has the mode of any new one.
pub fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    if target.exists() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    loop {
        // The library's own error would name the draft, which the user has never heard of.
        let mut cause = None;
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(DRAFT)
            .make_in(folder_of(target), |path| {
                let opened = options.open(path);
                opened.inspect_err(|error| cause = error.raw_os_error())
            });
        let draft = made.map_err(|error| cause.map_or(error, io::Error::from_raw_os_error))?;
        if hold(draft.as_file(), draft.path()) {
            return Ok(draft);
        }
    }
}

/// While it lives, no other run writes its target.
///
/// The target itself cannot bear the lock: it is replaced, and users lock it for their own ends.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Waits for its turn.
    pub fn of(target: &Path) -> io::Result<Self> {
        // A checksum is short enough for a file's name, however long the target's is.
        let mut name = flate2::Crc::new();
        name.update(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = folder_of(target).join(format!("{PREFIX}{:08x}{LOCK}", name.sum()));
        loop {
            let opened = match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    match File::open(&path) {
                        Err(error)
                            if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() =>
                        {
                            continue;
                        }
                        opened => opened,
                    }
                }
                made => made,
            };
            let file = opened?;
            if hold(&file, &path) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Removes the drafts and the locks beside a target that no run holds.
pub fn clear_abandoned(target: &Path) {
    for entry in fs::read_dir(folder_of(target))
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_ours = name.starts_with(PREFIX) && (name.ends_with(DRAFT) || name.ends_with(LOCK));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
            && is_at(&file, &entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
