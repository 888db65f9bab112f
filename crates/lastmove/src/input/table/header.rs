//! The clues that a row names the columns.

use std::collections::HashMap;

use super::body::{Content, Rows, Table};
use super::column::{Column, MANY_ROWS, is_number_or_missing};
use super::comments::is_comment;
use super::fields::{Fields, column_key, field_at, has_key, is_number, width};
use super::names::{
    WORD_NAMES, end_columns, is_column_name, is_part_of_speech, sure_end_columns, words_of,
};
use super::rows::Separator;
use crate::input::decision::Clue;

/// Between spaces, a row of so many words that is not the first may be a sentence of the title.
const SENTENCE_WORDS: usize = 4;

/// A lone row with more fields than this is a line of words, even if one of them is "name".
const MAX_LONE_HEADER_WIDTH: usize = 4;

const UNLIKE: Clue = Clue::Evident("it has a column's name, and looks unlike the rows below");

/// Whether a row has the columns that the user names, or ends such as "source" and "target".
/// That makes it the header whatever stands above it.
pub(super) fn names_ends(table: &Table, index: usize, wanted: &[&str]) -> bool {
    let row = &table.sample[index];
    if !wanted.is_empty() && wanted.iter().all(|name| is_named(row, name)) {
        return index == 0 || width(row) > 1;
    }
    let is_spaced = table.separator() == Some(Separator::Spaces);
    let may_be_sentence = is_spaced && index > 0 && row.len() >= SENTENCE_WORDS;
    // A network's own "source" and "target" stand in other rows too, but not as a repeated header.
    let mut others = table.sample.iter().filter(|other| *other != row);
    table.content == Content::Edges
        && !may_be_sentence
        && !row.iter().any(|cell| is_number(cell))
        && sure_end_columns(row).is_some_and(|ends| {
            !others.any(|other| ends.iter().any(|&end| other.contains(&row[end])))
        })
}

fn is_named(row: &Fields, name: &str) -> bool {
    !is_number(name) && has_key(row, &column_key(name))
}

/// A header that begins with `#`, as in `#,source,target` or `# FromNodeId ToNodeId`.
pub(super) fn in_comment<'a>(table: &Table<'a>, wanted: &[&str]) -> Option<Fields<'a>> {
    let Rows::Text(rows) = &table.rows else {
        return None;
    };
    let above = table.text.body[rows.at..*table.starts.first()?].split(['\n', '\r']);
    let line = above.map(str::trim).rfind(|line| is_comment(line))?;
    let names = rows.fields_of(line.strip_prefix('#')?)?;
    let data_width = table.sample.iter().map(Vec::len).max()?;
    // A lone `#` heads the rows' numbers.
    let heads_numbers = field_at(&names, 0).is_empty() && is_number(&table.sample[0][0]);
    let is_header = heads_numbers
        || sure_end_columns(&names).is_some()
        || wanted
            .iter()
            .chain(&["word"])
            .any(|name| is_named(&names, name));
    (is_header && names.len() > 1 && names.len() == data_width).then_some(names)
}

/// What speaks for a row of the sample being the header.
pub(super) fn clue(table: &Table, index: usize, wanted: &[&str]) -> Clue {
    let (row, below) = (&table.sample[index], &table.sample[index + 1..]);
    if names_ends(table, index, wanted) {
        return Clue::Stated;
    }
    // JSON has its own ways to name columns.
    if table.separator().is_none() {
        return Clue::None;
    }
    let is_one_column = table.usual_width() == 1 && width(row) == 1;
    match table.content {
        Content::Words if is_one_column => of_one_column(table, row, below),
        _ if below.is_empty() => match has_key(row, "word") && row.len() <= MAX_LONE_HEADER_WIDTH {
            true => Clue::Stated,
            false => Clue::None,
        },
        _ if is_left_by_pandas(row, below) => Clue::Stated,
        _ if width(row) < 2 || row.iter().any(|cell| is_quantity(cell)) => Clue::None,
        Content::Edges if has_labels(table, index) => Clue::None,
        _ => of_several_columns(table, row, below),
    }
}

/// An empty corner above the rows' numbers, or the columns' numbers above text.
fn is_left_by_pandas(row: &Fields, below: &[Fields]) -> bool {
    let has_corner = row[0].is_empty() && below.iter().all(|other| !other[0].is_empty());
    let names = Column::of_all(std::slice::from_ref(row));
    let is_text = |cell: &str| !is_number(cell);
    let is_numbered = row[0] == "0" && names.is_serial() && Column::of(below, 0).all(is_text);
    has_corner || (is_numbered && !names.overlaps(&Column::of_all(below)))
}

/// A number that is no year, as years head columns too.
fn is_quantity(cell: &str) -> bool {
    is_number_or_missing(cell) && !cell.parse().is_ok_and(|year| (1900..2100).contains(&year))
}

/// Whether a row has a label of the rows below, or "Team 2" where they go on with "Team 3".
fn has_labels(table: &Table, index: usize) -> bool {
    let below = Column::of_all(&table.sample[index + 1..]);
    let mut cells = table.sample[index].iter().filter(|cell| !cell.is_empty());
    let is_repeated = table.sample[index + 1..].contains(&table.sample[index]);
    let is_header_again = is_repeated && cells.clone().all(|cell| is_column_name(cell));
    let numbering_goes_on = |cell: &str| {
        let words = words_of(cell);
        let is_numbered = words.len() > 1 || cell.ends_with(char::is_numeric);
        is_numbered
            && below
                .0
                .iter()
                .any(|other| words_of(other).first() == words.first())
    };
    !is_header_again && cells.any(|cell| table.recurs(cell, index) || numbering_goes_on(cell))
}

fn of_several_columns(table: &Table, row: &Fields, below: &[Fields]) -> Clue {
    let filled = || (0..row.len()).filter(|&column| !row[column].is_empty());
    let names = filled().filter(|&column| is_column_name(&row[column]));
    // A letter alone is a label, unless it is one of a pair such as "u" and "v".
    let names = names.filter(|&column| row[column].len() > 1 || end_columns(row).is_some());
    let is_kind = |column: usize| Column::of(below, column).most(is_part_of_speech);
    let name_count = names
        .filter(|&column| !(is_part_of_speech(&row[column]) && is_kind(column)))
        .count();
    let stands_out =
        |column: usize| Column(vec![&row[column]]).is_unlike(&Column::of(below, column));
    let heads_numbers =
        |column: usize| !is_number(&row[column]) && Column::of(below, column).is_numeric();
    let is_spaced = table.separator() == Some(Separator::Spaces);
    let is_short = filled().all(|column| row[column].len() == 1);

    if filled().any(heads_numbers) {
        // Few edges between spaces, with letters and numbers for labels, are no rarity.
        let is_doubtful = name_count == 0 && below.len() < if is_spaced { MANY_ROWS } else { 2 };
        return match is_doubtful {
            true => Clue::likely_if(!is_short),
            false if name_count > 0 => Clue::Stated,
            false => Clue::Evident("it has text above a column of numbers"),
        };
    }
    let has_word_name = table.content == Content::Words && has_key(row, "word");
    let names_words = has_word_name && !row.iter().any(|cell| is_number(cell));
    let has_only_names = name_count == width(row) && (!is_spaced || filled().any(stands_out));
    if names_words || has_only_names {
        Clue::Stated
    } else if name_count > 0 && filled().any(stands_out) {
        UNLIKE
    } else {
        let is_unlike = below.len() > 1 && !is_short && filled().all(stands_out);
        let is_apart =
            !is_spaced && table.content == Content::Edges && is_only_lone_edge(row, below);
        Clue::likely_if((name_count > 0 && !is_short) || is_unlike || is_apart)
    }
}

/// Whether a row of words joins nothing below, where every edge touches another.
fn is_only_lone_edge(row: &Fields, below: &[Fields]) -> bool {
    let mut mentions = HashMap::new();
    for cell in Column::of_all(below).0 {
        *mentions.entry(cell).or_insert(0) += 1;
    }
    let is_joined = |other: &Fields| other.iter().any(|cell| mentions.get(&**cell) > Some(&1));
    let are_words = row
        .iter()
        .all(|cell| cell.len() > 2 && !cell.contains(char::is_numeric));
    are_words && below.len() > 1 && below.iter().all(is_joined)
}

/// For a plain list, whose first word may well be "name".
fn of_one_column(table: &Table, row: &Fields, below: &[Fields]) -> Clue {
    let cell = &*row[row.len() - 1];
    let words = Column::of_all(below);
    let is_table = table.text.is_table();
    let stands_out = Column(vec![cell]).is_unlike(&words);
    if is_table && cell == "x" && words.all(|word| word.len() > 1) {
        return Clue::Evident("R gives a column that name");
    }
    // A dictionary begins with a letter.
    if is_letter(cell) || below.is_empty() {
        return Clue::None;
    }
    if !is_column_name(cell) {
        let least_rows = if is_table { 2 } else { MANY_ROWS };
        let is_in_order = words.is_sorted() && !is_out_of_order(cell, &words);
        let is_unlike = stands_out && !cell.contains(char::is_numeric);
        return Clue::likely_if(is_unlike && below.len() >= least_rows && !is_in_order);
    }
    let is_word_name = WORD_NAMES.contains(&column_key(cell).as_str());
    let breaks_order = words.is_sorted() && is_out_of_order(cell, &words);
    let leads_its_kin = words.0[0].chars().take(2).eq(cell.chars().take(2));
    if is_table && (is_word_name || stands_out) {
        Clue::Stated
    } else if stands_out {
        UNLIKE
    } else if breaks_order && below.len() >= if is_word_name { 3 } else { MANY_ROWS } {
        Clue::Evident("it has a column's name, and only it is out of order")
    } else {
        // A capital in a list of places says nothing, but "City" is no place.
        let is_capitalised = cell.starts_with(char::is_uppercase);
        Clue::likely_if((is_word_name || is_table || is_capitalised) && !leads_its_kin)
    }
}

/// Of an alphabet: one character of Chinese or Korean is a word, and may name a column.
fn is_letter(cell: &str) -> bool {
    cell.chars().count() == 1 && cell.chars().all(|c| c.is_lowercase() || c.is_uppercase())
}

fn is_out_of_order(cell: &str, below: &Column) -> bool {
    below.len() > 0 && !Column(vec![cell, below.0[0]]).is_sorted()
}
