//! Word chains: every opening of a list.

use super::row::Row;
use crate::answers::{self, Reader};
use crate::inputs;
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::{Result, Site};

/// The lists in `LASTMOVE_DATA` whose openings both programs decide.
const EASY_LISTS: [&str; 3] = ["pokemon_en_251", "pokemon_en_493", "ru_cities_skipj"];
/// Those that only a search that learns boxes closes soon.
const BOX_LISTS: [&str; 2] = ["cities_1000", "cities_2000"];
/// Those on which the measure is how many openings stay undecided.
const HARD_LISTS: [&str; 5] = [
    "ko_guel",
    "pokemon_ja_all",
    "zh_tone",
    "ja_nouns",
    "en_words",
];
/// Those that take long enough for a second thread to tell, and still end.
const THREAD_LISTS: [&str; 1] = ["cities_2000"];

/// How many of the largest cities make an easy list, and how many a hard one.
const EASY_CITIES: u32 = 600;
const HARD_CITIES: [u32; 2] = [1000, 2000];

/// Only there to end a search that has gone wrong.
const EASY_SECONDS: u32 = 600;
const HARD_SECONDS: u32 = 12;
/// The peer has five times as long as lastmove.
const PEERS_HARD_SECONDS: u32 = 60;

pub fn rows(site: &Site) -> Vec<Row> {
    if site.has_data() {
        rows_on_data()
    } else {
        rows_on_shipped_lists()
    }
}

fn rows_on_data() -> Vec<Row> {
    let mut rows = Vec::new();
    for list in EASY_LISTS {
        let name = format!("{list}, all openings");
        rows.push(Row::new("chains", name, move |site| easy(site, list)));
    }
    for list in BOX_LISTS {
        let name = format!("{list}, all openings");
        rows.push(Row::new("chains", name, move |site| with_boxes(site, list)));
    }
    for list in HARD_LISTS {
        let name = format!("{list}, {HARD_SECONDS} s against the peer's {PEERS_HARD_SECONDS} s");
        rows.push(Row::new("hard-chains", name, move |site| hard(site, list)));
    }
    for list in THREAD_LISTS {
        let name = format!("{list}, all openings on two threads");
        rows.push(Row::new("threads", name, move |site| {
            two_threads(site, list)
        }));
    }
    rows
}

fn easy(site: &Site, list: &str) -> Result<Entry> {
    let table = table(site, list)?;
    let ours = openings(&table, "1", answers::open_words).timeout(EASY_SECONDS);
    let theirs = chain_cpp(&table).timeout(EASY_SECONDS);
    Ok(Entry::new(ours, Peer::new(theirs)))
}

fn with_boxes(site: &Site, list: &str) -> Result<Entry> {
    let table = table(site, list)?;
    let ours = openings(&table, "1", answers::open_words).timeout(EASY_SECONDS);
    let theirs = Runner::new(
        Program::Cpp("boxes"),
        &[&table],
        answers::chain_cpp_open_words,
    );
    Ok(Entry::new(ours, Peer::new(theirs.timeout(EASY_SECONDS))))
}

fn hard(site: &Site, list: &str) -> Result<Entry> {
    let table = table(site, list)?;
    let ours = openings(&table, "1", answers::open_words).timeout(HARD_SECONDS);
    let theirs = chain_cpp(&table).timeout(PEERS_HARD_SECONDS);
    Ok(Entry::new(ours, Peer::new(theirs).asked_another_question()))
}

fn two_threads(site: &Site, list: &str) -> Result<Entry> {
    let table = table(site, list)?;
    let two = openings(&table, "2", answers::open_words);
    let one = openings(&table, "1", answers::open_words);
    Ok(Entry::new(two, Peer::new(one).named("one thread")))
}

/// A list with each word's head and tail, which chain.cpp cannot work out for itself.
fn table(site: &Site, list: &str) -> Result<String> {
    site.data_file(&format!("chain/{list}.tsv"))
}

fn chain_cpp(table: &str) -> Runner {
    Runner::new(
        Program::Cpp("chain"),
        &[table],
        answers::chain_cpp_open_words,
    )
}

fn rows_on_shipped_lists() -> Vec<Row> {
    let alone = |words: &str, seconds| {
        let ours = openings(words, "1", answers::winning_and_open_words);
        Ok(Entry::alone(ours.timeout(seconds)))
    };
    let mut rows = Vec::new();
    let name = "example:korean, all openings";
    rows.push(Row::new("chains", name, move |site| {
        alone(&inputs::shipped(site, "korean.txt")?, EASY_SECONDS)
    }));
    let name = format!("the first {EASY_CITIES} of example:cities, all openings");
    rows.push(Row::new("chains", name, move |site| {
        alone(&largest_cities(site, EASY_CITIES)?, EASY_SECONDS)
    }));
    for count in HARD_CITIES {
        let name = format!("the first {count} of example:cities, {HARD_SECONDS} s");
        rows.push(Row::new("hard-chains", name, move |site| {
            alone(&largest_cities(site, count)?, HARD_SECONDS)
        }));
    }
    let name = format!("example:japanese, {HARD_SECONDS} s");
    rows.push(Row::new("hard-chains", name, move |site| {
        alone(&inputs::shipped(site, "japanese.csv")?, HARD_SECONDS)
    }));
    rows
}

fn largest_cities(site: &Site, count: u32) -> Result<String> {
    let all = inputs::shipped(site, "cities.txt")?;
    inputs::words(site, &format!("first {count}"), &all)
}

fn openings(words: &str, threads: &str, answer: Reader) -> Runner {
    let arguments = ["moves", "chain", words, "--summary", "--threads", threads];
    Runner::lastmove(&arguments, answer)
}
