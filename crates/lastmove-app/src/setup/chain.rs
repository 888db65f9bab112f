//! The options of `chain`.

use lastmove::{Budget, Chain, HouseRule, Language, Solver};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::rules::{Rules, Subject};
use super::word_file::WordFile;
use crate::door::{Door, Source};
use crate::error::Result;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "Rules")
)]
pub struct ChainOptions {
    /// The word list, or `-` for standard input
    #[cfg_attr(feature = "clap", arg(value_hint = clap::ValueHint::AnyPath, help_heading = None))]
    words: Source,
    /// What the first word must begin with [default: anything]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "KEY",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    start: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// Whose rule to play by [default: guessed from the script]
    #[cfg_attr(feature = "clap", arg(long))]
    lang: Option<Language>,
    /// Allow a word to be used again, so that draws can happen
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    reuse: bool,
    /// Match this many letters [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    overlap: Option<usize>,
    /// Ban killer words, which no word can answer
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    manner: bool,
    /// Ban killer words, and then those that the ban has made killers, until none is left
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    strict_manner: bool,
    /// Accept a played word that is not in the list, if it fits the rules
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    accept_unlisted: bool,
    /// Allow further heads: each line of this file is a tail, then the heads that may follow it too
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath))]
    follow: Option<Source>,
    /// Where a word's head stands: 1 is the first letter, -1 the last [default: 1]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "N", allow_negative_numbers = true)
    )]
    head_at: Option<isize>,
    /// Where a word's tail stands; --head-at -1 --tail-at 1 runs backwards [default: -1]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "N", allow_negative_numbers = true)
    )]
    tail_at: Option<isize>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    house: HouseRules,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    file: WordFile,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "House rules")
)]
struct HouseRules {
    /// en: accented letters are letters of their own
    #[cfg_attr(feature = "clap", arg(long))]
    keep_accents: bool,
    /// en: capitals and small letters differ
    #[cfg_attr(feature = "clap", arg(long))]
    keep_case: bool,
    /// ru: final letters that pass to the one before [default: ьъы]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LETTERS"))]
    skip: Option<String>,
    /// ko: the initial-sound law, 두음법칙
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "HOW", value_enum, default_value_t)
    )]
    sound_law: SoundLaw,
    /// ja: ー counts as its vowel
    #[cfg_attr(feature = "clap", arg(long))]
    long_vowel: bool,
    /// ja: after a final ー, the kana before it or its vowel may follow
    #[cfg_attr(feature = "clap", arg(long))]
    either_kana: bool,
    /// ja: ー stays in the key, so カー must be answered with カー
    #[cfg_attr(feature = "clap", arg(long))]
    keep_long_mark: bool,
    /// ja: voicing marks are ignored
    #[cfg_attr(feature = "clap", arg(long))]
    ignore_voicing: bool,
    /// ja: two kana such as シャ are one sound
    #[cfg_attr(feature = "clap", arg(long))]
    digraphs: bool,
    /// ja: as --digraphs, but where no word begins with one, its small kana will do
    #[cfg_attr(feature = "clap", arg(long))]
    digraph_fallback: bool,
    /// zh: match the pinyin in the column named reading or pinyin
    #[cfg_attr(feature = "clap", arg(long, value_name = "HOW"))]
    pinyin: Option<Pinyin>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
enum SoundLaw {
    #[default]
    Allowed,
    Off,
    Forced,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
enum Pinyin {
    Toned,
    Toneless,
}

impl HouseRules {
    fn chosen(&self) -> Vec<HouseRule> {
        let mut chosen = Vec::new();
        for (is_set, rule) in [
            (self.keep_accents, HouseRule::KeepAccents),
            (self.sound_law == SoundLaw::Off, HouseRule::SoundLawOff),
            (
                self.sound_law == SoundLaw::Forced,
                HouseRule::SoundLawForced,
            ),
            (self.keep_case, HouseRule::KeepCase),
            (self.either_kana, HouseRule::EitherKana),
            (self.keep_long_mark, HouseRule::KeepLongMark),
            (self.digraph_fallback, HouseRule::DigraphFallback),
            (self.long_vowel, HouseRule::LongVowel),
            (self.ignore_voicing, HouseRule::IgnoreVoicing),
            (self.digraphs, HouseRule::Digraphs),
            (self.pinyin == Some(Pinyin::Toned), HouseRule::Pinyin),
            (
                self.pinyin == Some(Pinyin::Toneless),
                HouseRule::TonelessPinyin,
            ),
        ] {
            if is_set {
                chosen.push(rule);
            }
        }
        if let Some(letters) = &self.skip {
            chosen.push(HouseRule::Skip(letters.clone()));
        }
        chosen
    }
}

impl Rules for ChainOptions {
    fn solver(&self, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
        let mut game = Chain::new(self.file.read(&self.words, door)?)
            .reuse(self.reuse)
            .accept_unlisted(self.accept_unlisted)
            .manner(self.manner)
            .keys_at(self.head_at.unwrap_or(1), self.tail_at.unwrap_or(-1));
        if self.strict_manner {
            game = game.strict_manner();
        }
        if let Some(file) = &self.follow {
            game = game.follow(file.open(door)?);
        }
        if let Some(letters) = self.overlap {
            game = game.overlap(letters);
        }
        if let Some(language) = self.lang {
            game = game.language(language);
        }
        for rule in self.house.chosen() {
            game = game.house_rule(rule);
        }
        if let Some(start) = &self.start {
            game = game.start(start);
        }
        Ok(game.solver()?)
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        let how_to_move = if self.accept_unlisted {
            "Say a word that begins as the last one ended. Who cannot move loses."
        } else {
            "Say a word of the list that begins as the last one ended. Who cannot move loses."
        };
        Wording {
            moving: "saying",
            standing: "The key is",
            row: ["key", "keys"],
            how_to_move,
        }
    }

    fn subject(&self) -> Subject {
        Subject::Keys
    }

    fn accepts_unlisted(&self) -> bool {
        self.accept_unlisted
    }

    fn has_fresh_starts(&self) -> bool {
        true
    }
}
