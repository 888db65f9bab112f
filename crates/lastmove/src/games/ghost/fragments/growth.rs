//! How a fragment grows in each variant, seen from one word that it fits.

use std::collections::HashSet;
use std::hint::select_unpredictable;

use crate::collections::lists::Lists;
use crate::solve::symbols::{Span, Symbol};

/// One way in which the fragment fits a word.
#[derive(Debug, Clone, Copy, Default)]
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
        Self {
            start: word.start,
            len: word.len as u16,
            at: 0,
        }
    }

    #[inline(always)]
    pub fn word(self) -> Span {
        Span {
            start: self.start,
            len: self.len.into(),
        }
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

    /// What `narrow` gives for every addition, by `slot * codes + letter`, if one pass can find it.
    fn narrow_all(_symbols: &[S], _len: usize, _codes: usize, _fits: &[Fit]) -> Option<Lists<Fit>> {
        None
    }
}

/// Keeps the fits that `step` accepts, without a branch on its answer.
#[inline(always)]
fn keep(fits: &[Fit], out: &mut Vec<Fit>, step: impl Fn(Fit) -> (Fit, bool)) {
    let mut block = [Fit::default(); 32];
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
    /// The next letter of the word at one end of the fragment, or code 0; and the fit with it.
    #[inline(always)]
    fn extend<S: Symbol>(symbols: &[S], fit: Fit, len: usize, slot: usize) -> (S, Fit) {
        let (at, is_before) = (
            usize::from(fit.at & !REVERSED),
            (slot == 0) != (REVERSIBLE && fit.is_reversed()),
        );
        let index = select_unpredictable(is_before, at.wrapping_sub(1), at + len);
        let is_inside = index < fit.len.into();
        let letter = symbols[fit.start as usize + select_unpredictable(is_inside, index, 0)];
        (
            select_unpredictable(is_inside, letter, S::default()),
            Fit {
                at: fit.at.wrapping_sub(is_before.into()),
                ..fit
            },
        )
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
            if fragment.is_empty() {
                fit.word()
                    .of(symbols)
                    .iter()
                    .for_each(|&letter| emit(fit, Addition { slot: 1, letter }));
            } else {
                (0..2).for_each(|slot| {
                    emit(
                        fit,
                        Addition {
                            slot,
                            letter: Self::extend(symbols, fit, fragment.len(), slot).0,
                        },
                    )
                });
            }
        }
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        if grown.len() > 1 {
            return keep(fits, out, |fit| {
                let (letter, fit) = Self::extend(symbols, fit, grown.len() - 1, addition.slot);
                (fit, letter == addition.letter)
            });
        }
        // Each word's first place of the letter, then the next of those that have one, and so on.
        let from = |fit: Fit, from: usize| {
            let at = S::find(symbols, fit.word(), from, addition.letter);
            (
                Fit {
                    at: at as u16,
                    ..fit
                },
                at < fit.len.into(),
            )
        };
        let (first, mut latest) = (out.len(), Vec::new());
        for chunk in fits.chunks(512) {
            let mut done = out.len();
            keep(chunk, out, |fit| from(fit, 0));
            while done < out.len() {
                out[done..].clone_into(&mut latest);
                done = out.len();
                keep(&latest, out, |fit| from(fit, usize::from(fit.at) + 1));
            }
        }
        if REVERSIBLE {
            let backwards = out.len();
            out.extend_from_within(first..);
            out[backwards..].iter_mut().for_each(Fit::reverse);
        }
    }

    fn narrow_all(symbols: &[S], len: usize, codes: usize, fits: &[Fit]) -> Option<Lists<Fit>> {
        let extend = move |fit: Fit, slot: usize| {
            let (letter, fit) = Self::extend(symbols, fit, len, slot);
            ((slot * codes + letter.index()) as u32, fit)
        };
        (len > 0 && fits.len() > codes).then(|| {
            Lists::group(
                2 * codes,
                fits.iter()
                    .flat_map(|&fit| [extend(fit, 0), extend(fit, 1)]),
            )
        })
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
                word[earliest..latest]
                    .iter()
                    .for_each(|&letter| emit(fit, Addition { slot, letter }));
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
            symbols[range.clone()]
                .iter()
                .for_each(|letter| held[letter.index()] = 0);
            sorted[range].sort_unstable();
        }
        let mut seen = HashSet::with_capacity_and_hasher(
            words.len(),
            hashbrown::DefaultHashBuilder::default(),
        );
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
        fragment
            .iter()
            .for_each(|letter| self.held[letter.index()] += 1);
        for &fit in fits {
            for (&letter, &repeats) in fit
                .word()
                .of(symbols)
                .iter()
                .zip(fit.word().of(&self.repeats))
            {
                let is_spare = repeats == self.held[letter.index()];
                emit(
                    fit,
                    Addition {
                        slot: 0,
                        letter: select_unpredictable(is_spare, letter, S::default()),
                    },
                );
            }
        }
        fragment
            .iter()
            .for_each(|letter| self.held[letter.index()] = 0);
    }

    fn narrow(symbols: &[S], grown: &[S], addition: Addition<S>, fits: &[Fit], out: &mut Vec<Fit>) {
        let needed = grown
            .iter()
            .filter(|&&letter| letter == addition.letter)
            .count();
        keep(fits, out, |fit| {
            (
                fit,
                S::has_copies(symbols, fit.word(), addition.letter, needed),
            )
        });
    }
}
