//! What stands between the fields of a table that does not say.

use super::comments::{has_later_tag, is_comment};
use super::fields::is_number;
use super::rows::{Separator, bracketed_len};
use crate::input::text::Text;

/// How many rows the guesses look at.
pub(crate) const SAMPLE_ROWS: usize = 200;

/// Ties between these go to the last: a bar or a comma is likelier to be part of a field.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// How many lines a title and a total may take. They need not have the separator.
const LINES_APART: usize = 4;

/// The first lines that hold data. A quoted cell with line ends in it does not end its line.
pub(crate) fn sample_lines(text: &Text) -> Vec<&str> {
    let mut sample = Vec::new();
    let mut lines = text.lines();
    while sample.len() < SAMPLE_ROWS
        && let Some(first) = lines.find(|line| may_be_data(line))
    {
        let mut last = first;
        let mut is_quoted = ends_in_quotes(first, false);
        while is_quoted && let Some(next) = lines.next() {
            last = next;
            is_quoted = ends_in_quotes(next, true);
        }
        sample.push(&text.body[text.offset_of(first)..text.offset_of(last) + last.len()]);
    }
    sample
}

fn may_be_data(line: &str) -> bool {
    !is_comment(line) || SEPARATORS.iter().any(|&byte| has_later_tag(line, byte))
}

/// Whether a quoted cell is still open at the end of a line. Only a cell's first quote opens one.
fn ends_in_quotes(line: &str, mut is_quoted: bool) -> bool {
    let mut may_open = true;
    for byte in line.bytes() {
        if byte == b'"' && (is_quoted || may_open) {
            is_quoted = !is_quoted;
            // A doubled quote closes the cell and opens it again.
            may_open = true;
        } else if byte != b' ' {
            may_open = SEPARATORS.contains(&byte);
        }
    }
    is_quoted
}

/// The separator that stands on most lines, and the number of those.
pub(crate) fn likeliest_separator(lines: &[&str]) -> (u8, usize) {
    let count = |byte| lines.iter().filter(|line| separates(byte, line)).count();
    let counted = SEPARATORS.map(|byte| (byte, count(byte))).into_iter();
    counted.max_by_key(|&(_, lines)| lines).unwrap_or_default()
}

/// Whether the separator stands outside quotes, and outside the tuples that Python writes.
fn separates(separator: u8, line: &str) -> bool {
    let mut is_quoted = false;
    let mut bracketed_until = 0;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted || at < bracketed_until => {}
            b'(' | b'{' if separator != b'\t' => {
                bracketed_until = at + bracketed_len(&line[at..]).unwrap_or(0);
            }
            _ if byte == separator => return true,
            _ => {}
        }
    }
    false
}

/// For a list of words. `is_table` if the file's name or the user says that it has columns.
pub(crate) fn of_words(lines: &[&str], is_table: bool) -> Separator {
    let trimmed = lines.iter().map(|line| line.trim_end_matches([',', ';']));
    let filled = Vec::from_iter(trimmed.filter(|line| !line.is_empty()));
    let (byte, count) = likeliest_separator(&filled);
    let is_on_nearly_all = 2 * count > filled.len() && count + LINES_APART >= filled.len() * 9 / 10;
    let is_on_first = filled.first().is_some_and(|line| separates(byte, line));
    if is_on_nearly_all || (count > 0 && (byte == b'\t' || (is_table && is_on_first))) {
        Separator::Byte(byte)
    } else {
        Separator::Lines
    }
}

/// For a list of edges, whose fields may also stand between spaces.
pub(crate) fn of_edges(lines: &[&str], is_table: bool) -> Separator {
    let (byte, count) = likeliest_separator(lines);
    let mark = char::from(byte);
    let lines_that = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    let only_spaced = lines_that(&|line| !line.contains(mark) && line.contains([' ', '\t']));
    let spaces_fit_better = if count == 0 {
        true
    } else if is_table {
        false
    } else if mark == '\t' && lines_that(&has_spaces_between_tabs) == 0 {
        // Tabs are as good as spaces, unless they enclose an empty field.
        only_spaced > 0 || lines_that(&|line| line.contains("\t\t")) == 0
    } else {
        only_spaced > count || 2 * lines_that(&|line| is_inside_fields(mark, line)) > count
    };
    match spaces_fit_better {
        true => Separator::Spaces,
        false => Separator::Byte(byte),
    }
}

fn has_spaces_between_tabs(line: &str) -> bool {
    line.contains('\t') && line.split('\t').any(|field| field.trim().contains(' '))
}

/// "1,1 1,2" joins two cells of a grid, and "a b 0,5" has a decimal comma.
fn is_inside_fields(mark: char, line: &str) -> bool {
    let is_cell = |field: &str| field.trim_matches(mark).contains(mark);
    let marks = |field: &str| field.matches(mark).count();
    let fields = Vec::from_iter(line.split_whitespace().take(4));
    match fields[..] {
        _ if !matches!(mark, ',' | '|') => false,
        [a, b] => is_cell(a) && is_cell(b) && marks(a) == marks(b),
        [a, b, weight] => marks(a) + marks(b) == 0 && marks(weight) > 0 && is_number(weight),
        _ => false,
    }
}
