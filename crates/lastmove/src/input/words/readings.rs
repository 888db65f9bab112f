//! A column without a name that says how the words are pronounced.

use unicode_normalization::UnicodeNormalization;

use crate::input::table::Table;
use crate::input::table::fields::field_at;

/// How far katakana stands above the same hiragana.
const KATAKANA_OFFSET: u32 = 0x60;

fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '々')
}

fn is_kana(c: char) -> bool {
    ('\u{3041}'..='\u{30ff}').contains(&c)
}

/// A kana's code as hiragana.
fn sound(c: char) -> u32 {
    match c {
        'ァ'..='ヶ' => u32::from(c) - KATAKANA_OFFSET,
        _ => c.into(),
    }
}

/// Whether it is kana, and has the word's own kana in their order.
fn is_kana_of(word: &str, reading: &str) -> bool {
    let mut sounds = reading.chars().map(sound);
    let mut written = word.chars().filter(|&c| is_kana(c)).map(sound);
    reading.chars().all(is_kana) && written.all(|own| sounds.any(|other| other == own))
}

/// Whether it has tones, or else a syllable for each of several characters.
fn is_pinyin_of(word: &str, reading: &str) -> bool {
    let has_tones = reading
        .nfd()
        .any(|c| matches!(c, '\u{300}'..='\u{30c}' | '1'..='5'));
    let characters = word.chars().filter(|&c| is_han(c)).count();
    let has_syllables = characters > 1 && reading.split_whitespace().count() == characters;
    reading.starts_with(|c: char| c.is_alphabetic() && c < '\u{300}')
        && (has_tones || has_syllables)
}

pub(super) fn are_readings(table: &Table, words: usize, column: usize) -> bool {
    let pairs = table
        .sample
        .iter()
        .map(|row| (field_at(row, words), field_at(row, column)));
    let mut pairs = pairs.filter(|(_, reading)| !reading.is_empty());
    pairs.clone().any(|(word, _)| word.contains(is_han))
        && pairs.all(|(word, reading)| is_kana_of(word, reading) || is_pinyin_of(word, reading))
}
