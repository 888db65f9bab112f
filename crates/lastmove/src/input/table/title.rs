//! The clues that a table's first row is a title.

use super::body::{Content, Table};
use super::column::{Column, MANY_ROWS};
use super::comments::is_rule;
use super::fields::{BULLETS, Fields, is_number, width};
use super::names::has_title_word;
use super::rows::Separator;
use crate::input::decision::Clue;

/// How many rows a title and its notes may take, above a blank line.
const TITLE_ROWS: usize = 6;

/// A name seldom has so many words.
const PHRASE_WORDS: usize = 3;

/// How many rows stand above the table's only gap, if that is near the top.
pub(super) fn rows_apart(table: &Table) -> Option<usize> {
    let mut gaps = (1..table.starts.len()).filter(|&row| follows_gap(table, row));
    gaps.next()
        .filter(|&row| row <= TITLE_ROWS && gaps.next().is_none())
}

/// Whether a blank line, or one of empty cells, stands right above a row of the sample.
fn follows_gap(table: &Table, row: usize) -> bool {
    let mut lines = lines_after(table, row - 1);
    table.separator().is_some() && lines.any(|line| line.chars().all(|c| ",; \t\"".contains(c)))
}

/// The lines between a row of the sample and the next.
fn lines_after<'a>(table: &Table<'a>, row: usize) -> impl Iterator<Item = &'a str> {
    let between = &table.text.body[table.starts[row]..table.starts[row + 1]];
    between
        .lines()
        .flat_map(|line| line.trim_end().split('\r'))
        .skip(1)
}

/// Whether a row is as wide as most, and begins with a label that another row has too.
pub(super) fn is_edge(table: &Table, row: usize) -> bool {
    let cells = &table.sample[row];
    let has_label = |other: &Fields| {
        cells
            .iter()
            .take(2)
            .any(|end| !end.is_empty() && other.contains(end))
    };
    width(cells) == table.usual_width() && table.sample[row + 1..].iter().any(has_label)
}

pub(super) fn clue(table: &Table) -> Clue {
    let (Some(separator), [row, below @ ..]) = (table.separator(), &table.sample[..]) else {
        return Clue::None;
    };
    let is_graph = table.content == Content::Edges;
    let is_lone = width(row) == 1;
    let has_label = is_graph && row.iter().any(|cell| table.recurs(cell, 0));
    if below.is_empty() || has_label || !(is_lone || separator == Separator::Spaces) {
        return Clue::None;
    }
    let line = row.join(" ");
    let line = line.trim();
    let cells = Column::of_all(below);
    if is_number(line) {
        return of_number(table, line, &cells);
    }
    let is_narrow = width(row) != table.usual_width();
    if lines_after(table, 0).any(is_rule) {
        return Clue::Evident("it is underlined");
    }
    if line.ends_with([':', '：']) && !cells.most(|cell| cell.ends_with([':', '：'])) {
        return Clue::Evident("it ends with a colon");
    }
    let is_item = |cell: &str| cell.starts_with(|c: char| c.is_numeric() || BULLETS.contains(&c));
    if !is_graph
        && below.len() > 1
        && !is_item(line)
        && table.usual_width() == 1
        && cells.all(is_item)
    {
        return Clue::Evident("only it has no number or bullet");
    }
    if has_title_word(line) && (line.contains(' ') || is_narrow) {
        return match cells.most(|cell| cell.contains(' ')) {
            true => Clue::Likely,
            false => Clue::Evident("it is worded like one"),
        };
    }
    // A row of a graph that is as wide as the others is an edge.
    if is_graph && !is_narrow {
        return Clue::None;
    }
    of_looks(table, line, is_lone, is_narrow)
}

/// What speaks for a title whose wording says nothing. Two signs of one are evident.
fn of_looks(table: &Table, line: &str, is_lone: bool, is_narrow: bool) -> Clue {
    let below = &table.sample[1..];
    let cells = Column::of_all(below);
    let is_graph = table.content == Content::Edges;
    let words = line.split_whitespace().count();
    let has_space = |cell: &str| cell.contains(' ');

    let is_unlike = line.len() > 1 && Column(vec![line]).is_unlike(&cells);
    let is_long = |cell: &str| cell.split_whitespace().count() >= PHRASE_WORDS;
    let is_phrase =
        is_lone && is_long(line) && !cells.most(has_space) && cells.all(|cell| !is_long(cell));
    let is_apart = rows_apart(table).is_some() && !line.starts_with(char::is_lowercase);
    // In a table of words, a row without the other columns is odd. In a graph it is a vertex.
    let lacks_columns = !is_graph && is_narrow && below.iter().all(|other| width(other) > 1);
    // Digits sort before letters, so an entry that begins with one comes first.
    let is_in_order = line.starts_with(char::is_numeric) && cells.0.is_sorted();

    let signs = [is_unlike, is_phrase, is_apart, lacks_columns];
    if signs.iter().filter(|&&sign| sign).count() > 1 {
        Clue::Evident("it looks unlike the rows below")
    } else if is_unlike {
        Clue::likely_if(below.len() > 1 && (is_graph || (words > 1 && !is_in_order)))
    } else if is_phrase {
        let is_only_phrase = below.len() >= MANY_ROWS && cells.all(|cell| !has_space(cell));
        Clue::likely_if(is_narrow || is_only_phrase)
    } else {
        Clue::likely_if((is_apart || lacks_columns) && line.len() > 1)
    }
}

/// A number alone counts the words, the edges or the vertices, unless it is a vertex itself.
fn of_number(table: &Table, line: &str, cells: &Column) -> Clue {
    let evident = Clue::Evident("it counts what follows");
    if table.content == Content::Words {
        return if cells.most(is_number) || line.starts_with('0') {
            Clue::None
        } else {
            evident
        };
    }
    let below = &table.sample[1..];
    let counts = [below.len(), below.len() + 1, cells.distinct()];
    let fits = |count: usize| match table.is_whole {
        true => counts.contains(&count),
        false => count >= below.len(),
    };
    if !line.parse().is_ok_and(fits) || below.iter().any(|row| width(row) == 1) {
        Clue::None
    } else if below.len() >= MANY_ROWS || !cells.most(is_number) {
        evident
    } else {
        Clue::Likely
    }
}
