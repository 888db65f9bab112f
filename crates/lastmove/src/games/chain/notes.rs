//! What stands in an entry beside the word: glosses, readings, numbers and symbols.

use super::languages::WritingSystem;
use crate::collections::labels::trim;
use crate::games::letters::is_mark;

const BRACKETS: [[char; 2]; 8] = [
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
    ['（', '）'],
    ['［', '］'],
    ['【', '】'],
    ['〔', '〕'],
    ['〈', '〉'],
];

/// What may stand between a word and its gloss, beside a space.
const GLOSS_MARKS: [char; 12] = [
    ':', '：', '=', '＝', '/', '／', '|', ',', '，', ';', '-', '—',
];

/// These begin a note in any script, but they stand in names too: "Type: Null".
const NOTE_MARKS: [&str; 8] = [": ", "：", " - ", " – ", " — ", " = ", " / ", "\t"];

/// A shorter beginning is part of a name, as in "α Centauri".
const LEAST_GLOSSED_LEN: usize = 3;

/// Why a word's keys may not be what the list's author meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    NoteLeftOut,
    NoteKept,
    Unread,
    Foreign,
    Repeated,
}

impl Doubt {
    /// The start of a notice, which goes on with the entries.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::NoteLeftOut => "took no key from the gloss or note in",
            Self::NoteKept => "took the keys from all of the line, note or not, in",
            Self::Unread => "passed over digits or symbols to find the keys of",
            Self::Foreign => "took a key from a letter of another script in",
            Self::Repeated => "kept only the first keys that the list gives for",
        }
    }
}

/// Whether an entry begins and ends with letters of one script, the language's if it has one, and
/// has no sign of a note. Nearly all do.
#[inline]
pub(super) fn is_bare(entry: &str, script: Option<WritingSystem>) -> bool {
    let first = entry.chars().next().and_then(WritingSystem::of);
    let last = entry.chars().next_back().and_then(WritingSystem::of);
    let is_native = script.is_none() || script == first;
    first.is_some() && first == last && is_native && !has_note_mark(entry)
}

pub(super) fn has_note_mark(entry: &str) -> bool {
    // The first byte of the wide colon.
    let may_have = entry
        .bytes()
        .any(|byte| matches!(byte, b' ' | b'\t' | 0xef));
    may_have && NOTE_MARKS.iter().any(|mark| entry.contains(mark))
}

/// The word of an entry, without brackets at its ends and without a gloss in another script.
pub(super) fn without_notes(entry: &str, script: Option<WritingSystem>) -> &str {
    let mut word = entry;
    while let Some(shorter) = without_brackets(word) {
        word = shorter;
    }
    match before_gloss(word, script) {
        Some(shorter) => without_brackets(shorter).unwrap_or(shorter),
        None => word,
    }
}

/// What is left without a pair of brackets at either end, if there is one and a letter is left.
fn without_brackets(entry: &str) -> Option<&str> {
    for [open, close] in BRACKETS {
        let mut rest = None;
        if entry.ends_with(close) {
            rest = entry.rsplit_once(open).map(|(before, _)| before);
        } else if entry.starts_with(open) {
            rest = entry.split_once(close).map(|(_, after)| after);
        }
        if let Some(rest) = rest
            && rest.contains(char::is_alphabetic)
        {
            return Some(trim(rest));
        }
    }
    None
}

/// What stands before a gloss in another script than the word's, if there is one.
fn before_gloss(entry: &str, script: Option<WritingSystem>) -> Option<&str> {
    let own = entry.chars().find_map(WritingSystem::of)?;
    if script.is_some_and(|script| script != own) {
        return None;
    }
    let last_own = entry.rfind(|c| own.has(c))?;
    let is_gap = |c: char| c.is_whitespace() || GLOSS_MARKS.contains(&c) || is_opening(c);
    let gap = last_own + entry[last_own..].find(is_gap)?;
    let (word, gloss) = entry.split_at(gap);
    let is_own = word
        .chars()
        .filter_map(WritingSystem::of)
        .all(|each| each == own);
    let has_letters = gloss.chars().any(|c| WritingSystem::of(c).is_some());
    (is_own && has_letters && word.len() >= LEAST_GLOSSED_LEN).then_some(word)
}

fn is_opening(c: char) -> bool {
    BRACKETS.iter().any(|[open, _]| *open == c)
}

/// Whether players pass over a character without a thought: a space, punctuation or a mark.
pub(super) fn is_silent(c: char) -> bool {
    let is_punctuation = matches!(
        c,
        '\u{2b0}'..'\u{300}' | '\u{2000}'..='\u{206f}' | '、' | '。' | '〈'..='』' | '〔'..='〟'
    );
    is_punctuation
        || c.is_whitespace()
        || is_mark(c)
        || "!\"'(),-./:;?[]_`{}¡¿«»·・！（），．：；？［］～･".contains(c)
}
