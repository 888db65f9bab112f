//! Lists of a chain's words.

use std::sync::Arc;

use super::critical;
use super::game::ChainArena;
use super::rows::{Killers, word_row};
use super::rules::start_keys;
use crate::answer::{Convention, Critical, Error, Outcome, Result, Row, Rows, Words};
use crate::arena::{Question, WordLists};

impl WordLists for ChainArena {
    fn has_word(&self, text: &str) -> bool {
        self.rules.keyed.find_meant(text, |_| true).is_some()
    }

    fn words(&self, which: &Words, convention: Convention) -> Result<Rows> {
        let Self { rules, trails } = self;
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
                ..word_row(&keyed, word, killers.has(word), depths[index])
            }
        }))
    }

    fn critical_words(&self, question: Question) -> Result<Critical> {
        let Some(whole) = self.trails.survey(question.convention) else {
            return Err(Error::Rules(
                "where words may be used again, no word's use changes anything".into(),
            ));
        };
        Ok(critical::find(self, &whole, question))
    }
}
