//! Small inputs that are built in, so that a first try needs no file.

use std::io::{self, Write};

use crate::failure::{Failure, Result};
use crate::view::text::write_aligned;

/// An input's name begins so to mean one of these.
pub const PREFIX: &str = "example:";

pub struct Example {
    pub file: &'static str,
    pub text: &'static str,
    games: &'static str,
    about: &'static str,
}

macro_rules! example {
    ($file:literal, $games:literal, $about:literal) => {
        Example {
            file: $file,
            text: include_str!(concat!("../samples/", $file)),
            games: $games,
            about: $about,
        }
    };
}

const EXAMPLES: [Example; 11] = [
    example!("airports.txt", "geography", "a tree of flights in Norway"),
    example!(
        "europe.csv",
        "geography",
        "which European countries share a border"
    ),
    example!(
        "streets.dot",
        "token, geography",
        "one-way streets with dead ends and a roundabout"
    ),
    example!("animals.txt", "ghost, chain", "animals in English"),
    example!("capitals.txt", "chain", "Europe's capitals"),
    example!("shiritori.txt", "chain", "everyday Japanese words"),
    example!("squares.lua", "script", "take a square number of stones"),
    example!(
        "queen.lua",
        "script",
        "a queen heads for the corner; positions are pairs"
    ),
    example!("chomp.lua", "script", "Chomp; positions are arrays"),
    example!(
        "pins.lua",
        "script",
        "knock down pins; positions fall into parts"
    ),
    example!(
        "clock.lua",
        "script",
        "a clock's hand; play can go on for ever"
    ),
];

impl Example {
    fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or_default()
    }
}

pub fn find(name: &str) -> Result<&'static Example> {
    let name = name.strip_prefix(PREFIX).unwrap_or(name);
    EXAMPLES
        .iter()
        .find(|example| example.name() == name || example.file == name)
        .ok_or_else(|| {
            let names: Vec<_> = EXAMPLES.iter().map(Example::name).collect();
            Failure::Usage(format!(
                "there is no example \"{name}\"; there are {}",
                names.join(", ")
            ))
        })
}

/// Prints one example, or lists them all.
pub fn show(name: Option<&str>) -> Result<()> {
    let out = &mut io::stdout().lock();
    let line = |example: &Example| {
        vec![
            format!("{PREFIX}{}", example.name()),
            example.games.into(),
            example.about.into(),
        ]
    };
    match name {
        Some(name) => out.write_all(find(name)?.text.as_bytes())?,
        None => write_aligned(out, || {
            [["Input", "Games", "What it is"].map(String::from).into()]
                .into_iter()
                .chain(EXAMPLES.iter().map(line))
        })?,
    }
    Ok(())
}
