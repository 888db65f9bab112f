//! The options of `ghost`.

use lastmove::{Budget, Ghost, Solver, Variant, WordList, message, option};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::rules::{Rules, Subject};
use super::word_file::{WordFile, with_affixes};
use crate::door::{Door, Source};
use crate::error::{Error, Result};
use crate::wording::Wording;

const BUILT_IN_WORDS: &str = "example:english";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "Rules")
)]
pub struct GhostOptions {
    /// The word list, or `-` for standard input [default: the system's dictionary, else example:english]
    #[cfg_attr(feature = "clap", arg(value_hint = clap::ValueHint::AnyPath, help_heading = None))]
    words: Option<Source>,
    /// The fragment that play begins from [default: none]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "FRAGMENT", help_heading = "Position")
    )]
    start: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// Where a letter may be added, and how the game ends
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    variant: Variant,
    /// Shorter words do not exist [default: 1 for prefix, else 4]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    min_length: Option<usize>,
    /// Keep the capitalised entries of a list that also has lower-case ones
    #[cfg_attr(feature = "clap", arg(long))]
    keep_names: bool,
    /// Keep entries such as "can't" as their letters alone
    #[cfg_attr(feature = "clap", arg(long))]
    strip_symbols: bool,
    /// Fold accented letters to plain ones
    #[cfg_attr(feature = "clap", arg(long))]
    fold_accents: bool,
    /// Letters that --fold-accents spares, such as ñ
    #[cfg_attr(feature = "clap", arg(long, value_name = "LETTERS"))]
    keep: Option<String>,
    /// Leave out every word that uses another letter than these, such as a-z
    #[cfg_attr(feature = "clap", arg(long, value_name = "LETTERS"))]
    alphabet: Option<String>,
    /// Words that people know: cheat sheets use as few others as they can
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath))]
    prefer: Option<Source>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    file: WordFile,
}

impl Rules for GhostOptions {
    fn solver(&self, door: &mut dyn Door, _: &Budget) -> Result<Solver> {
        if self.keep.is_some() && !self.fold_accents {
            return Err(Error::usage(message!(
                option("keep"),
                " spares letters from ",
                option("fold_accents"),
                ", which is not given"
            )));
        }
        let words = match &self.words {
            Some(source) => self.file.read(source, door)?,
            None => self.file.read(&default_words(door), door)?,
        };
        let mut game = Ghost::new(words)
            .variant(self.variant)
            .keep_names(self.keep_names)
            .strip_symbols(self.strip_symbols);
        if self.fold_accents {
            game = game.fold_accents(self.keep.as_deref().unwrap_or_default());
        }
        if let Some(letters) = self.min_length {
            game = game.min_length(letters);
        }
        if let Some(alphabet) = &self.alphabet {
            game = game.alphabet(alphabet);
        }
        if let Some(source) = &self.prefer {
            let input = with_affixes(source.open(door)?, source, door)?;
            game = game.prefer(WordList::read(input)?);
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
        let how_to_move = match self.variant {
            Variant::Prefix => "Type a letter to add to the fragment. Who cannot move loses.",
            Variant::Ghost | Variant::Spook => {
                "Type a letter to add to the fragment. Who completes a word loses."
            }
            _ => "Add a letter, and type the whole new fragment. Who completes a word loses.",
        };
        Wording {
            moving: "playing",
            standing: "The fragment is",
            row: ["fragment", "fragments"],
            how_to_move,
        }
    }

    fn subject(&self) -> Subject {
        Subject::Strategy
    }

    /// Where a letter can go in one place only, the letter is enough.
    fn spell_out(&self, position: &str, typed: &str) -> Option<String> {
        let has_one_place = matches!(
            self.variant,
            Variant::Prefix | Variant::Ghost | Variant::Spook
        );
        let is_letter = typed.parse().is_ok_and(char::is_alphabetic);
        (has_one_place && is_letter).then(|| format!("{position}{typed}"))
    }
}

fn default_words(door: &mut dyn Door) -> Source {
    if let Some(name) = door.dictionary() {
        door.notice(format!("using the system's dictionary, {}", name.display()).into());
        return Source::Named(name);
    }
    door.notice(format!("using {BUILT_IN_WORDS}, since this system has no dictionary").into());
    Source::Named(BUILT_IN_WORDS.into())
}
