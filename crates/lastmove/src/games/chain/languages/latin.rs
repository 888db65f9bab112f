//! Geography, as English and other alphabets play it.

use unicode_normalization::UnicodeNormalization;

use super::options::HouseRule;
use super::rule::{LanguageRule, push_each};
use super::writing_system::WritingSystem;
use crate::games::letters::{fold_accents, letters, lower_case};

pub(super) struct Latin {
    keeps_accents: bool,
    keeps_case: bool,
}

impl Latin {
    pub fn new(house: &[HouseRule]) -> Self {
        Self {
            keeps_accents: house.contains(&HouseRule::KeepAccents),
            keeps_case: house.contains(&HouseRule::KeepCase),
        }
    }
}

impl LanguageRule for Latin {
    fn script(&self) -> Option<WritingSystem> {
        None
    }

    fn split(&self, text: &str, units: &mut String) {
        if text.is_ascii() && !self.keeps_case {
            let plain = text.chars().filter(char::is_ascii_alphabetic);
            push_each(plain.map(|c| c.to_ascii_lowercase()), units);
            return;
        }
        let plain: String = played_letters(text).flat_map(str::chars).nfkc().collect();
        let mut folded = if self.keeps_case {
            plain
        } else {
            lower_case(&plain)
        };
        if !self.keeps_accents {
            folded = fold_accents(&folded, "");
        }
        for letter in played_letters(&folded) {
            let sounded = letter
                .chars()
                .filter(|&c| self.keeps_accents || !is_point(c));
            units.extend(sounded.map(usual_form));
            units.push(' ');
        }
    }
}

/// The letters that count. The tatweel only stretches an Arabic word.
fn played_letters(text: &str) -> impl Iterator<Item = &str> {
    let counts = |c: char| WritingSystem::of(c).is_some() && c != '\u{640}';
    letters(text).filter(move |letter| letter.starts_with(counts))
}

/// Whether a mark is one of the vowel points of Hebrew or Arabic, which are mostly left unwritten.
fn is_point(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}')
}

/// The usual g, and a Hebrew letter as it is written where it does not end a word.
fn usual_form(c: char) -> char {
    match c {
        'ɡ' => 'g',
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        _ => c,
    }
}
