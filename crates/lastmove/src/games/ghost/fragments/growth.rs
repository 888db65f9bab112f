//! How a fragment grows in each variant, seen from one word that it fits.

use std::hint::select_unpredictable;
use std::sync::Arc;

use hashbrown::HashSet;

use super::fit::{Fit, keep};
use super::tuning;
use crate::collections::lists::Lists;
use crate::games::ghost::variant::Variant;
use crate::solve::symbols::Symbol;

/// A move: a letter, and one of the variant's places for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Addition<S> {
    pub slot: usize,
    pub letter: S,
}

impl<S: Symbol> Addition<S> {
    /// Its index in a table that has `codes` cells for each slot.
    #[inline(always)]
    pub fn cell(self, codes: usize) -> usize {
        self.slot * codes + self.letter.index()
    }

    /// The addition of a cell. Those of code 0 have none.
    #[inline(always)]
    pub fn of_cell(cell: usize, codes: usize) -> Option<Self> {
        let code = cell % codes;
        (code != 0).then(|| Self {
            slot: cell / codes,
            letter: S::from_code(code as u32),
        })
    }
}

/// What sets one variant apart from the others.
pub(super) trait Growth<S: Symbol>: Clone + Send + Sync + 'static {
    const VARIANT: Variant;
    /// A fragment's letters stand in a row in its words.
    const IN_A_ROW: bool = false;
    /// A fragment may be turned round before a letter is added.
    const REVERSIBLE: bool = false;
    /// Completes "a move is the whole fragment".
    const RULE: &'static str;

    /// How many places for a letter a fragment of this length has.
    fn slots(len: usize) -> usize;

    /// The slot of a letter that is added at the end.
    fn last_slot(len: usize) -> usize {
        Self::slots(len) - 1
    }

    /// Puts a typed fragment in its proper form.
    fn normalise(_fragment: &mut [S]) {}

    /// Adds a letter, and returns where it stands.
    fn add(fragment: &mut Vec<S>, addition: Addition<S>) -> usize;

    /// Calls `emit` for each addition after which each of `fits` still fits. Repeats are allowed.
    /// So is code 0, which is no letter: emitting it is cheaper than a branch.
    fn additions(
        &mut self,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        emit: impl FnMut(Fit, Addition<S>),
    );

    /// Appends to `out` the fits of `grown`, which an addition made from the fragment of `fits`.
    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>);

    /// What `narrow` gives for every addition, by its cell, if one pass can find it.
    fn narrow_all(_symbols: &[S], _len: usize, _codes: usize, _fits: &[Fit]) -> Option<Lists<Fit>> {
        None
    }
}

/// Superghost, and superduperghost if `REVERSIBLE`. Slot 0 is the left end and 1 the right.
#[derive(Clone)]
pub(super) struct AtEnds<const REVERSIBLE: bool>;

impl<const REVERSIBLE: bool> AtEnds<REVERSIBLE> {
    /// The next letter of the word at one end of the fragment, or code 0; and the fit with it.
    #[inline(always)]
    fn extend<S: Symbol>(symbols: &[S], fit: Fit, len: usize, slot: usize) -> (S, Fit) {
        let at = fit.offset();
        let is_before = (slot == 0) != (REVERSIBLE && fit.is_reversed());
        let index = select_unpredictable(is_before, at.wrapping_sub(1), at + len);
        let is_inside = index < fit.len.into();
        let letter = symbols[fit.start as usize + select_unpredictable(is_inside, index, 0)];
        let extended = Fit {
            at: fit.at.wrapping_sub(is_before.into()),
            ..fit
        };
        let letter = select_unpredictable(is_inside, letter, S::default());
        (letter, extended)
    }

    /// Appends to `out` a fit for each place where one of `words` has the letter.
    fn place_first_letter<S: Symbol>(symbols: &[S], letter: S, words: &[Fit], out: &mut Vec<Fit>) {
        let find_from = |fit: Fit, from: usize| {
            let at = S::find(symbols, fit.word(), from, letter);
            let (at, is_found) = (at as u16, at < fit.len.into());
            (Fit { at, ..fit }, is_found)
        };
        let first = out.len();
        let mut latest = Vec::new();
        // Each word's first place of the letter, then the next of those that have one, and so on.
        for chunk in words.chunks(tuning::WORDS_PER_PASS) {
            let mut done = out.len();
            keep(chunk, out, |fit| find_from(fit, 0));
            while done < out.len() {
                out[done..].clone_into(&mut latest);
                done = out.len();
                keep(&latest, out, |fit| find_from(fit, usize::from(fit.at) + 1));
            }
        }
        if REVERSIBLE {
            let backwards = out.len();
            out.extend_from_within(first..);
            for fit in &mut out[backwards..] {
                fit.reverse();
            }
        }
    }
}

impl<S: Symbol, const REVERSIBLE: bool> Growth<S> for AtEnds<REVERSIBLE> {
    const VARIANT: Variant = if REVERSIBLE {
        Variant::Superduperghost
    } else {
        Variant::Superghost
    };
    const IN_A_ROW: bool = true;
    const REVERSIBLE: bool = REVERSIBLE;
    const RULE: &'static str = if REVERSIBLE {
        "perhaps reversed, with one more letter at either end"
    } else {
        "with one more letter at either end"
    };

    fn slots(_: usize) -> usize {
        2
    }

    fn add(fragment: &mut Vec<S>, addition: Addition<S>) -> usize {
        let index = addition.slot * fragment.len();
        fragment.insert(index, addition.letter);
        index
    }

    #[inline(always)]
    fn additions(
        &mut self,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        mut emit: impl FnMut(Fit, Addition<S>),
    ) {
        for &fit in fits {
            if fragment.is_empty() {
                for &letter in fit.word().of(symbols) {
                    emit(fit, Addition { slot: 1, letter });
                }
            } else {
                for slot in 0..2 {
                    let (letter, _) = Self::extend(symbols, fit, fragment.len(), slot);
                    emit(fit, Addition { slot, letter });
                }
            }
        }
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        if grown.len() <= 1 {
            Self::place_first_letter(symbols, addition.letter, fits, out);
            return;
        }
        keep(fits, out, |fit| {
            let (letter, fit) = Self::extend(symbols, fit, grown.len() - 1, addition.slot);
            (fit, letter == addition.letter)
        });
    }

    fn narrow_all(symbols: &[S], len: usize, codes: usize, fits: &[Fit]) -> Option<Lists<Fit>> {
        if len == 0 || fits.len() <= codes {
            return None;
        }
        let extend = move |fit: Fit, slot: usize| {
            let (letter, fit) = Self::extend(symbols, fit, len, slot);
            (Addition { slot, letter }.cell(codes) as u32, fit)
        };
        let extended = fits
            .iter()
            .flat_map(|&fit| [extend(fit, 0), extend(fit, 1)]);
        Some(Lists::group(2 * codes, extended))
    }
}

/// Xghost. A slot is a gap between the fragment's letters.
#[derive(Clone, Default)]
pub(super) struct Gaps {
    /// For each gap, the last place where the rest of the fragment can begin.
    latest: Vec<usize>,
}

impl<S: Symbol> Growth<S> for Gaps {
    const VARIANT: Variant = Variant::Xghost;
    const RULE: &'static str = "with one more letter anywhere in it";

    fn slots(len: usize) -> usize {
        len + 1
    }

    fn add(fragment: &mut Vec<S>, addition: Addition<S>) -> usize {
        fragment.insert(addition.slot, addition.letter);
        addition.slot
    }

    #[inline(always)]
    fn additions(
        &mut self,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        mut emit: impl FnMut(Fit, Addition<S>),
    ) {
        self.latest.resize(fragment.len() + 1, 0);
        for &fit in fits {
            let word = fit.word().of(symbols);
            let mut end = usize::from(fit.len);
            self.latest[fragment.len()] = end;
            for (latest, &letter) in self.latest.iter_mut().zip(fragment).rev() {
                end = S::find_last(symbols, fit.word(), end, letter);
                *latest = end;
            }
            let mut earliest = 0;
            for (slot, &latest) in self.latest.iter().enumerate() {
                for &letter in &word[earliest..latest] {
                    emit(fit, Addition { slot, letter });
                }
                earliest = fragment.get(slot).map_or(0, |&letter| {
                    S::find(symbols, fit.word(), earliest, letter) + 1
                });
            }
        }
    }

    fn narrow(symbols: &[S], grown: &[S], _: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        keep(fits, out, |fit| {
            (fit, S::has_subsequence(symbols, fit.word(), grown))
        });
    }
}

/// Spook. The fragment is kept sorted.
#[derive(Clone)]
pub(super) struct Pool {
    /// For each letter of each word, how often it stands earlier in the word.
    repeats: Arc<Vec<u16>>,
    /// How often the pool has each letter, while additions are listed.
    held: Vec<u16>,
}

impl Pool {
    /// Also drops all but one of each set of anagrams from `words`.
    pub fn new<S: Symbol>(symbols: &[S], codes: usize, words: &mut Vec<Fit>) -> Self {
        let mut repeats = vec![0; symbols.len()];
        let mut held = vec![0; codes];
        let mut sorted = symbols.to_vec();
        for fit in words.iter() {
            let range = fit.start as usize..fit.start as usize + usize::from(fit.len);
            for index in range.clone() {
                repeats[index] = held[symbols[index].index()];
                held[symbols[index].index()] += 1;
            }
            for letter in &symbols[range.clone()] {
                held[letter.index()] = 0;
            }
            sorted[range].sort_unstable();
        }
        let mut seen = HashSet::with_capacity(words.len());
        words.retain(|fit| seen.insert(fit.word().of(&sorted)));
        Self {
            repeats: Arc::new(repeats),
            held,
        }
    }
}

impl<S: Symbol> Growth<S> for Pool {
    const VARIANT: Variant = Variant::Spook;
    const RULE: &'static str = "with one more letter, in any order";

    fn slots(_: usize) -> usize {
        1
    }

    fn normalise(fragment: &mut [S]) {
        fragment.sort_unstable();
    }

    fn add(fragment: &mut Vec<S>, addition: Addition<S>) -> usize {
        let index = fragment.partition_point(|&letter| letter <= addition.letter);
        fragment.insert(index, addition.letter);
        index
    }

    #[inline(always)]
    fn additions(
        &mut self,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        mut emit: impl FnMut(Fit, Addition<S>),
    ) {
        for letter in fragment {
            self.held[letter.index()] += 1;
        }
        for &fit in fits {
            let word = fit.word();
            for (&letter, &repeats) in word.of(symbols).iter().zip(word.of(&self.repeats)) {
                // Of a letter's copies in the word, only the first that the pool lacks counts.
                let is_spare = repeats == self.held[letter.index()];
                let letter = select_unpredictable(is_spare, letter, S::default());
                emit(fit, Addition { slot: 0, letter });
            }
        }
        for letter in fragment {
            self.held[letter.index()] = 0;
        }
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        let is_added = |&&letter: &&S| letter == addition.letter;
        let needed = grown.iter().filter(is_added).count();
        keep(fits, out, |fit| {
            let has_enough = S::has_copies(symbols, fit.word(), addition.letter, needed);
            (fit, has_enough)
        });
    }
}
