//! Word lists that are one column of a table.

use super::{Entry, WordList};
use crate::error::{Result, quote};
use crate::input::table::{
    Evidence, Fields, Separator, Table, column_key, is_number, likeliest_separator, sample_lines,
};
use crate::input::text::Text;

/// What people call the column of words, in order of preference.
const WORD_NAMES: [&str; 20] = [
    "word",
    "words",
    "headword",
    "lemma",
    "term",
    "entry",
    "name",
    "names",
    "city",
    "idiom",
    "mot",
    "wort",
    "palabra",
    "слово",
    "город",
    "단어",
    "単語",
    "词语",
    "成语",
    "country",
];

pub(super) const READING_NAMES: [&str; 8] = [
    "reading",
    "pinyin",
    "kana",
    "yomi",
    "読み",
    "よみ",
    "ふりがな",
    "拼音",
];

/// The separator, if nearly every line has one between two fields.
pub(super) fn separator(text: &Text) -> Option<Separator> {
    let lines = sample_lines(text);
    let inner: Vec<_> = lines
        .iter()
        .map(|line| line.trim_end_matches([',', ';']))
        .filter(|line| !line.is_empty())
        .collect();
    // A title and its notes need not have it.
    let is_most = |marked: usize| marked * 2 > inner.len() && marked + 4 >= inner.len() * 9 / 10;
    let (separator, marked) = likeliest_separator(&inner);
    let is_counted = |line: &&&str| matches!(line.split_whitespace().take(3).collect::<Vec<_>>()[..], [a, b] if is_number(a) != is_number(b));
    if is_most(marked) {
        Some(Separator::Byte(separator))
    } else {
        is_most(inner.iter().filter(is_counted).count()).then_some(Separator::Spaces)
    }
}

pub(super) fn read(text: &Text, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let is_marked = |mark: char| {
        text.lines()
            .enumerate()
            .any(|(index, line)| line.ends_with(mark) || (index == 0 && line.contains(mark)))
    };
    // No text holds a NUL, so that separator leaves each line whole.
    let separator =
        separator(text).unwrap_or_else(|| match likeliest_separator(&sample_lines(text)) {
            (separator, _) if is_marked(char::from(separator)) => Separator::Byte(separator),
            _ => Separator::Byte(0),
        });
    let wanted = column.map(column_key);
    let mut table = Table::open(text, separator, |row, sample| {
        evidence(row, sample, wanted.as_deref())
    })?;
    if let Some(notice) = table.notice.take() {
        list.notice(notice);
    }
    let chosen = match column {
        Some(column) => Some(table.find_column(column)?),
        None => table
            .column_named(&WORD_NAMES)
            .or_else(|| guess_column(&table, list)),
    };
    let first = table.sample.first().filter(|row| {
        table.header.is_none() && text.header.is_none() && !row.iter().any(|field| is_number(field))
    });
    if let Some(word) = first.zip(chosen).and_then(|(row, column)| row.get(column)) {
        list.notice(first_row_is_a_word(word));
    }
    let [head, tail, reading] =
        [&["head"][..], &["tail"], &READING_NAMES].map(|names| table.column_named(names));
    if head.is_some() != tail.is_some() {
        list.notice("only one of the columns head and tail is there, so it is ignored");
    }
    list.has_keys = head.is_some() && tail.is_some();
    let (mut rows, mut fields) = (table.rows, Fields::new());
    while let Some(at) = rows.next(&mut fields)? {
        let [word, head, tail, reading] = [chosen, head, tail, reading].map(|column| {
            column
                .and_then(|column| fields.get(column))
                .map_or("", |field| field)
        });
        if list.has_keys && (word.is_empty() || head.is_empty() || head.contains('|')) {
            return Err(text.error_at(
                at,
                "each row needs a word and one head; only the tail may be empty, or list several keys",
            ));
        }
        match chosen {
            Some(_) => list.push_detailed(Entry {
                word,
                head,
                tail,
                reading,
            }),
            None => fields.iter().for_each(|field| list.push(field)),
        }
    }
    Ok(())
}

fn evidence(row: &Fields, sample: &[Fields], wanted: Option<&str>) -> Evidence {
    let has = |name: &str| row.iter().any(|field| column_key(field) == name);
    let is_named = wanted.map_or_else(|| WORD_NAMES.iter().any(|name| has(name)), has);
    // "word,5" is data, and so is a lone line of words.
    if !is_named || row.iter().any(|field| is_number(field)) || (sample.len() == 1 && row.len() > 4)
    {
        Evidence::None
    } else if row.len() > 1 && (wanted.is_some() || has("word")) {
        Evidence::Certain
    } else {
        Evidence::Likely
    }
}

/// The first column that is not numbers, or `None` if the words run along one row.
fn guess_column(table: &Table, list: &mut WordList) -> Option<usize> {
    let is_text = |column: &usize| {
        let numbers = table
            .sample
            .iter()
            .filter(|row| row.get(*column).is_some_and(|field| is_number(field)))
            .count();
        numbers * 2 <= table.sample.len()
    };
    let texts: Vec<usize> = table.filled_columns().filter(is_text).take(2).collect();
    if table.header.is_none() && table.sample.len() == 1 && texts.len() > 1 {
        return None;
    }
    let column = texts.first().copied().unwrap_or(0);
    if table.filled_columns().nth(1).is_some() {
        let example = table
            .sample
            .last()
            .and_then(|row| row.get(column))
            .map_or("", |field| field);
        list.notice(format!(
            "read column {}, with words such as {}; --column picks another, --input-format lines takes whole lines",
            column + 1,
            quote(example)
        ));
    }
    Some(column)
}

pub(super) fn first_row_is_a_word(word: &str) -> String {
    format!(
        "read the first row's {} as a word; --header yes skips it",
        quote(word)
    )
}

/// Whether a plain list's first line could name its one column.
pub(super) fn could_be_header(line: &str) -> bool {
    WORD_NAMES.contains(&column_key(line).as_str())
}
