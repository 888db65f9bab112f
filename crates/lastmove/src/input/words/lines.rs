//! Plain lists, with one entry a line.

use std::ops::Range;

use super::format::WordFormat;
use super::glossary;
use super::list::WordList;
use super::rows::LIST_MARKS;
use super::tally::Tally;
use crate::answer::Result;
use crate::collections::labels::trim;
use crate::input::decision::{Clue, Decision};
use crate::input::scan;
use crate::input::table::Table;
use crate::input::table::column::Column;
use crate::input::table::comments::{is_comment, is_rule, starts_with_tag};
use crate::input::table::rows::entry_of;
use crate::input::text::Text;

/// Lines with so many words are more likely lists than names.
const CROWDED_LINE_WORDS: usize = 4;

/// Whether each line is an entry, a word with a gloss, or several words.
pub(super) fn decide(table: &mut Table) -> Result<WordFormat> {
    let lines = Column::of_all(&table.sample);
    let as_glossary = glossary::clue(&lines);
    let as_separated = if as_glossary == Clue::None {
        crowded_clue(&lines)
    } else {
        Clue::None
    };
    Decision::about("each line")
        .or(
            WordFormat::Lines,
            Clue::Likely,
            "one entry",
            "input_format=lines",
        )
        .or(
            WordFormat::Glossary,
            as_glossary,
            "a word with a number or a gloss",
            "input_format=glossary",
        )
        .or(
            WordFormat::Separated,
            as_separated,
            "several words",
            "input_format=separated",
        )
        .settle(table.text, None, &mut table.notices)
}

fn crowded_clue(lines: &Column) -> Clue {
    let words = |line: &str| {
        line.split(|c: char| c.is_whitespace() || LIST_MARKS.contains(&c))
            .count()
    };
    // Names and titles have capitals, and a word with a note has a colon or a bracket.
    let is_list = |line: &str| {
        !line.contains(char::is_uppercase)
            && !line.contains([':', '(', '（'])
            && glossary::before_gloss(line).is_none()
    };
    match lines.0[..] {
        _ if lines.most(|line| line.contains('、')) => Clue::Evident("they have commas"),
        [only] if is_list(only) && words(only) > 2 => Clue::Evident("there is only one"),
        [only] => Clue::likely_if(words(only) > CROWDED_LINE_WORDS),
        _ => Clue::likely_if(
            lines.most(|line| is_list(line) && words(line) >= CROWDED_LINE_WORDS - 1),
        ),
    }
}

/// Reads a part of the text. A body that needs no cleaning is taken from it, which saves a copy.
pub(super) fn read(text: &mut Text, span: Range<usize>, has_glosses: bool, list: &mut WordList) {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
    if scan::all(text.body[span.clone()].as_bytes(), is_plain) {
        list.text = std::mem::take(&mut text.body);
        list.text.truncate(span.end);
        list.text.drain(..span.start);
        list.is_plain = true;
        return;
    }
    let mut tags = Tally::default();
    for line in text.body[span].split(['\n', '\r']).map(trim) {
        if starts_with_tag(line) && !line.contains(' ') {
            tags.add(line);
        }
        if !line.is_empty() && !is_comment(line) && !is_rule(line) {
            let entry = entry_of(line);
            list.push(if has_glosses {
                glossary::word_of(&entry)
            } else {
                &entry
            });
        }
    }
    if let Some(what) = tags.describe("line", "lines") {
        list.notice(format!(
            "read as comments {what}; put an entry with # in quotes"
        ));
    }
}
