//! The arguments of `ghost`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lastmove::{Budget, Ghost, Solver};

use super::word_file::WordFile;
use super::{Rules, Subject, Wording};
use crate::failure::{Failure, Result, notice};

const SYSTEM_DICTIONARIES: [&str; 4] = [
    "/usr/share/dict/words",
    "/usr/dict/words",
    "/usr/share/dict/american-english",
    "/usr/share/dict/british-english",
];

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct Options {
    /// The word list, or `-` for standard input [default: the system's dictionary]
    #[arg(help_heading = None)]
    words: Option<PathBuf>,
    /// The fragment that play begins from [default: none]
    #[arg(long, value_name = "FRAGMENT", help_heading = "Position")]
    start: Option<String>,
    /// Where a letter may be added, and how the game ends
    #[arg(long, default_value = "ghost")]
    variant: Variant,
    /// Shorter words do not exist [default: 1 for prefix, else 4]
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Keep the capitalised entries of a list that also has lower-case ones
    #[arg(long)]
    keep_names: bool,
    /// Keep entries such as "can't" as their letters alone
    #[arg(long)]
    strip_symbols: bool,
    /// Fold accented letters to plain ones
    #[arg(long)]
    fold_accents: bool,
    /// Letters that --fold-accents spares, such as ñ
    #[arg(long, value_name = "LETTERS", requires = "fold_accents")]
    keep: Option<String>,
    /// Leave out every word that uses another letter than these, such as a-z
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    #[command(flatten)]
    file: WordFile,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Variant {
    /// Append a letter; who cannot move loses
    Prefix,
    /// Append a letter; who completes a word loses
    Ghost,
    /// Add a letter at either end
    Superghost,
    /// As superghost, and the fragment may be reversed first
    Superduperghost,
    /// Insert a letter anywhere; the fragment stays a subsequence of a word
    Xghost,
    /// Add a letter to an unordered pool; a pool that spells a word completes it
    Spook,
}

impl Rules for Options {
    fn solver(&self, _: &Budget) -> Result<Solver> {
        let path = self
            .words
            .as_deref()
            .map_or_else(|| system_dictionary(), Ok)?;
        let variant = match self.variant {
            Variant::Prefix => lastmove::Variant::Prefix,
            Variant::Ghost => lastmove::Variant::Ghost,
            Variant::Superghost => lastmove::Variant::Superghost,
            Variant::Superduperghost => lastmove::Variant::Superduperghost,
            Variant::Xghost => lastmove::Variant::Xghost,
            Variant::Spook => lastmove::Variant::Spook,
        };
        let mut game = Ghost::new(self.file.read(path)?)
            .variant(variant)
            .keep_names(self.keep_names)
            .strip_symbols(self.strip_symbols);
        if self.fold_accents {
            game = game.fold_accents(self.keep.as_deref().unwrap_or_default());
        }
        game = self.min_length.into_iter().fold(game, Ghost::min_length);
        game = self
            .alphabet
            .as_deref()
            .into_iter()
            .fold(game, Ghost::alphabet);
        Ok(self.start.iter().fold(game, Ghost::start).solver()?)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Strategy
    }

    fn spell_out(&self, position: &str, typed: &str) -> Option<String> {
        let is_letter = typed.chars().count() == 1 && typed.chars().all(char::is_alphabetic);
        (is_letter
            && matches!(
                self.variant,
                Variant::Prefix | Variant::Ghost | Variant::Spook
            ))
        .then(|| format!("{position}{typed}"))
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
            map: "",
            moving: "playing",
            standing: "The fragment is",
            row: ["fragment", "fragments"],
            how_to_move,
        }
    }
}

fn system_dictionary() -> Result<&'static Path> {
    let path = SYSTEM_DICTIONARIES
        .iter()
        .map(Path::new)
        .find(|path| path.is_file())
        .ok_or_else(|| {
            Failure::Usage(format!(
                "name a word list: this system has no dictionary at {}",
                SYSTEM_DICTIONARIES[0]
            ))
        })?;
    notice(&format!(
        "using the system's dictionary, {}",
        path.display()
    ));
    Ok(path)
}
