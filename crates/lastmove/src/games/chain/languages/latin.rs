//! Geography, as English and other alphabets play it.

use unicode_normalization::UnicodeNormalization;

use super::options::HouseRule;
use super::rule::{LanguageRule, push_each};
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

impl LanguageRule for Latin {
    fn split(&self, text: &str, units: &mut String) {
        if text.is_ascii() {
            let plain = text.chars().filter(char::is_ascii_alphabetic);
            push_each(plain.map(|c| c.to_ascii_lowercase()), units);
            return;
        }
        let plain: String = played_letters(text).flat_map(str::chars).nfkc().collect();
        let mut folded = lower_case(&plain);
        if !self.keeps_accents {
            folded = fold_accents(&folded, "");
        }
        for letter in played_letters(&folded) {
            units.extend([letter, " "]);
        }
    }
}

/// The letters that count. Modifier letters, such as the ʻ of Hawaiʻi, are apostrophes to a player.
fn played_letters(text: &str) -> impl Iterator<Item = &str> {
    let counts = |c: char| c.is_alphabetic() && !('\u{2b0}'..'\u{300}').contains(&c);
    letters(text).filter(move |letter| letter.starts_with(counts))
}
