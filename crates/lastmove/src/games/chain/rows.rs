//! Words as rows.

use std::sync::Arc;

use super::keyed::Keyed;
use super::rules::ChainRules;
use crate::answer::{Outcome, Row, Rows};

/// The words to which no reply is left.
pub(super) struct Killers {
    keyed: Arc<Keyed>,
    supply: Vec<usize>,
    reuse: bool,
}

impl Killers {
    pub fn of(rules: &ChainRules) -> Self {
        Self {
            keyed: Arc::clone(&rules.keyed),
            supply: rules.supply(),
            reuse: rules.reuse,
        }
    }

    pub fn has(&self, word: u32) -> bool {
        let has_reply = |&key: &u32| {
            // Without reuse, a word is no reply to itself.
            let itself = usize::from(key == self.keyed.head(word) && !self.reuse);
            self.supply[key as usize] > itself
        };
        !self.keyed.keys_after(word).iter().any(has_reply)
    }
}

pub(super) fn word_row(keyed: &Keyed, word: u32, is_killer: bool, depth: Option<u32>) -> Row {
    Row {
        is_killer,
        depth: depth.map(u64::from),
        tail: Some(keyed.spell_keys(keyed.keys_after(word))),
        ..Row::named(keyed.word(word))
    }
}

/// Not yet judged. `depths` is empty where none are wanted.
pub(super) fn word_rows(rules: &ChainRules, words: Vec<u32>, depths: Vec<Option<u32>>) -> Rows {
    let killers = Killers::of(rules);
    Rows::new(vec![Outcome::Unknown; words.len()], move |index| {
        let word = words[index];
        let is_killer = killers.has(word);
        let depth = match depths.get(index) {
            Some(_) if is_killer => Some(1),
            Some(&depth) => depth,
            None => None,
        };
        word_row(&killers.keyed, word, is_killer, depth)
    })
}
