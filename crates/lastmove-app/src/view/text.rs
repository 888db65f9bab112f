//! A report for a person: sentences, then an aligned table.

use std::io::{self, Write};

use lastmove::{Outcome, Row};

use super::aligned::{self, Widths};
use super::columns::{self, Column};
use super::grid::TextGrid;
use super::sentences::{self, MOVES, SOME_MOVES, capitalised, count, list, number, quoted, tally};
use super::{folded, review_text, strategy_text, summary};
use crate::report::listing::Listing;
use crate::report::verdict::Verdict;
use crate::report::{Answer, CriticalReport, MovesReport, Report, TableReport};

/// A sum of thousands of heaps would bury the table. JSON and CSV have every name whole.
const LONGEST_NAME: usize = 1000;

pub(super) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    match &report.answer {
        Answer::Verdict(verdict) => write_verdict(out, verdict, report),
        Answer::Moves(moves) => {
            write_verdict(out, &moves.verdict, report)?;
            write_moves(out, moves, report)
        }
        Answer::Table(table) => write_table(out, table, report),
        Answer::Suggestion(_) | Answer::Check(_) => write_lines(out, summary::of(report)),
        Answer::Critical(found) => write_critical(out, found),
        Answer::Review { moves } => review_text::write(out, moves, &report.scene),
        Answer::Strategy(strategy) => {
            write_verdict(out, &strategy.verdict, report)?;
            strategy_text::write(out, strategy, report)
        }
    }
}

fn write_verdict(out: &mut impl Write, verdict: &Verdict, report: &Report) -> io::Result<()> {
    write_lines(out, sentences::board(&report.scene))?;
    write_lines(out, sentences::verdict(verdict, &report.scene))
}

fn write_lines(out: &mut impl Write, lines: Vec<String>) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn write_moves(out: &mut impl Write, moves: &MovesReport, report: &Report) -> io::Result<()> {
    let listing = &moves.listing;
    if report.lists_some_moves() {
        writeln!(out, "{SOME_MOVES}")?;
    }
    if listing.rows.is_empty() {
        return Ok(());
    }
    if report.is_complete {
        let all = count(listing.rows.len(), MOVES);
        writeln!(out, "Of {all}, {}.", tally(listing))?;
    }
    let killers = listing.preview().filter(|row| row.is_killer).count();
    if killers > 0 {
        let killers = count(killers, ["killer word leaves", "killer words leave"]);
        writeln!(out, "{killers} no reply at all.")?;
    }
    if listing.is_summary {
        return Ok(());
    }
    if folded::suits(listing) {
        return folded::write(out, listing);
    }
    if listing.counts.win > 1 {
        let names = listing.rows.names(Outcome::Win).map(|name| quoted(&name));
        writeln!(out, "The winning moves are {}.", list(names))?;
    }
    write_rows(out, listing, ["Move", "Who makes it"])
}

fn write_table(out: &mut impl Write, table: &TableReport, report: &Report) -> io::Result<()> {
    let listing = &table.listing;
    let noun = report.scene.wording.row;
    write_lines(out, summary::of_table(table, report))?;
    if listing.is_summary {
        return Ok(());
    }
    let seen = table.pattern.flatten().map(|pattern| pattern.period);
    let period = table.period.map(|period| period.period).or(seen);
    match TextGrid::of(&listing.rows, period).filter(|_| !table.is_list) {
        Some(grid) => grid.write(out),
        None => write_rows(out, listing, [&capitalised(noun[0]), "Player to move"]),
    }
}

fn write_critical(out: &mut impl Write, found: &CriticalReport) -> io::Result<()> {
    const KEYS_NAMED: usize = 8;
    writeln!(out, "{}", summary::of_critical_words(found))?;
    if found.critical.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let lines = found.critical.iter().map(|word| {
        let mut keys = word.keys[..word.keys.len().min(KEYS_NAMED)].join(" ");
        if word.keys.len() > KEYS_NAMED {
            keys += " …";
        }
        let [core, changed] = [word.core_words, word.keys.len()].map(number);
        vec![word.word.clone(), core, changed, keys]
    });
    let header = ["Word", "Core after it", "Keys changed", "Which"];
    aligned::write(out, &header, lines)
}

fn write_rows(out: &mut impl Write, listing: &Listing, titles: [&str; 2]) -> io::Result<()> {
    let mut extras = columns::filled_in(listing);
    extras.retain(|column| column.name != columns::ENDING);
    let mut header = titles.map(String::from).to_vec();
    header.extend(extras.iter().map(|column| column.title.to_owned()));
    let mut widths = Widths::default();
    widths.measure(&header);
    for row in listing.preview() {
        widths.measure(&cells(row, &extras));
    }
    writeln!(out)?;
    widths.write(out, &header)?;
    for row in listing.iter() {
        widths.write(out, &cells(row, &extras))?;
    }
    Ok(())
}

fn cells(row: Row, extras: &[Column]) -> Vec<String> {
    let name = match row.name.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("{}…", &row.name[..cut]),
        None if row.name.is_empty() => "(empty)".into(),
        None => row.name.clone(),
    };
    let result = sentences::result(row.outcome, row.ending);
    let mut cells = vec![name, result.to_owned()];
    cells.extend(extras.iter().map(|column| column.cell(&row)));
    cells
}
