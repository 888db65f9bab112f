//! Ghost and its variants, on ENABLE or else on the English list that lastmove ships.

use super::row::Row;
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::{Result, Site};
use crate::{answers, inputs};

/// lastmove's default, which the peers must be told.
const MIN_LENGTH: &str = "4";

/// What is done to the list first.
#[derive(Clone, Copy)]
pub enum List {
    AsItIs,
    Shuffled,
    TenTimes,
}

impl List {
    fn name(self, site: &Site) -> String {
        let source = if site.has_data() {
            "ENABLE"
        } else {
            "example:english"
        };
        match self {
            Self::AsItIs => source.into(),
            Self::Shuffled => format!("{source} shuffled"),
            Self::TenTimes => format!("ten times {source}"),
        }
    }

    /// Both sources have only the letters a to z, which are all that the peers read.
    pub fn path(self, site: &Site) -> Result<String> {
        let source = if site.has_data() {
            site.data_file("words/enable1.txt")?
        } else {
            inputs::shipped(site, "english.txt")?
        };
        match self {
            Self::AsItIs => Ok(source),
            Self::Shuffled => inputs::words(site, "shuffled", &source),
            Self::TenTimes => inputs::words(site, "times 10", &source),
        }
    }
}

pub fn rows(site: &Site) -> Vec<Row> {
    let mut rows = Vec::new();
    for (variant, list) in [
        ("ghost", List::AsItIs),
        ("ghost", List::Shuffled),
        ("ghost", List::TenTimes),
        ("superghost", List::AsItIs),
        ("superghost", List::TenTimes),
        ("xghost", List::AsItIs),
        ("spook", List::AsItIs),
        ("superduperghost", List::AsItIs),
    ] {
        let group = if variant == "ghost" {
            "ghost"
        } else {
            "fragments"
        };
        let name = format!("{variant}, first moves on {}", list.name(site));
        rows.push(Row::new(group, name, move |site| {
            let words = list.path(site)?;
            Ok(Entry::new(
                first_moves(variant, &words),
                peer(variant, &words),
            ))
        }));
    }
    let name = format!("ghost on ten times {}", List::AsItIs.name(site));
    rows.push(Row::new("reading", name, beside_reading));
    rows
}

fn beside_reading(site: &Site) -> Result<Entry> {
    let words = List::TenTimes.path(site)?;
    // A list without a long enough word is refused as soon as it is read.
    let reader = Runner::lastmove(
        &["solve", "ghost", &words, "--min-length", "100"],
        answers::none,
    );
    let peer = Peer::new(reader.refusing())
        .named("reading the file")
        .asked_another_question();
    Ok(Entry::new(first_moves("ghost", &words), peer))
}

fn first_moves(variant: &str, words: &str) -> Runner {
    let arguments = ["moves", "ghost", words, "--variant", variant];
    Runner::lastmove(&arguments, answers::winning_letters)
}

fn peer(variant: &str, words: &str) -> Peer {
    let cpp = |name, arguments: &[&str]| Runner::new(Program::Cpp(name), arguments, answers::whole);
    match variant {
        "ghost" => Peer::new(cpp("trie", &[words, MIN_LENGTH])),
        // No peer plays it.
        "superduperghost" => Peer::new(first_moves("superghost", words))
            .named("our superghost")
            .asked_another_question(),
        _ => Peer::new(cpp("fragments", &[words, MIN_LENGTH, variant])),
    }
}
