//! 끝말잇기.

use super::options::HouseRule;
use super::rule::{LanguageRule, push_each};
use super::writing_system::WritingSystem;

const FIRST_SYLLABLE: u32 = '가' as u32;

/// A syllable's code counts its initial, its vowel and its final, the last fastest.
const FINALS: u32 = 28;
const VOWELS: [char; 21] = [
    'ㅏ', 'ㅐ', 'ㅑ', 'ㅒ', 'ㅓ', 'ㅔ', 'ㅕ', 'ㅖ', 'ㅗ', 'ㅘ', 'ㅙ', 'ㅚ', 'ㅛ', 'ㅜ', 'ㅝ', 'ㅞ',
    'ㅟ', 'ㅠ', 'ㅡ', 'ㅢ', 'ㅣ',
];
const PER_INITIAL: u32 = FINALS * VOWELS.len() as u32;

/// The initials ㄴ, ㄹ and ㅇ.
const NIEUN: u32 = 2;
const RIEUL: u32 = 5;
const IEUNG: u32 = 11;

pub(super) struct Korean {
    allows_original: bool,
    allows_changed: bool,
}

fn is_syllable(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// The syllable as a word would begin with it, by articles 10 to 12 of the standard spelling.
fn by_sound_law(syllable: char) -> Option<char> {
    if !is_syllable(syllable) {
        return None;
    }
    let code = u32::from(syllable) - FIRST_SYLLABLE;
    let vowel = VOWELS[(code % PER_INITIAL / FINALS) as usize];
    let initial = match (code / PER_INITIAL, vowel) {
        (NIEUN, 'ㅕ' | 'ㅛ' | 'ㅠ' | 'ㅣ') | (RIEUL, 'ㅑ' | 'ㅕ' | 'ㅖ' | 'ㅛ' | 'ㅠ' | 'ㅣ') => {
            IEUNG
        }
        (RIEUL, 'ㅏ' | 'ㅐ' | 'ㅗ' | 'ㅚ' | 'ㅜ' | 'ㅡ') => NIEUN,
        _ => return None,
    };
    char::from_u32(FIRST_SYLLABLE + initial * PER_INITIAL + code % PER_INITIAL)
}

impl Korean {
    pub fn new(house: &[HouseRule]) -> Self {
        Self {
            allows_original: !house.contains(&HouseRule::SoundLawForced),
            allows_changed: !house.contains(&HouseRule::SoundLawOff),
        }
    }
}

impl LanguageRule for Korean {
    fn script(&self) -> Option<WritingSystem> {
        Some(WritingSystem::Hangul)
    }

    fn split(&self, text: &str, units: &mut String) {
        let is_unit = |&c: &char| is_syllable(c) || c.is_alphabetic();
        push_each(text.chars().filter(is_unit), units);
    }

    fn followers(&self, tail: &str) -> Option<Vec<String>> {
        if !self.allows_changed {
            return None;
        }
        let mut syllables = tail.chars();
        let mut changed = String::from(by_sound_law(syllables.next()?)?);
        changed.push_str(syllables.as_str());
        if self.allows_original {
            Some(vec![tail.to_owned(), changed])
        } else {
            Some(vec![changed])
        }
    }
}
