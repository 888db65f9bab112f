//! Where the builds, the inputs and the peers are.

use std::path::{Path, PathBuf};
use std::process::Command;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// This crate's folder.
pub const HERE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Site {
    /// The repository. Relative paths start here, since cargo hides where it was called from.
    root: PathBuf,
    /// The folder of our own build, which holds `lastmove` and `examples/`.
    pub release: PathBuf,
    /// Generated inputs and compiled peers, kept between runs.
    pub scratch: PathBuf,
    /// The folder that `LASTMOVE_DATA` names.
    data: Option<PathBuf>,
}

impl Site {
    pub fn find() -> Result<Self> {
        let root = Path::new(HERE).join("../..").canonicalize()?;
        let folder_in = |variable| {
            let value = std::env::var_os(variable).filter(|value| !value.is_empty())?;
            Some(root.join(value))
        };
        let target = folder_in("CARGO_TARGET_DIR").unwrap_or_else(|| root.join("target"));
        let data = folder_in("LASTMOVE_DATA");
        let scratch = target.join("bench");
        std::fs::create_dir_all(&scratch)?;
        Ok(Self {
            root,
            release: target.join("release"),
            scratch,
            data,
        })
    }

    /// Brings our own build up to date.
    pub fn build(&self) -> Result<()> {
        let status = Command::new(env!("CARGO"))
            .args(["build", "--release", "--quiet", "--bins", "--examples"])
            .current_dir(&self.root)
            .status()?;
        if !status.success() {
            return Err("the release build failed".into());
        }
        Ok(())
    }

    /// The release folder of another build, once it is seen to hold one.
    pub fn other_build(&self, folder: &Path) -> Result<PathBuf> {
        let folder = self.root.join(folder);
        existing(folder.join("lastmove"))?;
        Ok(folder)
    }

    pub fn has_data(&self) -> bool {
        self.data.is_some()
    }

    pub fn data_file(&self, name: &str) -> Result<String> {
        let data = self.data.as_ref().ok_or("LASTMOVE_DATA is not set")?;
        existing(data.join(name))
    }
}

/// A file's path as a command's argument, or an error if there is no such file.
pub fn existing(path: PathBuf) -> Result<String> {
    if !path.is_file() {
        return Err(format!("{} is missing", path.display()).into());
    }
    Ok(path.display().to_string())
}
