//! Which entries of a list are words of the game, and how they are spelled there.

use crate::error::{Error, Result, quote};
use crate::games::letters::{fold_accents, is_letter, letters, lower_case};
use crate::input::words::{Tally, WordList};
use crate::labels::tidy;

#[derive(Debug, Clone, Default)]
pub(super) struct Cleaning {
    pub keep_names: bool,
    pub strip_symbols: bool,
    pub fold_accents_except: Option<String>,
    pub alphabet: Option<String>,
}

pub(super) fn fold_case(typed: &str) -> String {
    lower_case(&tidy(typed))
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
    pub fn apply(&self, list: &mut WordList) -> Result<()> {
        if list.is_plain && self.alphabet.is_none() {
            return Ok(());
        }
        let alphabet = self.alphabet.as_deref().map(Alphabet::parse).transpose()?;
        let has_capital = |entry: &str| entry.chars().any(char::is_uppercase);
        let is_word = |entry: &str| entry.chars().all(is_letter);
        let has_lower_case = list.iter().any(|entry| {
            !has_capital(entry)
                && entry.chars().any(char::is_lowercase)
                && (self.strip_symbols || is_word(entry))
        });
        let [
            mut symbols,
            mut names,
            mut capitals,
            mut accents,
            mut foreign,
        ] = std::array::from_fn(|_| Tally::default());
        let mut kept = String::with_capacity(list.text.len());
        for entry in list.iter() {
            let mut word = std::borrow::Cow::Borrowed(entry);
            if !is_word(entry) {
                symbols.add(entry);
                if !self.strip_symbols {
                    continue;
                }
                word.to_mut().retain(is_letter);
            }
            if has_capital(entry) && has_lower_case && !self.keep_names {
                names.add(entry);
                continue;
            }
            if has_capital(entry) {
                capitals.add(entry);
            }
            if has_capital(entry) || entry.contains('ς') {
                word = lower_case(&word).into();
            }
            if let Some(keep) = self
                .fold_accents_except
                .as_deref()
                .filter(|_| !word.is_ascii())
            {
                let folded = fold_accents(&word, keep);
                if folded != word {
                    accents.add(entry);
                    word = folded.into();
                }
            }
            if alphabet
                .as_ref()
                .is_some_and(|alphabet| !letters(&word).all(|letter| alphabet.has(letter)))
            {
                foreign.add(entry);
                continue;
            }
            kept.push_str(&word);
            kept.push('\n');
        }
        list.text = kept;
        let notices = [
            symbols
                .describe(
                    "entry with more than letters",
                    "entries with more than letters",
                )
                .map(|what| match self.strip_symbols {
                    true => format!("kept only the letters of {what} (--strip-symbols)"),
                    false => format!("left out {what}; --strip-symbols keeps their letters"),
                }),
            names
                .describe("capitalised name", "capitalised names")
                .map(|what| format!("left out {what}; --keep-names keeps them")),
            capitals
                .describe("entry", "entries")
                .map(|what| format!("folded to lower case {what}")),
            accents
                .describe("word", "words")
                .map(|what| format!("folded the accents of {what}; --keep spares letters")),
            foreign
                .describe("word with other letters", "words with other letters")
                .map(|what| format!("left out {what}; --alphabet decides which")),
        ];
        notices
            .into_iter()
            .flatten()
            .for_each(|notice| list.notice(notice));
        Ok(())
    }
}

/// Ranges of letters. A single letter is a range of one.
struct Alphabet<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Alphabet<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let parts: Vec<&str> = letters(text)
            .filter(|part| !matches!(*part, "," | " "))
            .collect();
        let (mut ranges, mut rest) = (Vec::new(), &parts[..]);
        while let &[first, "-", last, ref tail @ ..] | &[first @ last, ref tail @ ..] = rest {
            if first > last || !first.chars().chain(last.chars()).all(is_letter) {
                return Err(Error::Rules(format!(
                    "the alphabet {} must be letters and ranges, such as a-zäöü",
                    quote(text)
                )));
            }
            ranges.push((first, last));
            rest = tail;
        }
        Ok(Self(ranges))
    }

    fn has(&self, letter: &str) -> bool {
        let is_single = letter.chars().nth(1).is_none();
        self.0.iter().any(|&(first, last)| {
            letter == first || (is_single && (first..=last).contains(&letter))
        })
    }
}
