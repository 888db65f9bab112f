//! Matches of `suggest`, on a user's own rules, against a plain alpha-beta search.

use std::process::Command;

use crate::site::{HERE, Result, Site};

pub const GROUP: &str = "matches";

/// Prints how many games this build wins of each match.
pub fn run(site: &Site) -> Result<()> {
    let status = Command::new("python3")
        .arg(format!("{HERE}/scripts/matches.py"))
        .arg(site.release.join("lastmove"))
        .status()?;
    if !status.success() {
        return Err("the matches were not played to their end".into());
    }
    Ok(())
}
