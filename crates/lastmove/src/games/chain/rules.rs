//! The rules of a word chain: which words are used, and which may come next.

use std::sync::Arc;

use super::keyed::Keyed;
use crate::answer::{Error, Result, quote, with_options};
use crate::collections::labels::nearest;
use crate::collections::lists::Lists;
use crate::message;
use crate::saved::{Fingerprinter, Identity};

pub(super) struct ChainRules {
    pub keyed: Arc<Keyed>,
    /// A word may be played again.
    pub reuse: bool,
    pub words_by_head: Lists,
    /// The keys that the first word may begin with, unless it is free.
    pub start: Option<Vec<u32>>,
    played: Vec<u32>,
    /// For each word, whether it is among `used_words`.
    is_used: Vec<bool>,
}

impl ChainRules {
    pub fn new(keyed: Keyed, start: Option<&str>, reuse: bool) -> Result<Self> {
        let start = start.map(|typed| start_keys(&keyed, typed)).transpose()?;
        let heads = keyed.ends.iter().map(|ends| ends.head);
        let words_by_head = Lists::group(keyed.keys.len(), heads.zip(0..));
        Ok(Self {
            is_used: vec![false; keyed.words.len()],
            keyed: Arc::new(keyed),
            reuse,
            words_by_head,
            start,
            played: Vec::new(),
        })
    }

    /// The key that stands for a typed start: itself, or one that allows the same words.
    pub fn start_key(&self, typed: &str) -> Result<u32> {
        let keyed = &self.keyed;
        let allowed = start_keys(keyed, typed)?;
        let is_alike = |key: &str| keyed.openers(key) == allowed;
        let itself = keyed.keys.find_sorted(&keyed.fold(typed));
        let key = itself.or_else(|| keyed.keys.iter().position(is_alike));
        let no_key = || Error::start(typed, "no word begins or ends with this key", Vec::new());
        key.map(|key| key as u32).ok_or_else(no_key)
    }

    /// Whatever the language and its rules, the game is the words with their keys.
    pub fn identity(&self) -> Identity {
        let keyed = &self.keyed;
        let mut input = Fingerprinter::default();
        for word in 0..keyed.words.len() as u32 {
            input.text(keyed.word(word));
            input.text(keyed.key(keyed.head(word)));
            input.number(keyed.keys_after(word).len() as u64);
            for &key in keyed.keys_after(word) {
                input.text(keyed.key(key));
            }
        }
        let rules = if self.reuse {
            "words may be used again"
        } else {
            "each word once"
        };
        Identity {
            game: "chain".into(),
            rules: rules.into(),
            input: input.finish(),
        }
    }

    pub fn played(&self) -> &[u32] {
        &self.played
    }

    pub fn last_word(&self) -> Option<u32> {
        self.played.last().copied()
    }

    /// The words that may not be played again.
    pub fn used_words(&self) -> &[u32] {
        if self.reuse { &[] } else { &self.played }
    }

    pub fn is_used(&self, word: u32) -> bool {
        self.is_used[word as usize]
    }

    /// The keys that the next word may begin with, unless it is free.
    pub fn allowed(&self) -> Option<&[u32]> {
        match self.last_word() {
            Some(word) => Some(self.keyed.keys_after(word)),
            None => self.start.as_deref(),
        }
    }

    pub fn position(&self) -> String {
        self.keyed.spell_keys(self.allowed().unwrap_or_default())
    }

    pub fn has_legal_word(&self) -> bool {
        let is_free = |&word: &u32| !self.is_used(word);
        let has_word = |&key: &u32| self.words_by_head[key].iter().any(is_free);
        self.allowed().is_none_or(|keys| keys.iter().any(has_word))
    }

    /// The legal moves, in order.
    pub fn legal_words(&self) -> Vec<u32> {
        let Some(keys) = self.allowed() else {
            return (0..self.keyed.words.len() as u32).collect();
        };
        let words = keys.iter().flat_map(|&key| &self.words_by_head[key]);
        let mut words = Vec::from_iter(words.copied().filter(|&word| !self.is_used(word)));
        words.sort_unstable();
        words.dedup();
        words
    }

    /// For each key, how many words that are not used begin with it.
    pub fn supply(&self) -> Vec<usize> {
        let mut supply: Vec<usize> = (0..self.keyed.keys.len() as u32)
            .map(|key| self.words_by_head[key].len())
            .collect();
        for &word in self.used_words() {
            supply[self.keyed.head(word) as usize] -= 1;
        }
        supply
    }

    /// Plays a word and returns its number. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<u32> {
        let Some(word) = self.keyed.find_meant(text, |word| !self.is_used(word)) else {
            return Err(Error::illegal(text, self.keyed.objection(text)));
        };
        let head = self.keyed.head(word);
        if self.allowed().is_some_and(|keys| !keys.contains(&head)) {
            let found = quote(self.keyed.key(head));
            let wanted = quote(&self.position());
            let cause =
                format!("it begins with {found}, and the next word must begin with {wanted}");
            return Err(Error::illegal(text, cause));
        }
        if self.is_used(word) {
            return Err(Error::illegal(text, "it has been used already"));
        }
        self.is_used[word as usize] = !self.reuse;
        self.played.push(word);
        Ok(word)
    }

    /// Takes back the last word, and returns it.
    pub fn undo(&mut self) -> Option<u32> {
        let word = self.played.pop()?;
        self.is_used[word as usize] = false;
        Some(word)
    }
}

/// The keys that the first word may begin with.
pub(super) fn start_keys(keyed: &Keyed, typed: &str) -> Result<Vec<u32>> {
    let folded = keyed.fold(typed);
    let keys = keyed.openers(&folded);
    if !keys.is_empty() {
        return Ok(keys);
    }
    let cause = if keyed.find(typed).is_some() {
        with_options("it is a word, not a key; [after] plays a word")
    } else {
        message!("no word begins or ends with this key")
    };
    let nearest = nearest(&folded, keyed.keys.iter());
    Err(Error::start(typed, cause, nearest))
}
