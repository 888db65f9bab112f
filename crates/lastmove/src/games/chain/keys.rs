//! Where a word's head and tail come from.

use super::languages::{HouseRule, Language, LanguageRule, WritingSystem, guess_language, rule_of};
use super::notes::{Doubt, has_note_mark, is_bare, is_silent, without_notes};
use crate::answer::{Error, Message, Result, option, with_options};
use crate::input::Input;
use crate::input::words::{Entry, WordList};
use crate::message;

const FIRST_LETTER: isize = 1;
const LAST_LETTER: isize = -1;

/// The options that decide a word's keys.
#[derive(Debug, Clone)]
pub(super) struct KeyRules {
    pub language: Option<Language>,
    pub house: Vec<HouseRule>,
    /// How many units make a key.
    pub overlap: usize,
    /// Where the head and the tail stand: from 1 at the start, or from -1 at the end.
    pub head_at: isize,
    pub tail_at: isize,
    pub manner: Manner,
    /// Files of the further heads that tails allow.
    pub further_heads: Vec<Input>,
}

/// How killer words are banned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Off,
    Once,
    /// Banning them makes new ones, and those are banned too.
    UntilNoneIsLeft,
}

impl Default for KeyRules {
    fn default() -> Self {
        Self {
            language: None,
            house: Vec::new(),
            overlap: 1,
            head_at: FIRST_LETTER,
            tail_at: LAST_LETTER,
            manner: Manner::Off,
            further_heads: Vec::new(),
        }
    }
}

/// One word's keys. It is used for word after word, to save allocating.
#[derive(Default)]
pub(super) struct FoundKeys {
    pub head: String,
    pub tail: String,
    pub doubt: Option<Doubt>,

    /// The word's units, each followed by a space.
    spaced: String,
}

impl KeyRules {
    /// The rule to play a list by, or `None` if the list states its own keys.
    pub fn choose_rule(&self, list: &WordList) -> Result<Option<Box<dyn LanguageRule>>> {
        let refuse = |cause: &str| Err(Error::Rules(cause.into()));
        let has_both = |a, b| self.house.contains(&a) && self.house.contains(&b);
        if self.overlap == 0 || self.head_at == 0 || self.tail_at == 0 {
            return refuse(
                "the overlap is at least 1, and places in a word count from 1 or from -1",
            );
        }
        if has_both(HouseRule::SoundLawOff, HouseRule::SoundLawForced)
            || has_both(HouseRule::Pinyin, HouseRule::TonelessPinyin)
            || has_both(HouseRule::LongVowel, HouseRule::EitherKana)
            || has_both(HouseRule::LongVowel, HouseRule::KeepLongMark)
            || has_both(HouseRule::EitherKana, HouseRule::KeepLongMark)
        {
            return refuse("two of the house rules contradict each other");
        }
        if list.has_keys {
            if self.changes_keys() {
                return refuse(
                    "the list's columns head and tail state its keys, so no rule for finding keys \
                     can apply",
                );
            }
            return Ok(None);
        }
        let language = self.language.unwrap_or_else(|| language_of(list));
        let mut house_languages = self.house.iter().map(HouseRule::language);
        if let Some(other) = house_languages.find(|&other| other != language) {
            return Err(Error::Rules(message!(
                "a house rule of {other:?} cannot apply, since the list is played as \
                 {language:?}; ",
                with_options("[lang] picks the language")
            )));
        }
        Ok(Some(rule_of(language, &self.house)))
    }

    fn changes_keys(&self) -> bool {
        !self.house.is_empty() || !self.keys_are_the_ends()
    }

    fn keys_are_the_ends(&self) -> bool {
        self.overlap == 1 && self.head_at == FIRST_LETTER && self.tail_at == LAST_LETTER
    }

    /// Writes a word's head and tail, or says why it has none, as in "words that …".
    pub fn find_keys(
        &self,
        rule: &dyn LanguageRule,
        entry: Entry,
        found: &mut FoundKeys,
    ) -> Result<(), Reason> {
        let has_reading = rule.uses_readings() && !entry.reading.is_empty();
        let written = if has_reading {
            entry.reading
        } else {
            entry.word
        };
        let is_plain = self.keys_are_the_ends() && is_bare(written, rule.script());
        let text = if is_plain {
            written
        } else {
            without_notes(written, rule.script())
        };

        // The word beside a reading may have a note of its own.
        let word = if has_reading {
            without_notes(entry.word, None)
        } else {
            text
        };
        found.spaced.clear();
        rule.split(text, &mut found.spaced);
        let units: Vec<&str> = found.spaced.split_terminator(' ').collect();
        if let Some(reason) = rule.cannot_read(word, text, &units) {
            return Err(reason.into());
        }
        if units.is_empty() {
            return Err(Reason::under("lang", "have no letter of the language"));
        }
        found.doubt = if is_plain {
            None
        } else {
            self.doubt(rule, written, text)?
        };
        if let Some(reason) = rule.ban(&units) {
            return Err(reason.into());
        }
        let last = units.iter().rposition(|unit| !rule.is_skipped(unit));
        let end = last.map_or(units.len(), |last| last + 1);
        let (head, tail) = (&mut found.head, &mut found.tail);
        for (key, place) in [(head, self.head_at), (tail, self.tail_at)] {
            let Some(window) = self.window(&units, end, place) else {
                return Err("are too short to have both keys".into());
            };
            key.clear();
            key.extend(window.iter().copied());
        }
        rule.finish_head(&mut found.head);
        Ok(())
    }

    /// What is doubtful about the keys of `text`, which is `written` without its notes.
    fn doubt(
        &self,
        rule: &dyn LanguageRule,
        written: &str,
        text: &str,
    ) -> Result<Option<Doubt>, Reason> {
        let is_read = |c: char| rule.reads(c);
        let mut unread: Vec<char> = Vec::new();
        if self.keys_are_the_ends() {
            unread.extend(text.chars().take_while(|&c| !is_read(c)));
            unread.extend(text.chars().rev().take_while(|&c| !is_read(c)));
        } else {
            unread.extend(text.chars().filter(|&c| !is_read(c)));
        }
        unread.retain(|&c| !is_silent(c));
        if let Some(reason) = rule.needs_reading()
            && unread.iter().any(|c| c.is_alphanumeric())
        {
            return Err(reason.into());
        }
        let read = text.chars().filter(|&c| is_read(c));
        let mut scripts = read.filter_map(WritingSystem::of);
        let ends = [scripts.next(), scripts.next_back()];
        let is_foreign = |own| ends.into_iter().flatten().any(|end| end != own);
        Ok(if !unread.is_empty() {
            Some(Doubt::Unread)
        } else if rule.script().is_some_and(is_foreign) {
            Some(Doubt::Foreign)
        } else if has_note_mark(text) {
            Some(Doubt::NoteKept)
        } else {
            (text != written).then_some(Doubt::NoteLeftOut)
        })
    }

    /// The units of the key at a place, if the word has them. Negative places count from `end`.
    fn window<'a>(&self, units: &'a [&'a str], end: usize, place: isize) -> Option<&'a [&'a str]> {
        let passed = place.unsigned_abs() - 1;
        let first = if place > 0 {
            passed
        } else {
            end.checked_sub(passed)?.checked_sub(self.overlap)?
        };
        units.get(first..)?.get(..self.overlap)
    }
}

/// Chinese characters whose readings are in kana are Japanese.
fn language_of(list: &WordList) -> Language {
    let by_script = guess_language(list.iter());
    if by_script == Language::Chinese
        && guess_language(list.keyed().map(|entry| entry.reading)) == Language::Japanese
    {
        return Language::Japanese;
    }
    by_script
}

/// Why words are left out, as in "the words that …".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reason {
    text: &'static str,
    /// The option that decides it.
    option: Option<&'static str>,
}

impl Reason {
    pub fn under(option: &'static str, text: &'static str) -> Self {
        let option = Some(option);
        Self { text, option }
    }

    pub fn message(self) -> Message {
        match self.option {
            Some(name) => message!(self.text, " (see ", option(name), ")"),
            None => self.text.into(),
        }
    }
}

impl From<&'static str> for Reason {
    fn from(text: &'static str) -> Self {
        Self { text, option: None }
    }
}
