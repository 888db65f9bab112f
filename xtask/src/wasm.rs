//! The engine as WebAssembly, with the JavaScript that loads it.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use crate::tools::{Result, cargo, command, is_newer, root, run, succeeds};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

/// Vectors, which every current browser has; and the stack of a program's main thread.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";

pub const ADVICE: &str = "add Rust's target, as by `rustup target add wasm32-unknown-unknown`";

fn has_target() -> bool {
    let mut rustc = command("rustc");
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    rustc
        .output()
        .is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// A cargo that has the target. Where rustup cannot add that, conda-forge has a toolchain with it.
pub fn toolchain() -> Option<Command> {
    if has_target() || succeeds(command("rustup").args(["target", "add", TARGET])) {
        return Some(cargo());
    }
    let folder = root().join("target").join("wasm-toolchain");
    let programs = folder.join("bin");
    if !programs.join("cargo").exists() {
        let mut create = command("micromamba");
        create.args(["create", "--quiet", "--yes", "-c", "conda-forge", "-p"]);
        create.arg(&folder);
        create.arg(format!("rust={CONDA_RUST}"));
        create.arg(format!("rust-std-{TARGET}={CONDA_RUST}"));
        run(&mut create).ok()?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = command(programs.join("cargo"));
    let folders = std::iter::once(programs).chain(env::split_paths(&path));
    cargo.env("PATH", env::join_paths(folders).ok()?);
    Some(cargo)
}

/// Writes both into `web/generated`.
pub fn build(mut cargo: Command) -> Result {
    let folder = root().join("target").join("wasm");
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", FLAGS);
    cargo.args(["build", "--quiet", "--profile", "web", "--locked"]);
    cargo.args(["--package", "lastmove-web", "--target", TARGET]);
    run(cargo.arg("--target-dir").arg(&folder))?;

    let module = folder.join(TARGET).join("web/lastmove_web.wasm");
    let generated = root().join("web").join("generated");
    // The list is written last, so a build that broke off is not taken for a whole one.
    let crates = generated.join("crates.txt");
    if is_newer(&crates, &module) {
        return Ok(());
    }
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module).typescript(true);
    bindings
        .remove_name_section(true)
        .omit_default_module_path(true);
    bindings
        .web(true)
        .and_then(|bindings| bindings.generate(&generated))
        .map_err(|error| format!("error: cannot bind the module to JavaScript: {error:#}"))?;
    list_crates(&crates).map_err(|error| format!("error: cannot list the module's crates: {error}"))
}

/// Each with its licence, for the page to name.
fn list_crates(list: &Path) -> io::Result<()> {
    let mut tree = cargo();
    tree.args(["tree", "--package", "lastmove-web", "--target", TARGET]);
    tree.args([
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
        "--no-dedupe",
    ]);
    let printed = tree.args(["--format", "{lib}: {l} {r}"]).output()?.stdout;
    let printed = String::from_utf8_lossy(&printed);
    let lines = BTreeSet::from_iter(printed.split_inclusive('\n'));
    fs::write(list, String::from_iter(lines))
}
