//! A word chain in progress: its rules, and a network that is kept in step with them.

use super::rows::word_rows;
use super::rules::ChainRules;
use super::trails::ChainTrails;
use crate::answer::{Result, Rows};
use crate::arena::Play;
use crate::question::Meter;

pub(super) struct ChainArena {
    pub rules: ChainRules,
    /// Its stock lacks exactly the words that `rules` has used.
    pub trails: ChainTrails,
}

impl ChainArena {
    pub fn new(rules: ChainRules) -> Self {
        debug_assert!(rules.last_word().is_none());
        let trails = ChainTrails::new(&rules);
        Self { rules, trails }
    }

    /// Where play stands in the network, unless the next word is free.
    pub fn place(&self) -> Option<u32> {
        match self.rules.last_word() {
            Some(word) => Some(self.trails.place_after(word)),
            None => self.trails.start_place,
        }
    }

    pub fn spell(&self, word: u32) -> String {
        self.rules.keyed.word(word).to_owned()
    }
}

impl Play for ChainArena {
    fn position(&self) -> String {
        self.rules.position()
    }

    /// Words that share their keys are different moves, so a strategy tells them apart.
    fn key(&mut self) -> String {
        let mut used = self.rules.used_words().to_vec();
        used.sort_unstable();
        format!("{:?} {used:?}", self.place())
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        Ok(word_rows(&self.rules, self.rules.legal_words(), Vec::new()))
    }

    fn has_moves(&mut self, _: &Meter) -> Result<bool> {
        Ok(self.rules.has_legal_word())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let word = self.rules.play(text)?;
        self.trails.take(word);
        Ok(self.spell(word))
    }

    fn undo(&mut self) {
        if let Some(word) = self.rules.undo() {
            self.trails.put_back(word);
        }
    }
}
