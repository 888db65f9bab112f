//! Runs other programs, from the root of the checkout.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Result = std::result::Result<(), String>;

pub fn root() -> PathBuf {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().unwrap_or(own).to_owned()
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // `cargo run` sets these for this program, and build scripts that watch them would run again.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub fn cargo() -> Command {
    command(env!("CARGO"))
}

pub fn run(command: &mut Command) -> Result {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = Vec::from_iter(words.map(OsStr::to_string_lossy)).join(" ");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("error: `{line}` has failed")),
        Err(error) => Err(format!("error: cannot run `{line}`: {error}")),
    }
}

pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// False if either is missing.
pub fn is_newer(made: &Path, source: &Path) -> bool {
    let changed = |path: &Path| path.metadata()?.modified();
    matches!((changed(made), changed(source)), (Ok(made), Ok(source)) if made >= source)
}

/// Says that a part is left out for want of a tool. Where `LASTMOVE_NEED_TOOLS` is set, that fails.
pub fn skip(part: &str, advice: &str) -> Result {
    if std::env::var_os("LASTMOVE_NEED_TOOLS").is_some() {
        return Err(format!("error: {part} cannot run: {advice}"));
    }
    eprintln!("skipped {part}: {advice}");
    Ok(())
}
