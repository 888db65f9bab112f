//! Puts the inputs in the scratch folder, and gives their paths.
//!
//! Other processes write them, because a child's peak memory starts from its parent's.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::site::{Result, Site, existing};

/// Has this program write one input. The path and the recipe's parts follow it.
pub const MAKE_FLAG: &str = "--make-input";

/// A graph, by one of the recipes of [`crate::generate::write`].
pub fn graph(site: &Site, recipe: &str) -> Result<String> {
    let parts: Vec<&str> = recipe.split(' ').collect();
    generated(site, &parts.join("-"), &parts)
}

/// A word list made from the one at `source`, by one of those recipes.
pub fn words(site: &Site, recipe: &str, source: &str) -> Result<String> {
    let mut parts: Vec<&str> = recipe.split(' ').collect();
    let stem = Path::new(source).file_stem().unwrap_or_default();
    let name = format!("{}-{}", stem.display(), parts.join("-"));
    parts.push(source);
    generated(site, &name, &parts)
}

fn generated(site: &Site, name: &str, recipe: &[&str]) -> Result<String> {
    let path = site.scratch.join(format!("{name}.txt"));
    if !path.exists() {
        let status = Command::new(std::env::current_exe()?)
            .arg(MAKE_FLAG)
            .arg(&path)
            .args(recipe)
            .status()?;
        if !status.success() {
            return Err(format!("could not make {name}").into());
        }
    }
    existing(path)
}

/// A list that lastmove ships, unpacked. `file` is its name and its format's extension.
pub fn shipped(site: &Site, file: &str) -> Result<String> {
    let path = site.scratch.join(file);
    let name = path.file_stem().unwrap_or_default();
    let status = Command::new(site.release.join("lastmove"))
        .arg("examples")
        .arg(name)
        .stdout(File::create(&path)?)
        .status()?;
    if !status.success() {
        return Err(format!("`lastmove examples {}` failed", name.display()).into());
    }
    existing(path)
}
