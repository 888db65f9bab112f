//! Ghost and its variants.

mod cleaning;
mod fragments;
mod lexicon;
mod prefixes;
mod variant;

use cleaning::Cleaning;
use lexicon::{AnyLexicon, Lexicon};
pub use variant::Variant;

use crate::answer::Result;
use crate::input::words::WordList;
use crate::solve::symbols::Symbol;
use crate::solver::Solver;

/// By custom, shorter words do not count where completing one loses.
const CUSTOMARY_MIN_LENGTH: usize = 4;

/// Players take turns adding a letter to a fragment, which must stay part of some word.
///
/// A move is the whole fragment after it. [`Solver::table`] has a row for each fragment that play
/// can reach, the current one included.
///
/// A list in one letter case throughout is folded to lower case. In a mixed list, capitalised
/// entries are names and are left out. So are entries with anything but letters.
/// [`Solver::notices`] counts each kind.
///
/// ```
/// use lastmove::{Budget, Ghost, Outcome, WordList};
///
/// let words = WordList::new(["ghost", "ghoul", "haunt", "hush"]);
/// let mut solver = Ghost::new(words).solver()?;
/// // The first player spells the fifth letter of any of these, so "hush" is the only hope.
/// solver.play("h")?;
/// let solution = solver.solve(&Budget::default())?;
/// assert_eq!(solution.outcome, Outcome::Win);
/// assert_eq!(solution.best.as_deref(), Some("ha"));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Ghost {
    words: WordList,
    variant: Variant,
    min_length: Option<usize>,
    cleaning: Cleaning,
    start: String,
    preferred: Option<WordList>,
}

impl Ghost {
    /// Plain Ghost on these words, from the empty fragment.
    pub fn new(words: WordList) -> Self {
        Self {
            words,
            variant: Variant::default(),
            min_length: None,
            cleaning: Cleaning::default(),
            start: String::new(),
            preferred: None,
        }
    }

    /// Picks the variant.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Self {
        self.variant = variant;
        self
    }

    /// Shorter words do not exist. The default is 1 for [`Variant::Prefix`], else 4.
    #[must_use]
    pub fn min_length(mut self, letters: usize) -> Self {
        self.min_length = Some(letters);
        self
    }

    /// Keeps the capitalised entries of a mixed list, in lower case.
    #[must_use]
    pub fn keep_names(mut self, keep: bool) -> Self {
        self.cleaning.keep_names = keep;
        self
    }

    /// Keeps entries such as "can't" without their other characters, instead of leaving them out.
    #[must_use]
    pub fn strip_symbols(mut self, strip: bool) -> Self {
        self.cleaning.strip_symbols = strip;
        self
    }

    /// Folds accented letters to plain ones, except those in `keep`.
    #[must_use]
    pub fn fold_accents(mut self, keep: &str) -> Self {
        self.cleaning.fold_accents_except = Some(cleaning::fold_case(keep));
        self
    }

    /// Leaves out every word that uses another letter than these. `a-z` stands for a range.
    #[must_use]
    pub fn alphabet(mut self, letters: &str) -> Self {
        self.cleaning.alphabet = Some(cleaning::fold_case(letters));
        self
    }

    /// Begins play from this fragment.
    #[must_use]
    pub fn start(mut self, fragment: impl Into<String>) -> Self {
        self.start = fragment.into();
        self
    }

    /// Has cheat sheets use as few words as they can from outside this list. The game stays the same.
    #[must_use]
    pub fn prefer(mut self, familiar: WordList) -> Self {
        self.preferred = Some(familiar);
        self
    }

    /// Sets the game up. Fails if no word is left, or the start fits none.
    pub fn solver(mut self) -> Result<Solver> {
        let min_length = self.min_length.unwrap_or(match self.variant {
            Variant::Prefix => 1,
            _ => CUSTOMARY_MIN_LENGTH,
        });
        match AnyLexicon::new(&mut self.words, self.cleaning.clone(), min_length)? {
            AnyLexicon::Narrow(lexicon) => self.set_up(lexicon),
            AnyLexicon::Wide(lexicon) => self.set_up(lexicon),
        }
    }

    fn set_up<S: Symbol>(self, mut lexicon: Lexicon<S>) -> Result<Solver> {
        let mut notices = self.words.notices;
        if let Some(familiar) = self.preferred {
            lexicon.prefer(&familiar);
            notices.extend(familiar.notices);
        }
        let mut solver = match self.variant {
            Variant::Prefix | Variant::Ghost => {
                prefixes::solver(lexicon, self.variant, &self.start)?
            }
            _ => fragments::solver(lexicon, self.variant, &self.start)?,
        };
        solver.notices.splice(..0, notices);
        Ok(solver)
    }
}
