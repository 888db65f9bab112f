//! 成语接龙.

use unicode_normalization::UnicodeNormalization;

use super::options::HouseRule;
use super::rule::LanguageRule;
use super::writing_system::WritingSystem;
use crate::games::letters::plain_letters;

/// The marks of the four tones.
const TONES: [char; 4] = ['\u{304}', '\u{301}', '\u{30c}', '\u{300}'];

/// The dots of ü.
const DIAERESIS: char = '\u{308}';

pub(super) struct Chinese {
    by_pinyin: bool,
    keeps_tones: bool,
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
        let written = plain_letters(written).to_lowercase();
        let written = written.replace("u:", "ü").replace('v', "ü");
        let parts: Vec<char> = written.nfd().map(usual_form).collect();
        let is_spelled = |&part: &char| part.is_alphabetic() || part == DIAERESIS;
        let mut plain: Vec<char> = parts.iter().copied().filter(is_spelled).nfc().collect();
        if self.keeps_tones
            && let Some(tone) = tone_of(&parts)
            && let Some(carrier) = tone_carrier(&plain)
        {
            plain.insert(carrier + 1, tone);
        }
        if !plain.is_empty() {
            units.extend(plain.into_iter().nfc());
            units.push(' ');
        }
    }
}

/// Schoolbooks print pinyin with a round a, and typists take a breve for the third tone's mark.
fn usual_form(part: char) -> char {
    match part {
        'ɑ' => 'a',
        'ı' => 'i',
        '\u{306}' => TONES[2],
        _ => part,
    }
}

/// The tone of a decomposed syllable, which has it as a mark or as a final digit.
fn tone_of(parts: &[char]) -> Option<char> {
    if let Some(&mark) = parts.iter().find(|part| TONES.contains(part)) {
        return Some(mark);
    }
    let number = parts.last()?.to_digit(10)? as usize;
    TONES.get(number.checked_sub(1)?).copied()
}

/// Where the letter stands that takes the tone mark: the last of the first kind that there is.
fn tone_carrier(letters: &[char]) -> Option<usize> {
    ["ae", "o", "iuü", "mn"]
        .iter()
        .find_map(|kind| letters.iter().rposition(|&letter| kind.contains(letter)))
}

fn push_characters(text: &str, units: &mut String) {
    let mut last = None;
    for written in text.chars().filter(|&c| WritingSystem::of(c).is_some()) {
        let character = match written {
            '\u{3400}'..='\u{9fff}' => written,
            // This repeats the character before it.
            '々' => last.unwrap_or(written),
            _ => written.nfkc().next().unwrap_or(written),
        };
        units.extend([character, ' ']);
        last = Some(character);
    }
}

fn parts_syllables(c: char) -> bool {
    c.is_whitespace() || "'’-,，·".contains(c)
}

/// Whether two syllables are written as one, with two tone marks, as in "xīān".
fn has_two_tones(written: &str) -> bool {
    written.nfd().filter(|part| TONES.contains(part)).count() > 1
}

/// How many syllables a word has at least. 儿 may be only the r of the syllable before it.
fn least_syllables(word: &str) -> usize {
    let is_sounded = |&c: &char| WritingSystem::Han.has(c) && !matches!(c, '儿' | '兒');
    word.chars().filter(is_sounded).count()
}

/// Whether a unit is more than one syllable. No syllable has two runs of vowels.
fn is_run_together(unit: &str) -> bool {
    let is_vowel = |c: char| c.nfd().next().is_some_and(|base| "aeiou".contains(base));
    let runs = unit.split(|c| !is_vowel(c)).filter(|run| !run.is_empty());
    runs.count() > 1
}

impl LanguageRule for Chinese {
    fn script(&self) -> Option<WritingSystem> {
        Some(if self.by_pinyin {
            WritingSystem::Latin
        } else {
            WritingSystem::Han
        })
    }

    fn split(&self, text: &str, units: &mut String) {
        if !self.by_pinyin {
            push_characters(text, units);

            return;
        }
        for word in text.split(parts_syllables) {
            for syllable in word.split_inclusive(|c: char| c.is_ascii_digit()) {
                self.push_syllable(syllable, units);
            }
        }
    }

    fn reads(&self, c: char) -> bool {
        WritingSystem::of(c).is_some() || (self.by_pinyin && c.is_ascii_digit())
    }

    fn cannot_read(&self, word: &str, text: &str, units: &[&str]) -> Option<&'static str> {
        let is_unreadable = self.by_pinyin
            && (text.chars().any(|c| WritingSystem::Han.has(c))
                || units.iter().copied().any(is_run_together)
                || text.split(parts_syllables).any(has_two_tones)
                || units.len() < least_syllables(word));
        is_unreadable.then_some(
            "have no pinyin, with spaces between its syllables, in a column named \"reading\" or \"pinyin\"",
        )
    }

    fn uses_readings(&self) -> bool {
        self.by_pinyin
    }
}
