//! The Python package and its tests, in a virtual environment under `target/`.

use std::path::PathBuf;
use std::process::Command;

use crate::tools::{Result, command, root, run, skip, succeeds};

const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const IS_FIT: &str = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))";
const ADVICE: &str =
    "install Python 3.10 or later with its venv module, as by `apt install python3-venv`";

fn environment() -> PathBuf {
    root().join("target").join("python")
}

fn module(name: &str) -> Command {
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    let mut python = command(environment().join(programs).join("python"));
    python.env("VIRTUAL_ENV", environment()).args(["-m", name]);
    python
}

fn pip_install(arguments: &[&str]) -> Result {
    let quietly = ["install", "--quiet", "--disable-pip-version-check"];
    run(module("pip").args(quietly).args(arguments))
}

/// Builds the native module, and has the environment import the package from the checkout.
pub fn install(options: &[&str]) -> Result {
    if !succeeds(module("pip").arg("--version")) {
        run(command(SYSTEM_PYTHON)
            .args(["-m", "venv", "--clear"])
            .arg(environment()))?;
    }
    pip_install(&["pip>=25.1"])?;
    pip_install(&["--group", "test"])?;
    run(module("maturin").args(["develop", "--quiet"]).args(options))
}

pub fn test() -> Result {
    if !succeeds(command(SYSTEM_PYTHON).args(["-c", IS_FIT])) {
        return skip("the Python tests", ADVICE);
    }
    install(&[])?;
    run(module("pytest").args(["--quiet", "-o", "cache_dir=target/pytest"]))
}
