//! 成语接龙.

use unicode_normalization::UnicodeNormalization;

use super::{HouseRule, Rule, push_each};

/// The marks of the four tones.
const TONES: [char; 4] = ['\u{304}', '\u{301}', '\u{30c}', '\u{300}'];

pub(super) struct Chinese {
    by_pinyin: bool,
    keeps_tones: bool,
}

pub(super) fn is_character(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' | '々' | '〇')
}

impl Chinese {
    pub fn new(house: &[HouseRule]) -> Self {
        let keeps_tones = house.contains(&HouseRule::Pinyin);
        Self {
            by_pinyin: keeps_tones || house.contains(&HouseRule::TonelessPinyin),
            keeps_tones,
        }
    }

    /// Spells `lv4`, `lu:4` and `lǜ` alike, with the tone as a mark.
    fn push_syllable(&self, written: &str, units: &mut String) {
        let parts: Vec<char> = written
            .to_lowercase()
            .replace("u:", "ü")
            .replace('v', "ü")
            .nfd()
            .collect();
        let numbered = parts
            .last()
            .and_then(|last| TONES.get((last.to_digit(10)? as usize).checked_sub(1)?));
        let tone = parts
            .iter()
            .find(|part| TONES.contains(part))
            .or(numbered)
            .filter(|_| self.keeps_tones);
        let mut plain: Vec<char> = parts
            .iter()
            .copied()
            .filter(|&part| part.is_alphabetic() || part == '\u{308}')
            .nfc()
            .collect();
        let find = |vowels: &str| plain.iter().rposition(|&letter| vowels.contains(letter));
        if let (Some(&tone), Some(carrier)) = (
            tone,
            find("ae")
                .or_else(|| find("o"))
                .or_else(|| find("iuü"))
                .or_else(|| find("mn")),
        ) {
            plain.insert(carrier + 1, tone);
        }
        if !plain.is_empty() {
            units.extend(plain.into_iter().nfc().chain([' ']));
        }
    }
}

impl Rule for Chinese {
    fn split(&self, text: &str, units: &mut String) {
        if !self.by_pinyin {
            return push_each(text.chars().filter(|c| c.is_alphabetic()), units);
        }
        let words = text.split(|c: char| c.is_whitespace() || "'’-,，·".contains(c));
        words
            .flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit()))
            .for_each(|syllable| self.push_syllable(syllable, units));
    }

    fn objection(&self, text: &str, units: &[&str]) -> Option<&'static str> {
        // No syllable has two runs of vowels.
        let is_vowel = |c: char| c.nfd().next().is_some_and(|base| "aeiou".contains(base));
        let is_run_together = |unit: &&str| {
            unit.split(|c| !is_vowel(c))
                .filter(|run| !run.is_empty())
                .count()
                > 1
        };
        let is_unreadable =
            self.by_pinyin && (text.chars().any(is_character) || units.iter().any(is_run_together));
        is_unreadable.then_some(
            "have no pinyin, with spaces between its syllables, in a column named \"reading\" or \"pinyin\"",
        )
    }

    fn uses_readings(&self) -> bool {
        self.by_pinyin
    }
}
