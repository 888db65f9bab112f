//! Races the `lastmove` command against its peers and prints the table that the docs quote.
//!
//! [`options::USAGE`] says how to run it, and [`rows`] what is raced.

mod answers;
mod duels;
mod generate;
mod inputs;
mod matches;
mod options;
mod peers;
mod process;
mod race;
mod report;
mod rows;
mod runner;
mod site;

use std::path::Path;
use std::process::ExitCode;

use crate::options::{Options, USAGE};
use crate::race::Race;
use crate::report::{Agreement, Table};
use crate::site::{Result, Site};

fn main() -> ExitCode {
    // `cargo bench` adds a flag of its own.
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    run(&arguments).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run(arguments: &[String]) -> Result<ExitCode> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["--help" | "-h"] => println!("{USAGE}"),
        [inputs::MAKE_FLAG, path, ref recipe @ ..] => generate::write(recipe, Path::new(path))?,
        _ => return run_rows(&Options::parse(&arguments)?),
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the table. It ends in failure if two answers to one question differ.
fn run_rows(options: &Options) -> Result<ExitCode> {
    let site = Site::find()?;
    let other_build = match &options.against {
        Some(folder) => Some(site.other_build(folder)?),
        None => None,
    };
    if options.names(duels::GROUP) {
        let other_build = other_build.ok_or("duels need an opponent: give --against")?;
        site.build()?;
        duels::run(&site, &other_build)?;
        return Ok(ExitCode::SUCCESS);
    }
    if options.names(matches::GROUP) {
        site.build()?;
        matches::run(&site)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut rows = rows::all(&site);
    rows.retain(|row| options.selects(row.group, &row.name));
    if rows.is_empty() {
        return Err("no row has such a group or name".into());
    }
    site.build()?;

    let table = match other_build {
        Some(_) => Table::Builds,
        None => Table::Peers,
    };
    println!("{}", table.header());
    let mut code = ExitCode::SUCCESS;
    for row in rows {
        let entry = match (row.set_up)(&site) {
            Ok(entry) => entry,
            Err(reason) => {
                eprintln!("skipped {}: {reason}", row.name);
                continue;
            }
        };
        let race = match &other_build {
            Some(folder) => Race::against_build(&site, entry, folder)?,
            None => Race::against_peer(&site, entry, &row.name)?,
        };
        if table.print_row(&row.name, &race.run()?) == Agreement::Disagree {
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
