//! Turning the rows of a table into entries.

use std::borrow::Cow;

use quick_xml::escape::{resolve_predefined_entity, unescape_with};

use super::list::{Entry, WordList};
use super::readings::are_readings;
use crate::answer::Result;
use crate::collections::labels::trim;
use crate::input::table::Table;
use crate::input::table::fields::{Fields, field_at};
use crate::input::table::names::{READING_NAMES, is_detail_name};
use crate::input::table::rows::Separator;

/// What people put between the words of a line, beside spaces.
pub(super) const LIST_MARKS: [char; 7] = [',', ';', '|', '\t', '、', '，', '；'];

pub(super) fn read_column(mut table: Table, word: usize, list: &mut WordList) -> Result<()> {
    let [head, tail] = ["head", "tail"].map(|name| table.column_named(&[name]));
    list.has_keys = head.is_some() && tail.is_some();
    if head.is_some() != tail.is_some() {
        list.notice("only one of the columns head and tail is there, so it is ignored");
    }
    let reading = table.column_named(&READING_NAMES).or_else(|| {
        let may_be = |&column: &usize| {
            column != word && !table.column_name(column).is_some_and(is_detail_name)
        };
        let mut others = table.filled_columns().into_iter().filter(may_be);
        others.find(|&column| are_readings(&table, word, column))
    });
    let mut row = Fields::new();
    while let Some(at) = table.next_row(&mut row)? {
        if table.stated.has_html {
            row.iter_mut()
                .for_each(|field| *field = without_html(field).into());
        }
        let field = |column: Option<usize>| column.map_or("", |column| field_at(&row, column));
        let entry = Entry {
            word: field(Some(word)),
            head: field(head),
            tail: field(tail),
            reading: field(reading),
        };
        if list.has_keys
            && (entry.word.is_empty() || entry.head.is_empty() || entry.head.contains('|'))
        {
            let cause = "each row needs a word and one head; only the tail may be empty, or list \
                         several keys";
            return Err(table.text.error_at(at, cause));
        }
        list.push_detailed(entry);
    }
    list.take_doubts(&mut table, word);
    Ok(())
}

/// Every cell is a word. A line is split at its commas or, if no line has any, at its spaces.
pub(super) fn read_cells(mut table: Table, list: &mut WordList) -> Result<()> {
    let is_lines = table.separator() == Some(Separator::Lines);
    let has_marks = table.sample.iter().any(|row| row[0].contains(LIST_MARKS));
    let ends_word = |c: char| match has_marks {
        _ if !is_lines => false,
        true => LIST_MARKS.contains(&c),
        false => c.is_whitespace(),
    };
    let mut row = Fields::new();
    while table.next_row(&mut row)?.is_some() {
        let words = row.iter().flat_map(|cell| cell.split(ends_word));
        words.for_each(|word| list.push(trim(word).trim_matches('"')));
    }
    list.take_doubts(&mut table, 0);
    Ok(())
}

/// A field of Anki's without its tags, its sounds and its entities.
fn without_html(field: &str) -> String {
    let mut text = String::new();
    let mut rest = field;
    while let Some(start) = rest.find('<').into_iter().chain(rest.find("[sound:")).min() {
        text += &rest[..start];
        let closing = if rest[start..].starts_with('<') {
            '>'
        } else {
            ']'
        };
        rest = rest[start..]
            .split_once(closing)
            .map_or("", |(_, after)| after);
    }
    text += rest;
    let entity = |name: &str| resolve_predefined_entity(name).or((name == "nbsp").then_some(" "));
    trim(&unescape_with(&text, entity).unwrap_or(Cow::Borrowed(&text))).to_owned()
}
