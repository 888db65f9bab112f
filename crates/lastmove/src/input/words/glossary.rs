//! Lines that have more than their word: a bullet or a number before it, a count or a gloss after it.

use crate::collections::labels::trim;
use crate::input::decision::Clue;
use crate::input::table::column::Column;
use crate::input::table::fields::{BULLETS, is_number};
use crate::input::table::names::is_part_of_speech;

const GLOSS_MARKS: [&str; 7] = ["：", " - ", " – ", " — ", " = ", " / ", ": "];

pub(super) fn word_of(line: &str) -> &str {
    // A rank may be followed by a count.
    let line = after_marker(line).map_or(line, |rest| after_marker(rest).unwrap_or(rest));
    trim(
        before_gloss(line)
            .or_else(|| before_count(line))
            .unwrap_or(line),
    )
}

/// What follows "- ", "12 ", "12." or "12)".
fn after_marker(line: &str) -> Option<&str> {
    let after_digits = line.trim_start_matches(char::is_numeric);
    if let Some(rest) = after_digits.strip_prefix(['.', ')', '．', '）', '、'])
        && after_digits.len() < line.len()
        && rest.starts_with(char::is_alphabetic)
    {
        return Some(rest);
    }
    let (first, rest) = line.split_once(char::is_whitespace)?;
    let is_bullet = first.strip_prefix(BULLETS) == Some("");
    (is_bullet || is_number(first.trim_end_matches([')', ':']))).then_some(rest)
}

pub(super) fn before_gloss(line: &str) -> Option<&str> {
    let marks = GLOSS_MARKS.iter().filter_map(|mark| line.find(mark));
    Some(&line[..marks.min()?])
}

/// What stands before "80", "n." or "80 n", and whatever follows a part of speech.
fn before_count(line: &str) -> Option<&str> {
    let mut spaces = line.match_indices(char::is_whitespace);
    let (at, _) = spaces.find(|&(at, _)| {
        let rest = Vec::from_iter(line[at..].split_whitespace().take(3));
        match rest[..] {
            [last] => is_number(last) || is_part_of_speech(last),
            [count, tag] if is_number(count) => tag.len() <= 3 && !tag.contains(char::is_uppercase),
            [tag, ..] => tag.ends_with(['.', ',']) && is_part_of_speech(tag),
            [] => false,
        }
    })?;
    Some(&line[..at])
}

/// A gloss in another script gives no key anyway, and stays in the word's name.
fn has_gloss(line: &str) -> bool {
    let is_latin = |letter: Option<char>| letter.is_some_and(|c| c < '\u{250}');
    let mut letters = line.chars().filter(|c| c.is_alphabetic());
    before_gloss(line).is_some() && is_latin(letters.next()) == is_latin(letters.next_back())
}

/// Whether most lines are like "pear 80" or "80 pear".
pub(super) fn has_counts(lines: &[&str]) -> bool {
    Column(lines.to_vec()).most(|line| after_marker(line).or(before_count(line)).is_some())
}

/// Whether most lines are like "pear - a fruit, green", and so no rows of a table.
pub(super) fn has_commas_in_glosses(lines: &[&str]) -> bool {
    Column(lines.to_vec())
        .most(|line| before_gloss(line).is_some_and(|word| !word.contains([',', ';', '"'])))
}

pub(super) fn clue(lines: &Column) -> Clue {
    // Without their numbers, "Apollo 11" and "Apollo 12" would be one word.
    let words = Column(lines.0.iter().map(|line| word_of(line)).collect());
    let has_number = |line: &str| after_marker(line).or(before_count(line)).is_some();
    let is_explained = |line: &&&str| {
        let gloss = before_gloss(line)
            .map(|word| line[word.len()..].trim_start_matches(|c: char| !c.is_alphabetic()));
        has_gloss(line) && gloss.is_some_and(|gloss| !gloss.starts_with(char::is_uppercase))
    };
    let explained = lines.0.iter().filter(is_explained).count();
    if lines.all(has_number) && words.distinct() == lines.distinct() {
        Clue::Evident("each has a number, a bullet or a part of speech")
    } else if 2 * explained > lines.len() {
        Clue::Evident("most have a gloss")
    } else {
        let are_numbered = lines.most(|line| after_marker(line).is_some());
        Clue::likely_if(5 * explained > lines.len() || are_numbered || lines.most(has_gloss))
    }
}
