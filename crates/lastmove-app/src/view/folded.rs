//! Very many words on one screen: by outcome and depth, with one word for each tail.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lastmove::{Outcome, Row};

use super::aligned;
use super::sentences::{self, number};
use crate::report::listing::Listing;

/// Up to so many words are listed one by one.
const MOST_UNFOLDED: usize = 40;

const TAILS_PER_LINE: usize = 4;

/// The lines for the moves of one depth: those that lose are of less interest.
const LINES_OF_LOSSES: usize = 1;
const LINES_OF_OTHERS: usize = 3;

/// Moves rank by this: quick wins, then what is open, then slow losses.
type Rank = (u8, i64);

#[derive(Debug)]
struct WordGroup {
    first: Row,
    words: usize,
    /// For each tail, its first word and how many it has.
    tails: BTreeMap<String, (String, usize)>,
}

pub(super) fn suits(listing: &Listing) -> bool {
    listing.rows.len() > MOST_UNFOLDED && listing.rows.get(0).is_some_and(|row| row.tail.is_some())
}

fn rank(row: &Row) -> Rank {
    let plies = row.plies.or(row.depth);
    let depth = plies.map_or(i64::MAX, |plies| plies as i64);
    match row.outcome {
        Outcome::Win => (0, depth),
        Outcome::Unknown => (1, 0),
        Outcome::Draw => (2, 0),
        Outcome::Loss => (3, -depth),
    }
}

pub(super) fn write(out: &mut impl Write, listing: &Listing) -> io::Result<()> {
    let mut groups: BTreeMap<Rank, WordGroup> = BTreeMap::new();
    for row in listing.iter() {
        let group = groups.entry(rank(&row)).or_insert_with(|| WordGroup {
            first: row.clone(),
            words: 0,
            tails: BTreeMap::new(),
        });
        group.words += 1;
        let tail = row.tail.unwrap_or_default();
        let (_, words) = group.tails.entry(tail).or_insert((row.name, 0));
        *words += 1;
    }
    writeln!(
        out,
        "One word stands for all with its tail, and +n counts the others; --format csv lists \
         each.\n"
    )?;
    let lines: Vec<_> = groups.values().flat_map(lines_of).collect();
    let header = ["Who makes it", "Within", "Words", "Such as"];
    aligned::write(out, &header, lines.into_iter())
}

fn lines_of(group: &WordGroup) -> Vec<Vec<String>> {
    let row = &group.first;
    let most_lines = if row.outcome == Outcome::Loss {
        LINES_OF_LOSSES
    } else {
        LINES_OF_OTHERS
    };
    let shown = group.tails.values().take(most_lines * TAILS_PER_LINE);
    let mut words = Vec::from_iter(shown.map(|(word, words)| match words {
        1 => word.clone(),
        _ => format!("{word} +{}", words - 1),
    }));
    if group.tails.len() > words.len() {
        *words.last_mut().expect("a group has a word") += ", …";
    }
    let mut heading = [
        sentences::result(row.outcome, row.ending).to_owned(),
        row.plies.or(row.depth).map(number).unwrap_or_default(),
        number(group.words),
    ];
    let lines = words.chunks(TAILS_PER_LINE);
    lines
        .map(|line| [&std::mem::take(&mut heading)[..], &[line.join(", ")]].concat())
        .collect()
}
