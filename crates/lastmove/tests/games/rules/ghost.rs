//! Ghost and its variants: players add a letter each to a fragment, which must fit a word.

use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Ghost, Variant, WordList};

use crate::oracle::Rules;

pub const VARIANTS: [Variant; 6] = [
    Variant::Prefix,
    Variant::Ghost,
    Variant::Superghost,
    Variant::Superduperghost,
    Variant::Xghost,
    Variant::Spook,
];

#[derive(Debug)]
pub struct Spelling {
    pub words: Vec<String>,
    pub variant: Variant,
    pub min_length: usize,
}

impl Spelling {
    pub fn random(variant: Variant, rng: &mut Rng) -> Self {
        let alphabets = ["ab", "abc", "abcd", "aéя", "가나字"];
        let alphabet: Vec<char> = alphabets[rng.usize(..5)].chars().collect();
        let count = rng.usize(1..=10);
        let longest = rng.usize(2..=7);
        let mut words: Vec<String> = Vec::new();
        for _ in 0..count {
            let length = rng.usize(1..=longest);
            let letters = (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]);
            words.push(letters.collect());
        }
        // At least one word is long enough.
        let min_length = rng.usize(1..=words[0].chars().count());
        Self {
            words,
            variant,
            min_length,
        }
    }

    pub fn game(&self) -> Ghost {
        Ghost::new(WordList::new(&self.words))
            .variant(self.variant)
            .min_length(self.min_length)
    }

    /// The words that are long enough to count.
    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.words
            .iter()
            .filter(|word| word.chars().count() >= self.min_length)
    }

    /// Whether the fragment can still grow into the word.
    pub fn fits(&self, fragment: &str, word: &str) -> bool {
        let mut letters = fragment.chars();
        match self.variant {
            Variant::Prefix | Variant::Ghost => word.starts_with(fragment),
            Variant::Xghost => {
                let mut rest = word.chars();
                letters.all(|letter| rest.any(|other| other == letter))
            }
            Variant::Spook => letters
                .all(|letter| fragment.matches(letter).count() <= word.matches(letter).count()),
            _ => word.contains(fragment),
        }
    }

    pub fn completes(&self, fragment: &str, word: &str) -> bool {
        fragment.len() == word.len() && self.fits(fragment, word)
    }

    /// Every way to add the letter, whether or not a word fits.
    fn candidates(&self, fragment: &str, letter: char) -> Vec<String> {
        let at_ends = |text: &str| vec![format!("{text}{letter}"), format!("{letter}{text}")];
        let letters: Vec<char> = fragment.chars().collect();
        match self.variant {
            Variant::Prefix | Variant::Ghost => vec![format!("{fragment}{letter}")],
            Variant::Superghost => at_ends(fragment),
            Variant::Superduperghost => {
                let reversed: String = letters.iter().rev().collect();
                [at_ends(fragment), at_ends(&reversed)].concat()
            }
            Variant::Spook => {
                let mut pool = letters;
                pool.push(letter);
                pool.sort_unstable();
                vec![String::from_iter(pool)]
            }
            _ => (0..=letters.len())
                .map(|gap| [&letters[..gap], &[letter], &letters[gap..]].concat())
                .map(String::from_iter)
                .collect(),
        }
    }
}

impl Rules for Spelling {
    type State = String;

    fn moves(&self, fragment: &String) -> Vec<(String, String)> {
        let is_word = || self.words().any(|word| self.completes(fragment, word));
        if self.variant != Variant::Prefix && is_word() {
            return Vec::new();
        }
        let letters: BTreeSet<char> = self.words().flat_map(|word| word.chars()).collect();
        let candidates: BTreeSet<String> = letters
            .into_iter()
            .flat_map(|letter| self.candidates(fragment, letter))
            .collect();
        candidates
            .into_iter()
            .filter(|next| self.words().any(|word| self.fits(next, word)))
            .map(|next| (next.clone(), next))
            .collect()
    }

    fn stuck_wins(&self) -> bool {
        self.variant != Variant::Prefix
    }
}
