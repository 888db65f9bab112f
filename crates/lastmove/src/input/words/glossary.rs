//! Lines that have more than their word: a bullet or a number before it, a count or a gloss after it.

use crate::collections::labels::trim;
use crate::input::decision::Clue;
use crate::input::table::column::Column;
use crate::input::table::fields::is_number;

const BULLETS: [&str; 6] = ["-", "*", "•", "·", "–", "+"];

const GLOSS_MARKS: [&str; 6] = [" - ", " – ", " — ", " = ", " / ", ": "];

pub(super) fn word_of(line: &str) -> &str {
    let line = after_marker(line).unwrap_or(line);
    trim(
        before_gloss(line)
            .or_else(|| before_count(line))
            .unwrap_or(line),
    )
}

/// What follows "- ", "12. " or "12) ".
fn after_marker(line: &str) -> Option<&str> {
    let (first, rest) = line.split_once(char::is_whitespace)?;
    (BULLETS.contains(&first) || is_number(first.trim_end_matches([')', ':']))).then_some(rest)
}

fn before_gloss(line: &str) -> Option<&str> {
    let marks = GLOSS_MARKS.iter().filter_map(|mark| line.find(mark));
    Some(&line[..marks.min()?])
}

fn before_count(line: &str) -> Option<&str> {
    let (word, last) = line.rsplit_once(char::is_whitespace)?;
    is_number(last).then_some(word)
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
        Clue::Evident("each has a number or a bullet")
    } else if 2 * explained > lines.len() {
        Clue::Evident("most have a gloss")
    } else {
        let are_numbered = lines.most(|line| after_marker(line).is_some());
        Clue::likely_if(5 * explained > lines.len() || are_numbered || lines.most(has_gloss))
    }
}
