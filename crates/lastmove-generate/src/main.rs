//! `cargo xtask generate` runs this. The files that it writes are committed, so that the Python
//! package builds without it.

mod python;
mod typescript;

use std::path::PathBuf;
use std::{fs, io};

const PACKAGE: &str = "python/lastmove/__init__.py";

/// Each file's path and its text.
fn files() -> impl Iterator<Item = (PathBuf, String)> {
    const HEADING: &str = "Written by `cargo xtask generate` from the catalog. Do not edit it.";
    let python = |text| format!("# {HEADING}\n# fmt: off\n{text}");
    let typescript = |text| format!("// {HEADING}\n\n{text}");
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..");
    let package = fs::read_to_string(root.join(PACKAGE)).expect("the checkout is whole");
    let files = [
        (PACKAGE, python::exports(&package)),
        ("python/lastmove/_catalog.py", python(python::catalog())),
        ("python/lastmove/_games.py", python(python::functions())),
        ("python/lastmove/_options.py", python(python::keywords())),
        (
            "web/src/generated/catalog.ts",
            typescript(typescript::catalog()),
        ),
        (
            "web/src/generated/types.ts",
            typescript(typescript::types()),
        ),
    ];
    files
        .into_iter()
        .map(move |(path, text)| (root.join(path), text))
}

fn main() -> io::Result<()> {
    files().try_for_each(|(path, text)| fs::write(path, text))
}

#[test]
fn no_generated_file_is_stale() {
    for (path, text) in files() {
        let is_fresh =
            fs::read_to_string(&path).is_ok_and(|written| written.lines().eq(text.lines()));
        assert!(
            is_fresh,
            "{} is stale; run `cargo xtask generate`",
            path.display()
        );
    }
}
