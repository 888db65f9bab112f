//! The page: its packages, its build, a server on loopback, and its tests in Chromium.

use std::process::Command;

use crate::tools::{Result, cargo, command, is_newer, root, run, skip, succeeds};
use crate::wasm;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const IS_FIT: &str = "const [major, minor] = process.versions.node.split('.').map(Number);
    process.exit(major > 20 || (major == 20 && minor >= 19) ? 0 : 1)";
const NODE_ADVICE: &str = "install Node.js 20.19 or later, with npm";
const BROWSER_ADVICE: &str =
    "install Chromium, as by `apt install chromium`, or name it in CHROMIUM";

fn in_web(program: &str) -> Command {
    let mut command = command(program);
    command.current_dir(root().join("web"));
    command
}

fn npm_run(script: &str) -> Result {
    run(in_web(NPM).args(["run", "--silent", script]))
}

/// The cargo for the module, or what is missing.
fn find_tools() -> std::result::Result<Command, &'static str> {
    if !succeeds(command("node").args(["--eval", IS_FIT]))
        || !succeeds(command(NPM).arg("--version"))
    {
        return Err(NODE_ADVICE);
    }
    wasm::toolchain().ok_or(wasm::ADVICE)
}

fn install_packages() -> Result {
    let web = root().join("web");
    let installed = web.join("node_modules/.package-lock.json");
    if is_newer(&installed, &web.join("package-lock.json")) {
        return Ok(());
    }
    run(in_web(NPM).args(["ci", "--loglevel=error"]))
}

fn build_with(cargo: Command) -> Result {
    install_packages()?;
    wasm::build(cargo)?;
    npm_run("build")
}

pub fn build() -> Result {
    build_with(find_tools().map_err(|advice| format!("error: cannot build the page: {advice}"))?)
}

pub fn serve() -> Result {
    build()?;
    npm_run("serve")
}

pub fn test() -> Result {
    const PART: &str = "the page's tests";
    let wasm_cargo = match find_tools() {
        Ok(cargo) => cargo,
        Err(advice) => return skip(PART, advice),
    };
    build_with(wasm_cargo)?;
    if !succeeds(in_web("node").arg("tests/browser.js")) {
        return skip(PART, BROWSER_ADVICE);
    }
    // The page's verdicts are held against the command's, which its own tests build.
    run(cargo().args(["test-rust", "--quiet", "--no-run", "--test", "command"]))?;
    npm_run("test")
}
