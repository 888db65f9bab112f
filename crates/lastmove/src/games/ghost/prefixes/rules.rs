//! The rules of `prefix` and `ghost`: the fragment, and which letters may be appended.

use std::sync::Arc;

use crate::answer::{Error, Result, quote};
use crate::games::ghost::lexicon::Lexicon;
use crate::games::ghost::variant::Variant;
use crate::solve::symbols::Symbol;

const BLUFF: &str = "it is a bluff: no word begins with it";

pub(super) struct PrefixRules<S> {
    pub lexicon: Arc<Lexicon<S>>,
    /// Completing a word ends the game, even if a longer word goes on from it.
    pub ends_at_any_word: bool,
    /// Some word always begins with it.
    fragment: Vec<S>,
}

impl<S: Symbol> PrefixRules<S> {
    pub fn new(lexicon: Lexicon<S>, variant: Variant, start: &str) -> Result<Self> {
        debug_assert!(matches!(variant, Variant::Prefix | Variant::Ghost));
        let mut rules = Self {
            fragment: Vec::new(),
            lexicon: Arc::new(lexicon),
            ends_at_any_word: variant == Variant::Ghost,
        };
        rules.fragment = rules.start(start)?;
        Ok(rules)
    }

    /// The fragment of a typed start.
    pub fn start(&self, typed: &str) -> Result<Vec<S>> {
        let fragment = self.lexicon.encode(typed);
        if self.first_word_with(&fragment).is_none() {
            return Err(Error::start(typed, BLUFF, self.nearest_fitting(&fragment)));
        }
        Ok(fragment)
    }

    pub fn fragment(&self) -> &[S] {
        &self.fragment
    }

    pub fn position(&self) -> String {
        self.lexicon.spell(&self.fragment)
    }

    /// A word that would have ended the game on the way to the fragment.
    pub fn word_passed(&self) -> Option<String> {
        if !self.ends_at_any_word {
            return None;
        }
        let mut prefixes = (1..self.fragment.len()).map(|len| &self.fragment[..len]);
        let word = prefixes.find(|prefix| self.is_word(prefix))?;
        Some(self.lexicon.spell(word))
    }

    /// Appends a letter, given the whole fragment after it. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let next = self.lexicon.encode(text);
        if let Some(cause) = self.objection(&next) {
            return Err(Error::illegal(text, cause));
        }
        self.fragment = next;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.fragment.pop();
    }

    /// Why no move leads to `next`, if none does.
    fn objection(&self, next: &[S]) -> Option<String> {
        if self.is_over() {
            let word = quote(&self.position());
            return Some(format!("the game is over: {word} is a word"));
        }
        if next.len() == self.fragment.len() + 1 && next.starts_with(&self.fragment) {
            let is_bluff = self.first_word_with(next).is_none();
            return is_bluff.then(|| BLUFF.to_owned());
        }
        if self.fragment.is_empty() {
            return Some("the first move is one letter".to_owned());
        }
        Some(format!(
            "a move is the whole fragment, {}, with one more letter at its end",
            quote(&self.position())
        ))
    }

    fn is_over(&self) -> bool {
        if self.ends_at_any_word {
            return self.is_word(&self.fragment);
        }
        let later = self.first_word_past(|word| word <= self.fragment());
        !later.is_some_and(|word| word.starts_with(&self.fragment))
    }

    fn is_word(&self, letters: &[S]) -> bool {
        self.first_word_with(letters) == Some(letters)
    }

    fn first_word_with(&self, prefix: &[S]) -> Option<&[S]> {
        let word = self.first_word_past(|word| word < prefix)?;
        word.starts_with(prefix).then_some(word)
    }

    /// The word after those that are `is_early`, which must all sort before the others.
    fn first_word_past(&self, is_early: impl Fn(&[S]) -> bool) -> Option<&[S]> {
        let Lexicon { words, symbols, .. } = &*self.lexicon;
        let index = words.partition_point(|word| is_early(word.of(symbols)));
        Some(words.get(index)?.of(symbols))
    }

    /// Among the words, each cut to the bluff's length, those most like it.
    fn nearest_fitting(&self, bluff: &[S]) -> Vec<String> {
        let words = self.lexicon.spellings();
        let prefixes = words.map(|word| &word[..word.len().min(bluff.len())]);
        self.lexicon.nearest(bluff, prefixes.collect())
    }
}
