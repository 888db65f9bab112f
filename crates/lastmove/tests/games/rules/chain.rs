//! Word chains, on words that are nothing but their keys.

use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Chain, Input, Solver, WordList};

use crate::oracle::Rules;

#[derive(Debug)]
struct Word {
    head: u32,
    /// The heads that may follow it.
    tail: Vec<u32>,
}

/// Word 3 is named `w3`, and key 3 `k3`.
#[derive(Debug)]
pub struct KeyedWords {
    words: Vec<Word>,
    pub reuse: bool,
}

/// The heads allowed next unless the word is free, and a bit for each word used.
pub type State = (Option<Vec<u32>>, u64);

/// The start from which any word may be said.
pub const FREE_START: State = (None, 0);

impl Rules for KeyedWords {
    type State = State;

    fn moves(&self, (allowed, used): &State) -> Vec<(String, State)> {
        let mut moves = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            let is_used = used >> index & 1 == 1;
            let follows = allowed
                .as_ref()
                .is_none_or(|keys| keys.contains(&word.head));
            if is_used || !follows {
                continue;
            }
            let used = if self.reuse { *used } else { used | 1 << index };
            moves.push((format!("w{index}"), (Some(word.tail.clone()), used)));
        }
        moves
    }
}

impl KeyedWords {
    pub fn random(keys: u32, word_count: usize, rng: &mut Rng) -> Self {
        // As in Korean, some keys always allow a second; and some tails are any set at all.
        let odds_in_256 = [0, 30, 128][rng.usize(..3)];
        let mut tails = Vec::new();
        for key in 0..keys + 2 {
            let mut tail = vec![key % keys];
            if rng.u8(..) < odds_in_256 {
                tail.push(rng.u32(..keys));
            }
            tails.push(tail);
        }
        let mut words = Vec::new();
        for _ in 0..word_count {
            let head = rng.u32(..keys);
            let tail = tails[rng.usize(..tails.len())].clone();
            words.push(Word { head, tail });
        }
        Self {
            words,
            reuse: false,
        }
    }

    /// With no key to start from, the first word is free.
    pub fn solver(&self, start: Option<&str>) -> Solver {
        let mut table = String::from("word,head,tail\n");
        for (index, Word { head, tail }) in self.words.iter().enumerate() {
            let tail: Vec<String> = tail.iter().map(|key| format!("k{key}")).collect();
            table += &format!("w{index},k{head},{}\n", tail.join("|"));
        }
        let words = WordList::read(Input::new("links.csv", table)).unwrap();
        let mut game = Chain::new(words).reuse(self.reuse);
        if let Some(key) = start {
            game = game.start(key);
        }
        game.solver().unwrap()
    }

    pub fn starts(&self) -> Vec<(String, State)> {
        let mut keys = BTreeSet::new();
        for word in &self.words {
            keys.insert(word.head);
            keys.extend(&word.tail);
        }
        keys.into_iter()
            .map(|key| (format!("k{key}"), (Some(vec![key]), 0)))
            .collect()
    }
}
