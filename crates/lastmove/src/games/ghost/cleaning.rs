//! Which entries of a list are words of the game, and how they are spelled there.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::answer::{Error, Result, quote, with_options};
use crate::collections::labels::tidy;
use crate::games::letters::{
    fold_accents, has_marks, is_letter, letters, lower_case, plain_letters,
};
use crate::input::words::{Tally, WordList};
use crate::message;

#[derive(Debug, Clone, Default)]
pub(super) struct Cleaning {
    pub keep_names: bool,
    pub strip_symbols: bool,
    pub fold_accents_except: Option<String>,
    pub alphabet: Option<String>,
}

pub(super) fn fold_case(typed: &str) -> String {
    lower_case(&plain_letters(&tidy(typed)))
}

impl Cleaning {
    /// A typed fragment, spelled as the words are.
    pub fn fold(&self, typed: &str) -> String {
        let lower = fold_case(typed);
        match &self.fold_accents_except {
            Some(keep) => fold_accents(&lower, keep),
            None => lower,
        }
    }

    /// Rewrites the list to hold only the game's words, with a notice for each rule that applied.
    pub fn apply(&self, list: &mut WordList, min_length: usize) -> Result<()> {
        let is_long = |word: &str| letters(word).count() >= min_length;
        if list.is_plain && self.alphabet.is_none() && list.banned.is_empty() {
            return list.check_doubts(is_long);
        }
        let alphabet = self.alphabet.as_deref().map(Alphabet::parse).transpose()?;
        // Capitals mark names only in a list that has words without any.
        let has_lower_case = list.iter().any(|entry| self.is_lower_case_word(entry));
        let mut cleaner = Cleaner {
            cleaning: self.clone(),
            alphabet,
            drops_names: has_lower_case && !self.keep_names,
            banned: HashSet::from_iter(list.banned.iter().map(|entry| self.respell(entry))),
            ..Cleaner::default()
        };
        let mut kept = String::with_capacity(list.text.len());
        for entry in list.iter() {
            if let Some(word) = cleaner.clean(entry) {
                kept.push_str(&word);
                kept.push('\n');
            }
        }
        list.text = kept;
        cleaner.give_notices(list);
        list.check_doubts(|entry| cleaner.clean(entry).is_some_and(|word| is_long(&word)))
    }

    /// An entry as the game would spell it.
    fn respell(&self, entry: &str) -> String {
        let mut word = self.fold(entry);
        if self.strip_symbols {
            word.retain(is_letter);
        }
        word
    }

    fn is_lower_case_word(&self, entry: &str) -> bool {
        !has_capital(entry)
            && entry.chars().any(char::is_lowercase)
            && (self.strip_symbols || is_all_letters(entry))
    }
}

fn has_capital(entry: &str) -> bool {
    entry.chars().any(char::is_uppercase)
}

fn is_all_letters(entry: &str) -> bool {
    entry.chars().all(is_letter)
}

/// One pass over a list, which counts the entries that each rule applies to.
#[derive(Default)]
struct Cleaner<'a> {
    cleaning: Cleaning,
    alphabet: Option<Alphabet<'a>>,
    drops_names: bool,
    banned: HashSet<String>,
    struck: Tally,
    with_symbols: Tally,
    names: Tally,
    with_capitals: Tally,
    with_accents: Tally,
    foreign: Tally,
}

impl Cleaner<'_> {
    /// The entry as the game spells it, unless it is left out.
    fn clean<'e>(&mut self, entry: &'e str) -> Option<Cow<'e, str>> {
        let mut word = plain_letters(entry);
        if !is_all_letters(&word) {
            self.with_symbols.add(entry);
            if !self.cleaning.strip_symbols {
                return None;
            }
            word.to_mut().retain(is_letter);
        }
        if has_capital(entry) {
            if self.drops_names {
                self.names.add(entry);
                return None;
            }
            self.with_capitals.add(entry);
            word = lower_case(&word).into();
        } else if entry.contains('ς') {
            word = lower_case(&word).into();
        }
        if let Some(keep) = &self.cleaning.fold_accents_except
            && !word.is_ascii()
        {
            let folded = fold_accents(&word, keep);
            if folded != word {
                self.with_accents.add(entry);
                word = folded.into();
            }
        }
        if let Some(alphabet) = &self.alphabet
            && !letters(&word).all(|letter| alphabet.has(letter))
        {
            self.foreign.add(entry);
            return None;
        }
        if self.banned.contains(&*word) {
            self.struck.add(entry);
            return None;
        }
        Some(word)
    }

    fn give_notices(&self, list: &mut WordList) {
        // What is counted stands in the sentence in place of its `{}`.
        let mut notice = |counted: Option<String>, sentence: &'static str| {
            if let Some(counted) = counted
                && let Some((before, after)) = sentence.split_once("{}")
            {
                list.notice(message!(with_options(before), counted, with_options(after)));
            }
        };
        let symbols = self.with_symbols.describe(
            "entry with more than letters",
            "entries with more than letters",
        );
        if self.cleaning.strip_symbols {
            notice(symbols, "kept only the letters of {} ([strip_symbols])");
        } else {
            notice(symbols, "left out {}; [strip_symbols] keeps their letters");
        }
        let names = self.names.describe("capitalised name", "capitalised names");
        notice(names, "left out {}; [keep_names] keeps them");
        let capitals = self.with_capitals.describe("entry", "entries");
        notice(capitals, "folded to lower case {}");
        let accents = self.with_accents.describe("word", "words");
        notice(accents, "folded the accents of {}; [keep] spares letters");
        let struck = self.struck.describe("entry", "entries");
        notice(struck, "once folded, [exclude] also left out {}");
        let foreign = self
            .foreign
            .describe("word with other letters", "words with other letters");
        notice(foreign, "left out {}; [alphabet] decides which");
    }
}

/// Ranges of letters. A single letter is a range of one.
struct Alphabet<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Alphabet<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let parts: Vec<&str> = letters(text)
            .filter(|part| !matches!(*part, "," | " "))
            .collect();
        let mut ranges = Vec::new();
        let mut rest = &parts[..];
        loop {
            let (first, last, tail) = match *rest {
                [first, "-", last, ref tail @ ..] => (first, last, tail),
                [only, ref tail @ ..] => (only, only, tail),
                [] => return Ok(Self(ranges)),
            };
            if first > last || !is_all_letters(first) || !is_all_letters(last) {
                let text = quote(text);
                return Err(Error::Rules(message!(
                    "the alphabet {text} must be letters and ranges, such as a-zäöü"
                )));
            }
            ranges.push((first, last));
            rest = tail;
        }
    }

    fn has(&self, letter: &str) -> bool {
        let is_single = !has_marks(letter);
        self.0.iter().any(|&(first, last)| {
            letter == first || (is_single && (first..=last).contains(&letter))
        })
    }
}
