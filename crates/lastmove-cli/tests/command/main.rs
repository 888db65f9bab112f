//! Runs the command as its users do.

mod ambiguous;
mod coach;
mod contract;
mod fields;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
mod play;
mod readers;
mod render;
#[cfg(unix)]
mod saving;
mod stored;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lastmove");
const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The exit code for bad usage or bad input.
const REFUSED: i32 = 2;

/// The exit code for an answer that leaves something unknown.
const OUT_OF_BUDGET: i32 = 3;

/// A finished run: its exit code, its standard output and its standard error.
#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The command with these arguments, which are split at spaces, run in the repository's root.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ')).current_dir(REPOSITORY);
    piped(&mut command);

    command
}

fn piped(command: &mut Command) -> &mut Command {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
}

fn run(arguments: &str, input: &str) -> Ran {
    run_in(Path::new(REPOSITORY), arguments, input)
}

fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    finish(command(arguments).current_dir(folder), input)
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();

    // The command may refuse its arguments before it reads anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A temporary folder that holds one file.
fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    folder
}

/// A path with so many edges, from the vertex 0.
fn path_graph(edges: usize) -> String {
    (0..edges)
        .map(|vertex| format!("{vertex} {}\n", vertex + 1))
        .collect()
}

/// A directed graph on which edge geography is far too hard to solve.
fn hard_graph() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..3000)
        .map(|edge| format!("{} {}\n", edge % 100, rng.u32(..100)))
        .collect()
}
