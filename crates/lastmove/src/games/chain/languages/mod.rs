//! How each language finds the keys of a word.

mod chinese;
mod japanese;
mod korean;
mod latin;
mod russian;

/// A language's rule for chaining words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Any Latin script, and alphabets with no rule of their own: letters only, with case and
    /// accents folded.
    English,
    /// Ё is е, and a final ь, ъ or ы passes to the letter before.
    Russian,
    /// Syllables. The initial-sound law (두음법칙) is allowed, not forced.
    Korean,
    /// Hiragana is katakana, ー is ignored, small kana count as large, voicing marks count, and
    /// words that end in ん are not legal.
    Japanese,
    /// The same character.
    Chinese,
}

/// A change to one language's rule.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum HouseRule {
    /// English: accented letters are letters of their own.
    KeepAccents,
    /// Russian: these final letters pass to the one before, in place of ь, ъ and ы.
    Skip(String),
    /// Korean: the initial-sound law does not apply.
    SoundLawOff,
    /// Korean: where the initial-sound law can apply, it must.
    SoundLawForced,
    /// Japanese: ー counts as the vowel that it lengthens.
    LongVowel,
    /// Japanese: voicing marks are ignored.
    IgnoreVoicing,
    /// Japanese: a kana and the small one after it, as in シャ, are one sound.
    Digraphs,
    /// Chinese: match the pinyin of the list's reading column, with its tones.
    Pinyin,
    /// Chinese: the same without tones.
    TonelessPinyin,
}

impl HouseRule {
    pub(super) fn language(&self) -> Language {
        match self {
            Self::KeepAccents => Language::English,
            Self::Skip(_) => Language::Russian,
            Self::SoundLawOff | Self::SoundLawForced => Language::Korean,
            Self::LongVowel | Self::IgnoreVoicing | Self::Digraphs => Language::Japanese,
            Self::Pinyin | Self::TonelessPinyin => Language::Chinese,
        }
    }
}

/// One language's rule, with its house rules applied.
pub(super) trait Rule: Send + Sync {
    /// Appends the units that keys are made of, such as letters, each followed by a space.
    fn split(&self, text: &str, units: &mut String);

    /// Whether a unit at a word's end passes its turn to the one before.
    fn is_skipped(&self, _unit: &str) -> bool {
        false
    }

    /// Why a word with these units may not be played, as in "words that …".
    fn objection(&self, _text: &str, _units: &[&str]) -> Option<&'static str> {
        None
    }

    /// The heads that may follow a tail, if that is not just the tail itself.
    fn followers(&self, _tail: &str) -> Option<Vec<String>> {
        None
    }

    /// Whether keys come from the list's readings, where it has them.
    fn uses_readings(&self) -> bool {
        false
    }
}

impl Language {
    /// The language in whose script most entries begin.
    pub(super) fn guess<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        let all = [
            Self::Chinese,
            Self::Russian,
            Self::Korean,
            Self::Japanese,
            Self::English,
        ];
        let mut votes = [0usize; 5];
        for entry in entries {
            // Japanese writes many words in Chinese characters, but some kana gives it away.
            let first = entry
                .chars()
                .find(|&c| japanese::is_kana(c))
                .or_else(|| entry.chars().find(|c| c.is_alphabetic()));
            let language = match first {
                None => continue,
                Some(c) if japanese::is_kana(c) => Self::Japanese,
                Some(c) if korean::is_syllable(c) => Self::Korean,
                Some(c) if chinese::is_character(c) => Self::Chinese,
                Some('\u{400}'..='\u{52f}') => Self::Russian,
                Some(_) => Self::English,
            };
            votes[all.iter().position(|&other| other == language).unwrap_or(0)] +=
                if language == Self::Japanese { 4 } else { 1 };
        }
        all.into_iter()
            .zip(votes)
            .max_by_key(|&(_, votes)| votes)
            .map_or(Self::English, |(language, _)| language)
    }

    pub(super) fn rule(self, house: &[HouseRule]) -> Box<dyn Rule> {
        match self {
            Self::English => Box::new(latin::Latin::new(house)),
            Self::Russian => Box::new(russian::Russian::new(house)),
            Self::Korean => Box::new(korean::Korean::new(house)),
            Self::Japanese => Box::new(japanese::Japanese::new(house)),
            Self::Chinese => Box::new(chinese::Chinese::new(house)),
        }
    }
}

/// Appends characters as units of their own.
fn push_each(chars: impl Iterator<Item = char>, units: &mut String) {
    chars.for_each(|c| units.extend([c, ' ']));
}
