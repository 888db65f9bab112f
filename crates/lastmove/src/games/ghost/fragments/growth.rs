//! How a fragment grows in each variant, seen from one word that it fits.

use std::collections::HashSet;

use crate::solve::symbols::{Span, Symbol};

/// One way in which the fragment fits a word.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fit {
    pub start: u32,
    pub len: u16,
    /// Where the fragment begins in the word, in the variants that care; and `REVERSED`.
    at: u16,
}

/// Marks a fit of the fragment read backwards.
const REVERSED: u16 = 1 << 15;

/// The most letters in a word.
pub(super) const MAX_LETTERS: usize = 10_000;

impl Fit {
    pub fn of(word: Span) -> Self {
        Self { start: word.start, len: word.len as u16, at: 0 }
    }

    #[inline(always)]
    pub fn word(self) -> Span {
        Span { start: self.start, len: self.len.into() }
    }

    pub fn reverse(&mut self) {
        self.at ^= REVERSED;
    }

    #[inline(always)]
    pub fn is_reversed(self) -> bool {
        self.at & REVERSED != 0
    }
}

/// A move: a letter, and one of the variant's places for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Addition<S> {
    pub slot: usize,
    pub letter: S,
}

pub(super) trait Growth<S: Symbol>: Send + 'static {
    /// A fragment may be turned round before a letter is added.
    const REVERSIBLE: bool = false;
    /// Completes "a move is the whole fragment".
    const RULE: &'static str;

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
    fn additions(&mut self, symbols: &[S], fragment: &[S], fits: &[Fit], emit: impl FnMut(Fit, Addition<S>));

    /// Appends to `out` the fits of `grown`, which an addition made from the fragment of `fits`.
    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>);
}

/// Keeps the fits that `step` accepts, without a branch on its answer.
#[inline(always)]
fn keep(fits: &[Fit], out: &mut Vec<Fit>, step: impl Fn(Fit) -> (Fit, bool)) {
    let mut block = [Fit { start: 0, len: 0, at: 0 }; 32];
    for chunk in fits.chunks(block.len()) {
        let mut kept = 0;
        for &fit in chunk {
            let (next, fits) = step(fit);
            block[kept % 32] = next;
            kept += usize::from(fits);
        }
        out.extend_from_slice(&block[..kept]);
    }
}

/// Superghost, and superduperghost if `REVERSIBLE`. Slot 0 is the left end and 1 the right.
pub(super) struct Ends<const REVERSIBLE: bool>;

impl<const REVERSIBLE: bool> Ends<REVERSIBLE> {
    /// Where the letter for a slot stands in the word, which may be outside it; and if it is before.
    #[inline(always)]
    fn neighbour(fit: Fit, len: usize, slot: usize) -> (usize, bool) {
        let (at, is_before) =
            (usize::from(fit.at & !REVERSED), (slot == 0) != (REVERSIBLE && fit.is_reversed()));
        (if is_before { at.wrapping_sub(1) } else { at + len }, is_before)
    }
}

impl<S: Symbol, const REVERSIBLE: bool> Growth<S> for Ends<REVERSIBLE> {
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
            let word = fit.word().of(symbols);
            if fragment.is_empty() {
                word.iter().for_each(|&letter| emit(fit, Addition { slot: 1, letter }));
                continue;
            }
            for slot in 0..2 {
                if let Some(&letter) = word.get(Self::neighbour(fit, fragment.len(), slot).0) {
                    emit(fit, Addition { slot, letter });
                }
            }
        }
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        if grown.len() > 1 {
            return keep(fits, out, |fit| {
                let (index, is_before) = Self::neighbour(fit, grown.len() - 1, addition.slot);
                let inside = index < fit.len.into();
                let letter = symbols[fit.start as usize + if inside { index } else { 0 }];
                (
                    Fit { at: fit.at.wrapping_sub(is_before.into()), ..fit },
                    inside & (letter == addition.letter),
                )
            });
        }
        let mut holders = Vec::new();
        for chunk in fits.chunks(1024) {
            holders.clear();
            keep(chunk, &mut holders, |fit| {
                (fit, S::find(symbols, fit.word(), 0, addition.letter) < fit.len.into())
            });
            for &fit in &holders {
                let mut at = S::find(symbols, fit.word(), 0, addition.letter);
                while at < fit.len.into() {
                    out.push(Fit { at: at as u16, ..fit });
                    out.extend(REVERSIBLE.then_some(Fit { at: at as u16 | REVERSED, ..fit }));
                    at = S::find(symbols, fit.word(), at + 1, addition.letter);
                }
            }
        }
    }
}

/// Xghost. A slot is a gap between the fragment's letters.
#[derive(Default)]
pub(super) struct Gaps {
    /// For each gap, the last place where the rest of the fragment can begin.
    latest: Vec<usize>,
}

impl<S: Symbol> Growth<S> for Gaps {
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
            let (word, mut end) = (fit.word().of(symbols), usize::from(fit.len));
            self.latest[fragment.len()] = end;
            for (latest, &letter) in self.latest.iter_mut().zip(fragment).rev() {
                end = S::find_last(symbols, fit.word(), end, letter);
                *latest = end;
            }
            let mut earliest = 0;
            for (slot, &latest) in self.latest.iter().enumerate() {
                word[earliest..latest].iter().for_each(|&letter| emit(fit, Addition { slot, letter }));
                earliest = fragment
                    .get(slot)
                    .map_or(0, |&letter| S::find(symbols, fit.word(), earliest, letter) + 1);
            }
        }
    }

    fn narrow(symbols: &[S], grown: &[S], _: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        keep(fits, out, |fit| (fit, S::has_subsequence(symbols, fit.word(), grown)));
    }
}

/// Spook. The fragment is kept sorted.
pub(super) struct Pool {
    /// For each letter of each word, how often it stands earlier in the word.
    repeats: Vec<u16>,
    /// How often the pool has each letter, while additions are listed.
    held: Vec<u16>,
}

impl Pool {
    /// Also drops all but one of each set of anagrams from `words`.
    pub fn new<S: Symbol>(symbols: &[S], codes: usize, words: &mut Vec<Fit>) -> Self {
        let (mut repeats, mut held) = (vec![0; symbols.len()], vec![0; codes]);
        let mut sorted = symbols.to_vec();
        for fit in words.iter() {
            let range = fit.start as usize..fit.start as usize + usize::from(fit.len);
            for index in range.clone() {
                repeats[index] = held[symbols[index].index()];
                held[symbols[index].index()] += 1;
            }
            symbols[range.clone()].iter().for_each(|letter| held[letter.index()] = 0);
            sorted[range].sort_unstable();
        }
        let mut seen =
            HashSet::with_capacity_and_hasher(words.len(), hashbrown::DefaultHashBuilder::default());
        words.retain(|fit| seen.insert(fit.word().of(&sorted)));
        Self { repeats, held }
    }
}

impl<S: Symbol> Growth<S> for Pool {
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
        fragment.iter().for_each(|letter| self.held[letter.index()] += 1);
        for &fit in fits {
            for (&letter, &repeats) in fit.word().of(symbols).iter().zip(fit.word().of(&self.repeats)) {
                // Code 0 is no letter, so emitting it does nothing, and saves a branch.
                let is_spare = repeats == self.held[letter.index()];
                emit(
                    fit,
                    Addition {
                        slot: 0,
                        letter: std::hint::select_unpredictable(is_spare, letter, S::default()),
                    },
                );
            }
        }
        fragment.iter().for_each(|letter| self.held[letter.index()] = 0);
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        let needed = grown.iter().filter(|&&letter| letter == addition.letter).count();
        keep(fits, out, |fit| (fit, S::has_copies(symbols, fit.word(), addition.letter, needed)));
    }
}
