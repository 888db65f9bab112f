//! Finds and builds the programs to race against.

use std::path::Path;
use std::process::Command;

use crate::site::{HERE, Result, Site, existing};

/// The path of the program of `NAME.cpp`, which is compiled if its source is newer.
pub fn compiled(site: &Site, name: &str) -> Result<String> {
    let source = match name {
        // Whole engines, which are no part of this repository.
        "boxes" => site.data_file("../baselines/boxes/boxes.cpp")?,
        "chain" | "connect4" | "lines" | "placing" => {
            site.data_file(&format!("../baselines/{name}.cpp"))?
        }
        _ => format!("{HERE}/peers/{name}.cpp"),
    };
    let program = site.scratch.join(name);
    if !is_up_to_date(&program, Path::new(&source))? {
        // LEMON's headers do not compile as C++20.
        let standard = if name == "lemon" {
            "-std=c++17"
        } else {
            "-std=c++20"
        };
        let mut compiler = Command::new(installed("g++")?);
        compiler.args(["-O3", "-march=native", "-DNDEBUG", standard]);
        compiler.arg(&source).arg("-o").arg(&program);
        if name == "lemon" {
            compiler.arg("-llemon");
        }
        let output = compiler.output()?;
        if !output.status.success() {
            let complaints = String::from_utf8_lossy(&output.stderr);
            return Err(format!("g++ could not build {source}:\n{complaints}").into());
        }
    }
    existing(program)
}

fn is_up_to_date(program: &Path, source: &Path) -> Result<bool> {
    if !program.exists() {
        return Ok(false);
    }
    Ok(program.metadata()?.modified()? >= source.metadata()?.modified()?)
}

/// A program on the `PATH`.
pub fn installed(name: &str) -> Result<String> {
    match Command::new(name).arg("--version").output() {
        Ok(_) => Ok(name.into()),
        Err(_) => Err(format!("{name} is not installed").into()),
    }
}

pub fn python_with(module: &str) -> Result<String> {
    let python = installed("python3")?;
    let import = format!("import {module}");
    if !Command::new(&python)
        .args(["-c", &import])
        .output()?
        .status
        .success()
    {
        return Err(format!("{module} is not installed").into());
    }
    Ok(python)
}
