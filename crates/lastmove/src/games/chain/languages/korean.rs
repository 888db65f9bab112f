//! 끝말잇기.

use super::{HouseRule, Rule, push_each};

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

pub(super) fn is_syllable(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// The syllable as a word would begin with it, by articles 10 to 12 of the standard spelling.
fn by_sound_law(syllable: char) -> Option<char> {
    let code = is_syllable(syllable).then(|| u32::from(syllable) - FIRST_SYLLABLE)?;
    let initial = match (
        code / PER_INITIAL,
        VOWELS[(code % PER_INITIAL / FINALS) as usize],
    ) {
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

impl Rule for Korean {
    fn split(&self, text: &str, units: &mut String) {
        push_each(
            text.chars()
                .filter(|&c| is_syllable(c) || c.is_alphabetic()),
            units,
        );
    }

    fn followers(&self, tail: &str) -> Option<Vec<String>> {
        let mut syllables = tail.chars();
        let changed = by_sound_law(syllables.next()?).filter(|_| self.allows_changed)?;
        let changed = [changed].into_iter().chain(syllables).collect();
        Some(
            self.allows_original
                .then(|| tail.to_owned())
                .into_iter()
                .chain([changed])
                .collect(),
        )
    }
}
