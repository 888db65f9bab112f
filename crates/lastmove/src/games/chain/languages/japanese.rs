//! しりとり.

use unicode_normalization::UnicodeNormalization;

use super::chinese;
use super::options::HouseRule;
use super::rule::LanguageRule;

const SMALL: &str = "ァィゥェォャュョヮッヵヶ";
const LARGE: &str = "アイウエオヤユヨワツカケ";

/// The small kana that make one sound with the kana before them.
const GLIDES: &str = "ァィゥェォャュョヮ";

/// How far each katakana stands after its hiragana in Unicode.
const TO_KATAKANA: u32 = 0x60;
const VOICING_MARK: char = '\u{3099}';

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
        char::from_u32(u32::from(c) + TO_KATAKANA).unwrap_or(c)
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

fn voiced(kana: char) -> Option<char> {
    [unvoiced(kana), VOICING_MARK].into_iter().nfc().next()
}

fn vowel_of(kana: char) -> Option<char> {
    let row = BY_VOWEL.iter().find(|row| row.contains(unvoiced(kana)))?;
    row.chars().next()
}

impl Japanese {
    pub fn new(house: &[HouseRule]) -> Self {
        Self {
            long_vowel: house.contains(&HouseRule::LongVowel),
            ignores_voicing: house.contains(&HouseRule::IgnoreVoicing),
            digraphs: house.contains(&HouseRule::Digraphs),
        }
    }

    /// The large katakana that a character stands for after `last`, if it stands for any.
    fn sound_of(&self, written: char, last: Option<char>) -> Option<char> {
        match written {
            'ー' if self.long_vowel => vowel_of(last?),
            // These marks repeat the kana before them.
            'ヽ' | 'ゝ' => Some(unvoiced(last?)),
            'ヾ' | 'ゞ' => voiced(last?),
            _ => is_kana(written).then(|| large(written)),
        }
    }
}

impl LanguageRule for Japanese {
    fn split(&self, text: &str, units: &mut String) {
        let mut last = None;
        for written in text.nfkc().map(katakana) {
            let Some(kana) = self.sound_of(written, last) else {
                continue;
            };
            if self.digraphs && last.is_some() && GLIDES.contains(written) {
                // Without the space, it joins the unit before.
                units.pop();
                units.push(written);
            } else if self.ignores_voicing {
                units.push(unvoiced(kana));
            } else {
                units.push(kana);
            }
            units.push(' ');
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
