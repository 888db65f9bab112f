//! What counts as a letter, and how case and accents fold.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::collections::labels::plain_spacing;

/// Splits text into characters, each with the marks that Unicode cannot compose onto it.
pub(crate) fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut chars = text.char_indices();
        chars.next()?;
        let end = chars
            .find(|&(_, c)| !is_mark(c))
            .map_or(text.len(), |(at, _)| at);
        let (letter, rest) = text.split_at(end);
        text = rest;
        Some(letter)
    })
}

/// Whether one of the parts that [`letters`] gives is more than one character.
pub(crate) fn has_marks(letter: &str) -> bool {
    letter.chars().nth(1).is_some()
}

pub(crate) fn is_mark(c: char) -> bool {
    // No mark comes earlier, and the comparison saves a look-up for most Latin text.
    c >= '\u{300}' && is_combining_mark(c)
}

/// Whether a character can be part of a word. Unicode counts the apostrophe U+02BC as a letter.
pub(crate) fn is_letter(c: char) -> bool {
    (c.is_alphabetic() && c != '\u{2bc}') || is_mark(c)
}

/// Lower case, letter by letter, so that a fragment folds as it does within its word.
pub(crate) fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let simple = |c: char| match c {
        'İ' => 'i',
        'ς' => 'σ',
        _ => c,
    };
    text.chars()
        .map(simple)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Text without what only typesetting adds: ligatures, wide and narrow forms, and soft hyphens.
pub(crate) fn plain_letters(text: &str) -> Cow<'_, str> {
    // Unicode's compatibility forms at large would also take Thai vowels and Korean letters apart.
    let is_variant = |c: char| matches!(c, 'Ĳ' | 'ĳ' | 'ſ' | 'Ǆ'..='ǌ' | 'ɡ' | '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{ffef}' | '\u{1d400}'..='\u{1d7ff}');
    let spaced = plain_spacing(text);
    if spaced.is_ascii() || !spaced.contains(is_variant) {
        return spaced;
    }
    let mut plain = String::new();
    for c in spaced.chars() {
        match c {
            'ɡ' => plain.push('g'),
            _ if is_variant(c) => plain.extend(c.nfkc()),
            _ => plain.push(c),
        }
    }
    plain.nfc().collect()
}

/// Whether a character is in the Latin, Greek or Cyrillic blocks, or in their extended ones.
fn is_european(c: char) -> bool {
    c < '\u{530}' || ('\u{1e00}'..'\u{2000}').contains(&c)
}

/// Takes the accents off lower-case Latin, Greek and Cyrillic letters, except those in `keep`.
///
/// Marks in other scripts, such as vowel signs and kana voicing, are not accents.
pub(crate) fn fold_accents(text: &str, keep: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in letters(text) {
        let first = letter.chars().next().unwrap_or_default();
        if letter.is_ascii() || !is_european(first) || letters(keep).any(|kept| kept == letter) {
            folded.push_str(letter);
            continue;
        }
        decompose_canonical(first, |part| match part {
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ħ' => folded.push('h'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            _ if is_mark(part) => {}
            _ => folded.push(part),
        });
    }
    folded
}
