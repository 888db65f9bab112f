//! The arguments of `chain`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lastmove::{Budget, Chain, HouseRule, Language, Solver};

use super::word_file::WordFile;
use super::{Rules, Subject, Wording};
use crate::failure::Result;

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct Options {
    /// The word list, or `-` for standard input
    #[arg(help_heading = None)]
    words: PathBuf,
    /// What the first word must begin with [default: anything]
    #[arg(
        long,
        value_name = "KEY",
        allow_hyphen_values = true,
        help_heading = "Position"
    )]
    start: Option<String>,
    /// Whose rule to play by [default: guessed from the script]
    #[arg(long)]
    lang: Option<Lang>,
    /// Allow a word to be used again, so that draws can happen
    #[arg(long)]
    reuse: bool,
    /// Match this many letters
    #[arg(long, value_name = "N", default_value = "1")]
    overlap: usize,
    /// Ban killer words, which no word can answer
    #[arg(long)]
    manner: bool,
    /// Where a word's head stands: 1 is the first letter, -1 the last
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        allow_negative_numbers = true
    )]
    head_at: isize,
    /// Where a word's tail stands; --head-at -1 --tail-at 1 runs backwards
    #[arg(
        long,
        value_name = "N",
        default_value = "-1",
        allow_negative_numbers = true
    )]
    tail_at: isize,
    #[command(flatten)]
    house: HouseRules,
    #[command(flatten)]
    file: WordFile,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "House rules")]
struct HouseRules {
    /// en: accented letters are letters of their own
    #[arg(long)]
    keep_accents: bool,
    /// ru: final letters that pass to the one before [default: ьъы]
    #[arg(long, value_name = "LETTERS")]
    skip: Option<String>,
    /// ko: the initial-sound law, 두음법칙 [default: allowed]
    #[arg(long, value_name = "HOW")]
    sound_law: Option<SoundLaw>,
    /// ja: ー counts as its vowel
    #[arg(long)]
    long_vowel: bool,
    /// ja: voicing marks are ignored
    #[arg(long)]
    ignore_voicing: bool,
    /// ja: two kana such as シャ are one sound
    #[arg(long)]
    digraphs: bool,
    /// zh: match the pinyin in the column named reading or pinyin
    #[arg(long, value_name = "HOW")]
    pinyin: Option<Pinyin>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Lang {
    En,
    Ru,
    Ko,
    Ja,
    Zh,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SoundLaw {
    Allowed,
    Off,
    Forced,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Pinyin {
    Toned,
    Toneless,
}

impl HouseRules {
    fn chosen(&self) -> impl Iterator<Item = HouseRule> {
        let flags = [
            (self.keep_accents, HouseRule::KeepAccents),
            (
                self.sound_law == Some(SoundLaw::Off),
                HouseRule::SoundLawOff,
            ),
            (
                self.sound_law == Some(SoundLaw::Forced),
                HouseRule::SoundLawForced,
            ),
            (self.long_vowel, HouseRule::LongVowel),
            (self.ignore_voicing, HouseRule::IgnoreVoicing),
            (self.digraphs, HouseRule::Digraphs),
            (self.pinyin == Some(Pinyin::Toned), HouseRule::Pinyin),
            (
                self.pinyin == Some(Pinyin::Toneless),
                HouseRule::TonelessPinyin,
            ),
        ];
        flags
            .into_iter()
            .filter_map(|(is_set, rule)| is_set.then_some(rule))
            .chain(self.skip.clone().map(HouseRule::Skip))
    }
}

impl Rules for Options {
    fn solver(&self, _: &Budget) -> Result<Solver> {
        let language = self.lang.map(|lang| match lang {
            Lang::En => Language::English,
            Lang::Ru => Language::Russian,
            Lang::Ko => Language::Korean,
            Lang::Ja => Language::Japanese,
            Lang::Zh => Language::Chinese,
        });
        let mut game = Chain::new(self.file.read(&self.words)?)
            .reuse(self.reuse)
            .overlap(self.overlap)
            .manner(self.manner);
        game = language
            .into_iter()
            .fold(game.keys_at(self.head_at, self.tail_at), Chain::language);
        game = self.house.chosen().fold(game, Chain::house_rule);
        Ok(self.start.iter().fold(game, Chain::start).solver()?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Map
    }

    fn wording(&self) -> Wording {
        Wording {
            map: "Each box is a key, and each word leads from its first key to its last.",
            moving: "saying",
            standing: "The key is",
            row: ["key", "keys"],
            how_to_move: "Say a word of the list that begins as the last one ended. Who cannot move loses.",
        }
    }
}
