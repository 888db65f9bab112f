//! The languages and house rules that a game can be played by.

/// A language's rule for chaining words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// English, any other Latin script, and alphabets with no rule of their own: letters only, with
    /// case and accents folded.
    #[serde(rename = "en")]
    English,
    /// Russian: ё is е, and a final ь, ъ or ы passes to the letter before.
    #[serde(rename = "ru")]
    Russian,
    /// Korean: syllables match. The initial-sound law (두음법칙) is allowed, not forced.
    #[serde(rename = "ko")]
    Korean,
    /// Japanese: hiragana is katakana, ー is ignored, small kana count as large, voicing marks
    /// count, and words that end in ん are not legal.
    #[serde(rename = "ja")]
    Japanese,
    /// Chinese: a word begins with the character that the last one ended in.
    #[serde(rename = "zh")]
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
    /// English: capitals and small letters differ.
    KeepCase,
    /// Japanese: after a final ー, a word may begin with the kana before it or with its vowel.
    EitherKana,
    /// Japanese: ー stays in the key, so that after カー a word must begin with カー.
    KeepLongMark,
    /// Japanese: as `Digraphs`, but where no word begins with one, its small kana will do.
    DigraphFallback,
}

impl HouseRule {
    pub(crate) fn language(&self) -> Language {
        match self {
            Self::KeepAccents | Self::KeepCase => Language::English,
            Self::Skip(_) => Language::Russian,
            Self::SoundLawOff | Self::SoundLawForced => Language::Korean,
            Self::LongVowel
            | Self::IgnoreVoicing
            | Self::Digraphs
            | Self::EitherKana
            | Self::KeepLongMark
            | Self::DigraphFallback => Language::Japanese,
            Self::Pinyin | Self::TonelessPinyin => Language::Chinese,
        }
    }
}
