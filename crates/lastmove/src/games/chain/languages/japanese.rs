//! しりとり.

use unicode_normalization::UnicodeNormalization;

use super::{HouseRule, Rule, chinese};

const SMALL: &str = "ァィゥェォャュョヮッヵヶ";
const LARGE: &str = "アイウエオヤユヨワツカケ";

/// Each vowel, then the unvoiced kana that end in it.
const BY_VOWEL: [&str; 5] = [
    "アカサタナハマヤラワ",
    "イキシチニヒミリヰ",
    "ウクスツヌフムユル",
    "エケセテネヘメレヱ",
    "オコソトノホモヨロヲ",
];

pub(super) struct Japanese {
    long_vowel: bool,
    ignores_voicing: bool,
    digraphs: bool,
}

pub(super) fn is_kana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ｦ'..='ｯ' | 'ｱ'..='ﾝ')
}

fn katakana(c: char) -> char {
    if ('ぁ'..='ゖ').contains(&c) {
        char::from_u32(u32::from(c) + 0x60).unwrap_or(c)
    } else {
        c
    }
}

fn large(kana: char) -> char {
    SMALL
        .chars()
        .zip(LARGE.chars())
        .find(|&(small, _)| small == kana)
        .map_or(kana, |(_, large)| large)
}

fn unvoiced(kana: char) -> char {
    kana.nfd().next().unwrap_or(kana)
}

impl Japanese {
    pub fn new(house: &[HouseRule]) -> Self {
        let [long_vowel, ignores_voicing, digraphs] = [
            HouseRule::LongVowel,
            HouseRule::IgnoreVoicing,
            HouseRule::Digraphs,
        ]
        .map(|rule| house.contains(&rule));
        Self {
            long_vowel,
            ignores_voicing,
            digraphs,
        }
    }
}

impl Rule for Japanese {
    fn split(&self, text: &str, units: &mut String) {
        let mut last: Option<char> = None;
        for written in text.nfkc().map(katakana) {
            let kana = match written {
                'ー' if self.long_vowel => last.and_then(|last| {
                    BY_VOWEL
                        .iter()
                        .find(|row| row.contains(unvoiced(last)))?
                        .chars()
                        .next()
                }),
                'ヽ' | 'ゝ' => last.map(unvoiced),
                'ヾ' | 'ゞ' => {
                    last.and_then(|last| [unvoiced(last), '\u{3099}'].into_iter().nfc().next())
                }
                _ => Some(written).filter(|&c| is_kana(c)).map(large),
            };
            let Some(kana) = kana else { continue };
            if self.digraphs
                && last.is_some()
                && SMALL.chars().take(9).any(|small| small == written)
            {
                units.pop();
                units.extend([written, ' ']);
            } else {
                units.extend([
                    if self.ignores_voicing {
                        unvoiced(kana)
                    } else {
                        kana
                    },
                    ' ',
                ]);
            }
            last = Some(kana);
        }
    }

    fn objection(&self, text: &str, units: &[&str]) -> Option<&'static str> {
        if text.chars().any(chinese::is_character) {
            return Some("have kanji, and no kana in a column named \"reading\"");
        }
        (units.last() == Some(&"ン")).then_some("end in ん")
    }

    fn uses_readings(&self) -> bool {
        true
    }
}
