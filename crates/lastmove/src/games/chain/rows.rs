//! Words as rows: the legal moves, or those that are chosen by their keys.

use std::sync::Arc;

use super::keyed::Keyed;
use super::rules::{ChainRules, start_keys};
use super::trails::ChainTrails;
use crate::answer::{Convention, Outcome, Result, Row, Rows, Words};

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

fn row(keyed: &Keyed, word: u32, is_killer: bool, depth: Option<u32>) -> Row {
    Row {
        is_killer,
        depth: depth.map(u64::from),
        tail: Some(keyed.spell_keys(keyed.keys_after(word))),
        ..Row::named(keyed.word(word))
    }
}

/// Not yet judged. `depths` is empty where none are wanted.
pub(super) fn of_words(rules: &ChainRules, words: Vec<u32>, depths: Vec<Option<u32>>) -> Rows {
    let killers = Killers::of(rules);
    Rows::unjudged(words.len(), move |index| {
        let word = words[index];
        let is_killer = killers.has(word);
        let depth = match depths.get(index) {
            Some(_) if is_killer => Some(1),
            Some(&depth) => depth,
            None => None,
        };
        row(&killers.keyed, word, is_killer, depth)
    })
}

pub(super) fn chosen(
    rules: &ChainRules,
    trails: &ChainTrails,
    which: &Words,
    convention: Convention,
) -> Result<Rows> {
    let keyed = Arc::clone(&rules.keyed);
    let killers = Killers::of(rules);
    let mut words: Vec<u32> = (0..keyed.words.len() as u32).collect();
    words.retain(|&word| !rules.is_used(word));
    match which {
        Words::From(key) => {
            let heads = start_keys(&keyed, key)?;
            words.retain(|&word| heads.contains(&keyed.head(word)));
        }
        Words::To(key) => {
            let key = rules.start_key(key)?;
            words.retain(|&word| keyed.keys_after(word).contains(&key));
        }
        Words::Killers => words.retain(|&word| killers.has(word)),
    }

    // Backward induction holds without the word too: the plies left only fall, so nobody needs it.
    let induction = trails.endless_analysis(convention);
    let mut outcomes = Vec::new();
    let mut depths = Vec::new();
    for &word in &words {
        let place = trails.place_after(word);
        let (outcome, depth) = match induction.plies(place) {
            _ if killers.has(word) => (Outcome::win_if(!convention.is_misere()), Some(1)),
            Some(plies) => (
                induction.outcome(place).for_opponent(),
                Some(plies as u32 + 1),
            ),
            None => (Outcome::Unknown, None),
        };
        outcomes.push(outcome);
        depths.push(depth);
    }
    Ok(Rows::new(outcomes, move |index| {
        let word = words[index];
        Row {
            head: Some(keyed.key(keyed.head(word)).to_owned()),
            ..row(&keyed, word, killers.has(word), depths[index])
        }
    }))
}
