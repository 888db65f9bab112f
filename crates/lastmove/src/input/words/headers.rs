//! Whether a word list's first row names its columns.

use crate::answer::{Message, quote, with_options};
use crate::input::table::fields::{Fields, column_key, has_key, has_number};
use crate::input::table::header::Evidence;
use crate::message;

/// What people call the column of words, in order of preference.
pub(super) const WORD_NAMES: [&str; 20] = [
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

/// What people call the column that says how a word is pronounced.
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

/// A first line of so many bytes is too long to be one of [`WORD_NAMES`].
const LONG_LINE: usize = 32;

/// A lone row with more fields than this is a line of words, even if one of them is "name".
const MAX_LONE_HEADER_WIDTH: usize = 4;

/// How much a row says that it is the header. `wanted` is the key of the column that the user names.
pub(super) fn evidence(row: &Fields, sample: &[Fields], wanted: Option<&str>) -> Evidence {
    let names_the_words = match wanted {
        Some(key) => has_key(row, key),
        None => WORD_NAMES.iter().any(|key| has_key(row, key)),
    };
    // "reading" is a common word, and so no evidence.

    let names_the_readings = row.len() > 1
        && READING_NAMES
            .iter()
            .any(|&key| key != "reading" && has_key(row, key));
    let names_the_keys = has_key(row, "head") && has_key(row, "tail");
    // "word,5" is data, and so is a lone line of words.
    let is_data = has_number(row) || (sample.len() == 1 && row.len() > MAX_LONE_HEADER_WIDTH);
    if is_data || !(names_the_words || names_the_readings || names_the_keys) {
        Evidence::None
    } else if names_the_words && row.len() > 1 && (wanted.is_some() || has_key(row, "word")) {
        Evidence::Certain
    } else {
        Evidence::Likely
    }
}

/// Whether a plain list's first line could name its one column.
pub(super) fn could_be_header(line: &str) -> bool {
    line.len() < LONG_LINE && WORD_NAMES.contains(&column_key(line).as_str())
}

/// The notice for a first row that could have been a header.
pub(super) fn first_row_is_a_word(word: &str) -> Message {
    let word = quote(word);
    message!(
        "read the first row's {word} as a word; ",
        with_options("[header=yes] skips it")
    )
}
