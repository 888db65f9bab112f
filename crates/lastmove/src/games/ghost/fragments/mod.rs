//! The variants that add letters elsewhere than at the end: superghost and its kin.

mod familiar;
mod fit;
mod game;
mod growth;
mod memo;
mod parallel;
mod proof;
mod rules;
mod saving;
mod search;
mod shared_verdicts;
mod strategy;
mod table;
mod triples;
mod tuning;
mod verdicts;
mod word_counts;

use fit::{Fit, MAX_LETTERS};
use game::FragmentArena;
use growth::{AtEnds, Gaps, Growth, Pool};
use rules::FragmentRules;
use search::FragmentSearch;

use super::lexicon::Lexicon;
use super::variant::Variant;
use crate::answer::{Error, Result, quote};
use crate::message;
use crate::solve::symbols::Symbol;
use crate::solver::Solver;

pub(super) fn solver<S: Symbol>(
    mut lexicon: Lexicon<S>,
    variant: Variant,
    start: &str,
) -> Result<Solver> {
    let mut words = first_fits(&lexicon)?;
    lexicon.renumber_from_one();
    match variant {
        Variant::Superghost => set_up(AtEnds::<false>, lexicon, words, start),
        Variant::Superduperghost => set_up(AtEnds::<true>, lexicon, words, start),
        Variant::Xghost => set_up(Gaps::default(), lexicon, words, start),
        Variant::Spook => {
            // The first of each set of anagrams stands for them all.
            if lexicon.has_preferences() {
                words.sort_by_cached_key(|fit| lexicon.is_unfamiliar(fit.word()));
            }
            let pool = Pool::new(&lexicon.symbols, lexicon.codes(), &mut words);
            set_up(pool, lexicon, words, start)
        }
        Variant::Prefix | Variant::Ghost => unreachable!("these variants only append"),
    }
}

/// The words, each once, as the fits of the empty fragment.
fn first_fits<S: Symbol>(lexicon: &Lexicon<S>) -> Result<Vec<Fit>> {
    let words = &lexicon.words;
    if let Some(word) = words.iter().find(|word| word.len as usize > MAX_LETTERS) {
        let word = quote(&lexicon.spell_word(*word));
        return Err(Error::Limit(message!(
            "this variant takes words of up to {MAX_LETTERS} letters, and {word} has more"
        )));
    }
    let mut fits: Vec<Fit> = words.iter().copied().map(Fit::of).collect();
    fits.dedup_by_key(|fit| fit.word().of(&lexicon.symbols));
    Ok(fits)
}

fn set_up<S: Symbol>(
    growth: impl Growth<S>,
    lexicon: Lexicon<S>,
    words: Vec<Fit>,
    start: &str,
) -> Result<Solver> {
    let rules = FragmentRules::new(growth, lexicon, words, start)?;
    let search = FragmentSearch::new(&rules);
    Ok(Solver::new(FragmentArena { rules, search }, Vec::new()))
}
