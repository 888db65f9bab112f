//! `cargo xtask test` sets up what the tests need under `target/`, and runs them all.

mod python;
mod tools;

use std::process::ExitCode;

use tools::{Result, cargo, run};

const USAGE: &str = "\
Usage: cargo xtask test [rust|python]   run every test, or those of one language
       cargo xtask python [--release]   only install the package into target/python";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let ended = match arguments[..] {
        ["test"] => test_rust().and_then(|()| python::test()),
        ["test", "rust"] => test_rust(),
        ["test", "python"] => python::test(),
        ["python", ref options @ ..] => python::install(options),
        _ => Err(USAGE.into()),
    };
    match ended {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn test_rust() -> Result {
    run(cargo().args(["test", "--locked"]))
}
