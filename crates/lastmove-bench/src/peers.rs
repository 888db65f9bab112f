//! Finds the programs to race against.

use std::process::Command;

use crate::{Result, Site};

/// Compiles `NAME.cpp` from the baselines' folder, once, and returns the program's path.
pub fn baseline(site: &Site, name: &str) -> Result<String> {
    let source = site.data_file(&format!("../baselines/{name}.cpp"))?;
    let program = site.scratch.join(name);
    if !program.exists() {
        let mut compiler = Command::new("g++");
        compiler
            .args([
                "-O3",
                "-march=native",
                "-DNDEBUG",
                "-std=c++17",
                &source,
                "-o",
            ])
            .arg(&program);
        if !compiler
            .args((name == "lemon").then_some("-llemon"))
            .output()?
            .status
            .success()
        {
            return Err(format!("g++ could not build {source}").into());
        }
    }
    Ok(program.display().to_string())
}

/// A program on the `PATH`.
pub fn installed(name: &str) -> Result<String> {
    let found = Command::new(name).arg("--version").output();
    found
        .map(|_| name.to_owned())
        .map_err(|_| format!("{name} is not installed").into())
}
