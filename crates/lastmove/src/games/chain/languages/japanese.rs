//! しりとり.

use unicode_normalization::UnicodeNormalization;

use super::options::HouseRule;
use super::rule::LanguageRule;
use super::writing_system::WritingSystem;

const SMALL: &str = "ァィゥェォャュョヮッヵヶ";
const LARGE: &str = "アイウエオヤユヨワツカケ";

/// The small kana that make one sound with the kana before them.
const GLIDES: &str = "ァィゥェォャュョヮ";

/// How far each katakana stands after its hiragana in Unicode.
const TO_KATAKANA: u32 = 0x60;
const VOICING_MARK: char = '\u{3099}';
const HALF_VOICING_MARK: char = '\u{309a}';

/// Each vowel, then the unvoiced kana that end in it.
const BY_VOWEL: [&str; 5] = [
    "アカサタナハマヤラワ",
    "イキシチニヒミリヰ",
    "ウクスツヌフムユル",
    "エケセテネヘメレヱ",
    "オコソトノホモヨロヲ",
];

/// What ー does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum LongMark {
    Ignored,
    Vowel,
    EitherKana,
    Kept,
}

pub(super) struct Japanese {
    long_mark: LongMark,
    falls_back: bool,
    ignores_voicing: bool,
    digraphs: bool,
}

pub(super) fn is_kana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ｦ'..='ｯ' | 'ｱ'..='ﾝ')
}

pub(crate) fn katakana(c: char) -> char {
    if ('ぁ'..='ゖ').contains(&c) {
        char::from_u32(u32::from(c) + TO_KATAKANA).unwrap_or(c)
    } else {
        c
    }
}

/// ゛ and ゜ as the marks that join the kana before them.
fn combining(c: char) -> char {
    match c {
        '゛' => VOICING_MARK,
        '゜' => HALF_VOICING_MARK,
        _ => c,
    }
}

fn large(kana: char) -> char {
    let mut pairs = SMALL.chars().zip(LARGE.chars());
    let pair = pairs.find(|&(small, _)| small == kana);
    pair.map_or(kana, |(_, large)| large)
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
        let long_mark = house.iter().find_map(|rule| match rule {
            HouseRule::LongVowel => Some(LongMark::Vowel),
            HouseRule::EitherKana => Some(LongMark::EitherKana),
            HouseRule::KeepLongMark => Some(LongMark::Kept),
            _ => None,
        });
        let falls_back = house.contains(&HouseRule::DigraphFallback);
        Self {
            long_mark: long_mark.unwrap_or(LongMark::Ignored),
            falls_back,
            ignores_voicing: house.contains(&HouseRule::IgnoreVoicing),
            digraphs: falls_back || house.contains(&HouseRule::Digraphs),
        }
    }

    /// The large katakana that a character stands for after `last`, if it stands for any.
    fn sound_of(&self, written: char, last: Option<char>) -> Option<char> {
        match written {
            'ー' if self.long_mark == LongMark::Vowel => vowel_of(last?),
            // These marks repeat the kana before them.
            'ヽ' | 'ゝ' => Some(unvoiced(last?)),
            'ヾ' | 'ゞ' => voiced(last?),
            _ => is_kana(written).then(|| large(written)),
        }
    }
}

impl LanguageRule for Japanese {
    fn script(&self) -> Option<WritingSystem> {
        Some(WritingSystem::Kana)
    }

    fn split(&self, text: &str, units: &mut String) {
        let mut last = None;
        for written in text.chars().map(combining).nfkc().map(katakana) {
            let joins = matches!(self.long_mark, LongMark::EitherKana | LongMark::Kept);
            if written == 'ー' && joins && last.is_some() && !units.ends_with("ー ") {
                units.pop();
                units.push_str("ー ");
            }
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

    fn reads(&self, c: char) -> bool {
        WritingSystem::Kana.has(c) || combining(c) != c
    }

    fn cannot_read(&self, _: &str, text: &str, _: &[&str]) -> Option<&'static str> {
        let has_kanji = text.chars().any(|c| WritingSystem::Han.has(c));
        has_kanji.then_some("have kanji, and no kana in a column named \"reading\"")
    }

    fn needs_reading(&self) -> Option<&'static str> {
        Some("need kana, in a column named \"reading\", for their digits or letters")
    }

    fn ban(&self, units: &[&str]) -> Option<&'static str> {
        (units.last()?.trim_end_matches('ー') == "ン").then_some("end in ん")
    }

    fn followers(&self, tail: &str) -> Option<Vec<String>> {
        match (self.long_mark, tail.strip_suffix('ー')) {
            (LongMark::EitherKana, Some(short)) => {
                let vowel = short.chars().last().map(large).and_then(vowel_of);
                let other = vowel.map(String::from).filter(|vowel| vowel != short);
                Some(std::iter::once(short.to_owned()).chain(other).collect())
            }
            // A word that begins with カー begins with カ too.
            (LongMark::Kept, None) => Some(vec![tail.to_owned(), format!("{tail}ー")]),
            _ => None,
        }
    }

    fn fallback(&self, tail: &str) -> Option<String> {
        let last = tail.trim_end_matches('ー').chars().last()?;
        (self.falls_back && GLIDES.contains(last)).then(|| large(last).into())
    }

    fn finish_head(&self, head: &mut String) {
        if self.long_mark == LongMark::EitherKana && head.ends_with('ー') {
            head.pop();
        }
    }

    fn uses_readings(&self) -> bool {
        true
    }
}
