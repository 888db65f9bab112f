//! Which column of a table holds the words.

use super::list::WordList;
use super::{readings, rows};
use crate::answer::{Result, quote};
use crate::input::decision::{Clue, Decision};
use crate::input::table::Table;
use crate::input::table::column::Column;
use crate::input::table::fields::{is_number, width};
use crate::input::table::names::{
    READING_NAMES, WORD_NAMES, ends_in_word, is_detail_name, is_part_of_speech,
};

/// How many columns a refusal offers.
const OFFERED_COLUMNS: usize = 4;

/// So many rows that repeat a few values show a column of kinds.
const MANY_ROWS: usize = 4;

/// Rows of so many words, without a header, may be one list that is wrapped.
const WRAPPED_WIDTH: usize = 4;

pub(super) fn read(mut table: Table, wanted: Option<&str>, list: &mut WordList) -> Result<()> {
    let word = match wanted {
        Some(wanted) => Some(table.find_column(wanted)?),
        None => decide(&mut table)?,
    };
    match word {
        Some(word) => rows::read_column(table, word, list),
        None => rows::read_cells(table, list),
    }
}

/// The column, or `None` if every cell is a word.
fn decide(table: &mut Table) -> Result<Option<usize>> {
    let of_words = table
        .header
        .iter()
        .flatten()
        .position(|name| ends_in_word(name));
    let named = table.column_named(&["word"]).or(of_words);
    if let Some(named) = named.or_else(|| table.column_named(&WORD_NAMES)) {
        return Ok(Some(named));
    }
    let mut columns = table.filled_columns();
    columns.retain(|column| !table.stated.added_columns.contains(column));
    if table.stated.is_anki || columns.len() < 2 {
        return Ok(columns.first().copied().or(Some(0)));
    }
    let candidates = candidates(table, &columns);
    let mut decision = Decision::about("the table");
    for &column in candidates.iter().take(OFFERED_COLUMNS) {
        let name = table.column_choice(column);
        let example = quote(table.column(column).0.last().unwrap_or(&""));
        let description = format!("the words of column {name}, such as {example}");
        decision = decision.or(
            Some(column),
            Clue::Likely,
            &description,
            &format!("column={name}"),
        );
    }
    let as_cells = match table.sample[..] {
        _ if table.header.is_some() || candidates.len() < 2 => Clue::None,
        [_] => Clue::Stated,
        _ => Clue::likely_if(
            table.separator().is_some()
                && table.sample.iter().any(|row| width(row) >= WRAPPED_WIDTH),
        ),
    };
    let decision = decision.or(
        None,
        as_cells,
        "a word in every cell",
        "input_format=separated",
    );
    decision.settle(table.text, None, &mut table.notices)
}

/// The columns that could be the words. Each test is passed over if it would leave none.
fn candidates(table: &Table, columns: &[usize]) -> Vec<usize> {
    let mut left = columns.to_vec();
    let mut rule_out = |is_other: &dyn Fn(usize, &Column, usize) -> bool| {
        let is_kept = |&column: &usize| !is_other(column, &table.column(column), left[0]);
        let kept = Vec::from_iter(left.iter().copied().filter(is_kept));
        if !kept.is_empty() {
            left = kept;
        }
    };
    let reading = table.column_named(&READING_NAMES);
    let keys = [
        table.column_named(&["head"]),
        table.column_named(&["tail"]),
        reading,
    ];
    rule_out(&|_, cells, _| {
        cells.most(|cell| is_number(cell) || !cell.contains(char::is_alphabetic))
    });
    rule_out(&|column, _, _| {
        keys.contains(&Some(column)) || table.column_name(column).is_some_and(is_detail_name)
    });
    if table.sample.len() > 1 || table.header.is_some() {
        rule_out(&|column, _, first| {
            column != first && readings::are_readings(table, first, column)
        });
        rule_out(&|_, cells, _| cells.most(is_code));
        rule_out(&|_, cells, _| cells.len() >= MANY_ROWS && cells.is_category());
        rule_out(&|column, cells, first| column != first && cells.most(is_phrase));
    }
    left
}

/// Whether a cell is like "NO", "k7x1", "n." or "noun".
pub(super) fn is_code(cell: &str) -> bool {
    let is_short_capitals = cell.len() <= 3 && cell.bytes().all(|byte| byte.is_ascii_uppercase());
    is_short_capitals
        || is_part_of_speech(cell)
        || cell.contains(char::is_numeric)
        || cell.contains("://")
}

/// Whether a cell is like "a fruit". A name of several words has a capital, and is short.
pub(super) fn is_phrase(cell: &str) -> bool {
    let words = cell.split_whitespace().count();
    words >= WRAPPED_WIDTH || (words > 1 && !cell.starts_with(char::is_uppercase))
}
