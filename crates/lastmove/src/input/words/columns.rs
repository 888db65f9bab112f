//! Word lists that are one column of a table.

use super::headers::{READING_NAMES, WORD_NAMES, evidence, first_row_is_a_word};
use super::list::{Entry, WordList};
use crate::answer::{Result, quote, with_options};
use crate::input::table::Sheet;
use crate::input::table::fields::{Fields, column_key, field_at, has_number, is_number};
use crate::input::table::rows::Separator;
use crate::input::table::sample::{likeliest_separator, sample_lines};
use crate::input::text::Text;
use crate::message;

/// How many lines a title and its notes may take. They need not have the separator.
const TITLE_LINES: usize = 4;

pub(super) fn looks_like(text: &Text) -> bool {
    usual_separator(text).is_some()
}

/// The separator, if nearly every line has one between two fields.
fn usual_separator(text: &Text) -> Option<Separator> {
    let lines: Vec<_> = sample_lines(text)
        .into_iter()
        .map(|line| line.trim_end_matches([',', ';']))
        .filter(|line| !line.is_empty())
        .collect();
    let is_nearly_all =
        |some: usize| some * 2 > lines.len() && some + TITLE_LINES >= lines.len() * 9 / 10;
    let candidate = likeliest_separator(&lines);
    if is_nearly_all(candidate.lines) {
        return Some(Separator::Byte(candidate.byte));
    }
    let counted = lines.iter().filter(|line| is_word_and_count(line)).count();
    is_nearly_all(counted).then_some(Separator::Spaces)
}

/// Whether a line is like `pear 80` or `80 pear`.
fn is_word_and_count(line: &str) -> bool {
    let fields: Vec<_> = line.split_whitespace().take(3).collect();
    matches!(fields[..], [a, b] if is_number(a) != is_number(b))
}

/// The usual separator, else one that stands in the first line or at the end of any.
fn choose_separator(text: &Text) -> Separator {
    if let Some(separator) = usual_separator(text) {
        return separator;
    }
    let byte = likeliest_separator(&sample_lines(text)).byte;
    let mark = char::from(byte);
    let first = text.lines().next().unwrap_or_default();
    if first.contains(mark) || text.lines().any(|line| line.ends_with(mark)) {
        Separator::Byte(byte)
    } else {
        Separator::WHOLE_LINES
    }
}

/// Where the parts of an [`Entry`] stand.
struct EntryColumns {
    /// `None` if the words run along one row.
    word: Option<usize>,
    head: Option<usize>,
    tail: Option<usize>,
    reading: Option<usize>,
}

impl EntryColumns {
    /// Finds the columns, and tells `list` of what was a guess.
    fn choose(sheet: &Sheet, wanted: Option<&str>, list: &mut WordList) -> Result<Self> {
        let word = if let Some(wanted) = wanted {
            Some(sheet.find_column(wanted)?)
        } else if let Some(named) = sheet.column_named(&WORD_NAMES) {
            doubt_named_column(sheet, named, list);
            Some(named)
        } else {
            guess_column(sheet, list)
        };
        if let Some(column) = word
            && let Some(row) = sheet.doubtful_first_row()
            && !has_number(row)
            && let Some(first_word) = row.get(column)
        {
            list.notice(first_row_is_a_word(first_word));
        }
        let head = sheet.column_named(&["head"]);
        let tail = sheet.column_named(&["tail"]);
        if head.is_some() != tail.is_some() {
            list.notice("only one of the columns head and tail is there, so it is ignored");
        }
        Ok(Self {
            word,
            head,
            tail,
            reading: sheet.column_named(&READING_NAMES),
        })
    }

    fn entry<'a>(&self, row: &'a Fields) -> Entry<'a> {
        let field = |column: Option<usize>| column.map_or("", |column| field_at(row, column));
        Entry {
            word: field(self.word),
            head: field(self.head),
            tail: field(self.tail),
            reading: field(self.reading),
        }
    }
}

pub(super) fn read(text: &Text, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let wanted_key = column.map(column_key);
    let mut sheet = Sheet::open(text, choose_separator(text), |row, sample| {
        evidence(row, sample, wanted_key.as_deref())
    })?;
    if let Some(notice) = sheet.notice.take() {
        list.notice(notice);
    }
    let columns = EntryColumns::choose(&sheet, column, list)?;
    list.has_keys = columns.head.is_some() && columns.tail.is_some();
    let mut fields = Fields::new();
    while let Some(at) = sheet.rows.next(&mut fields)? {
        let entry = columns.entry(&fields);
        if list.has_keys && !has_word_and_one_head(entry) {
            let cause = "each row needs a word and one head; only the tail may be empty, or list \
                         several keys";
            return Err(text.error_at(at, cause));
        }
        if columns.word.is_some() {
            list.push_detailed(entry);
        } else {
            for field in &fields {
                list.push(field);
            }
        }
    }
    if let Some(notice) = sheet.rows.notice() {
        list.notice(notice);
    }
    Ok(())
}

fn has_word_and_one_head(entry: Entry) -> bool {
    !entry.word.is_empty() && !entry.head.is_empty() && !entry.head.contains('|')
}

/// Points out a choice between columns such as "name" and "city".
fn doubt_named_column(sheet: &Sheet, chosen: usize, list: &mut WordList) {
    let name = sheet.column_name(chosen).unwrap_or_default();
    let mut candidates = WORD_NAMES
        .iter()
        .filter_map(|key| sheet.column_named(&[key]));
    if column_key(name) != "word" && candidates.any(|column| column != chosen) {
        let name = quote(name);
        list.notice(message!(
            "read the column {name}; ",
            with_options("[column] picks another")
        ));
    }
}

/// The first column that is not numbers, or `None` if the words run along one row.
fn guess_column(sheet: &Sheet, list: &mut WordList) -> Option<usize> {
    let rows = &sheet.sample;
    let mut text_columns = sheet.filled_columns().filter(|&column| {
        let numbers = rows.iter().filter(|row| is_number(field_at(row, column)));
        numbers.count() * 2 <= rows.len()
    });
    let column = text_columns.next().unwrap_or(0);
    let is_one_row = sheet.header.is_none() && rows.len() == 1;
    if is_one_row && text_columns.next().is_some() {
        return None;
    }
    let has_other_columns = sheet.filled_columns().nth(1).is_some();
    if has_other_columns {
        let example = rows.last().map_or("", |row| field_at(row, column));
        let (number, example) = (column + 1, quote(example));
        list.notice(message!(
            "read column {number}, with words such as {example}; ",
            with_options("[column] picks another, [input_format=lines] takes whole lines")
        ));
    }
    Some(column)
}
