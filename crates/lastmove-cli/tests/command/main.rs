//! Runs the command as its users do.

mod contract;
#[cfg(unix)]
mod manual;
mod play;
mod released;
mod render;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

/// The command with these arguments, which are split at spaces, run in the repository's root.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastmove"));
    command
        .args(arguments.split(' '))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run(arguments: &str, input: &str) -> Ran {
    finish(&mut command(arguments), input)
}

fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    finish(command(arguments).current_dir(folder), input)
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // The command may refuse its arguments before it reads anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A directed graph on which edge geography is far too hard to solve.
fn hard_graph() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..3000)
        .map(|edge| format!("{} {}\n", edge % 100, rng.u32(..100)))
        .collect()
}
