//! `cargo xtask` sets up what the tests and the page need, and runs them.

mod python;
mod tools;
mod wasm;
mod web;

use std::process::ExitCode;

use tools::{Result, cargo, run};

const USAGE: &str = "\
Usage: cargo xtask test [rust|python|web]   run every test, or one kind
       cargo xtask web [--build]            build the page into web/dist, and serve it or not
       cargo xtask python [--release]       only install the package into target/python
       cargo xtask generate                 write Python's and the page's files from the catalog";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let ended = match arguments[..] {
        ["test"] => test_all(),
        ["test", "rust"] => test_rust(),
        ["test", "python"] => python::test(),
        ["test", "web"] => web::test(),
        ["web"] => web::serve(),
        ["web", "--build"] => web::build(),
        ["python", ref options @ ..] => python::install(options),
        ["generate"] => run(cargo().args(["run", "--quiet", "--package", "lastmove-generate"])),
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

fn test_all() -> Result {
    test_rust()?;
    python::test()?;
    web::test()
}

fn test_rust() -> Result {
    run(cargo().arg("test-rust"))
}
