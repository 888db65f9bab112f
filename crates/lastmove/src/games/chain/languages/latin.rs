//! Geography, as English and other alphabets play it.

use unicode_normalization::UnicodeNormalization;

use super::{HouseRule, Rule, push_each};
use crate::games::letters::{fold_accents, letters, lower_case};

pub(super) struct Latin {
    keeps_accents: bool,
}

impl Latin {
    pub fn new(house: &[HouseRule]) -> Self {
        Self {
            keeps_accents: house.contains(&HouseRule::KeepAccents),
        }
    }
}

impl Rule for Latin {
    fn split(&self, text: &str, units: &mut String) {
        if text.is_ascii() {
            return push_each(
                text.chars()
                    .filter(char::is_ascii_alphabetic)
                    .map(|c| c.to_ascii_lowercase()),
                units,
            );
        }
        // Modifier letters, such as the ʻ of Hawaiʻi, are apostrophes to a player.
        let is_letter = |letter: &&str| {
            letter.starts_with(|c: char| c.is_alphabetic() && !('\u{2b0}'..'\u{300}').contains(&c))
        };
        let lower = lower_case(
            &letters(text)
                .filter(is_letter)
                .flat_map(str::chars)
                .nfkc()
                .collect::<String>(),
        );
        let folded = if self.keeps_accents {
            lower
        } else {
            fold_accents(&lower, "")
        };
        letters(&folded)
            .filter(is_letter)
            .for_each(|letter| units.extend([letter, " "]));
    }
}
