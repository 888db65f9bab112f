//! What the lengths of a fragment's words say about its moves, before any search.
//!
//! The game ends on one of the words that the fragment fits, and a word's length says who completes
//! it. So a move whose words all favour one player needs no search, and the move to try first is
//! the one that leaves the opponent fewest words to steer for.

use std::cmp::Reverse;
use std::mem::take;

use super::fit::Fit;
use super::growth::{Addition, Growth};
use super::triples::{FitCounts, Triples};
use super::tuning;
use crate::solve::symbols::Symbol;

/// The words that fit after one addition. It is one number, so that a word is counted in one step.
///
/// ```text
/// bits 63, 62    the grown fragment is a word: reversed, and as it stands
/// bits 61, 60    it fits a word: reversed, and as it stands
/// bits 59 to 30  the longer words that the opponent would complete
/// bits 29 to 0   the longer words that the player who adds the letter would complete
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct WordCounts(u64);

impl WordCounts {
    const COUNT_BITS: u32 = 30;
    const FITS_BIT: u32 = 60;
    const IS_WORD_BIT: u32 = 62;
    const FITS: u64 = 1 << Self::FITS_BIT;
    const IS_WORD: u64 = 1 << Self::IS_WORD_BIT;

    /// Counts a word that the grown fragment fits, and lacks `missing` letters of.
    #[inline(always)]
    fn add(&mut self, missing: usize, is_reversed: bool) {
        let (count, flags) = if missing == 0 {
            (0, Self::FITS | Self::IS_WORD)
        } else {
            (1 << (missing as u32 % 2 * Self::COUNT_BITS), Self::FITS)
        };
        self.0 = (self.0 + count) | flags << u32::from(is_reversed);
    }

    /// Counts all the words that a grown fragment of `len` letters fits.
    fn add_all(&mut self, fit_counts: FitCounts, len: usize, is_reversed: bool) {
        let own = fit_counts.places[len % 2] - usize::from(fit_counts.is_word);
        let opponents = fit_counts.places[1 - len % 2];
        self.0 += own as u64 | (opponents as u64) << Self::COUNT_BITS;
        if own + opponents > 0 {
            self.0 |= Self::FITS << u32::from(is_reversed);
        }
        if fit_counts.is_word {
            self.add(0, is_reversed);
        }
    }

    /// Whether the move can be made, one way round or the other, so that it completes a word.
    fn completes(self) -> bool {
        self.0 >= Self::IS_WORD
    }

    /// Whether the move can be made, one way round or the other, without completing a word.
    fn goes_on(self) -> bool {
        let fits = self.0 >> Self::FITS_BIT;
        let is_word = self.0 >> Self::IS_WORD_BIT;
        fits & !is_word & 0b11 != 0
    }

    /// The longer words on which the player who makes the move would win, and would lose.
    fn good_and_bad(self, misere: bool) -> (u64, u64) {
        let own = self.0 % (1 << Self::COUNT_BITS);
        let opponents = (self.0 >> Self::COUNT_BITS) % (1 << Self::COUNT_BITS);
        if misere {
            (own, opponents)
        } else {
            (opponents, own)
        }
    }
}

/// A move that needs a search.
#[derive(Clone, Copy)]
pub(super) struct CandidateMove<S> {
    /// Lower is tried first.
    rank: u64,
    pub addition: Addition<S>,
}

/// What the words alone say about a fragment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Classification {
    /// Some move wins, whatever follows it.
    Wins,
    /// The mover wins only if one of the candidates does.
    Open,
}

/// Sorts a fragment's moves into those that win, those that lose and those that need a search.
#[derive(Clone)]
pub(super) struct MoveClassifier {
    /// One more than the greatest letter code.
    codes: usize,
    /// For each addition's cell. All are empty between calls.
    counts: Vec<WordCounts>,
}

impl MoveClassifier {
    pub fn new(codes: usize) -> Self {
        Self {
            codes,
            counts: Vec::new(),
        }
    }

    /// Appends the moves that need a search to `candidates`. If the fragment is open, the best of
    /// them is last.
    pub fn classify<S: Symbol, G: Growth<S>>(
        &mut self,
        growth: &mut G,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        misere: bool,
        candidates: &mut Vec<CandidateMove<S>>,
    ) -> Classification {
        let codes = self.codes;
        let cells = G::slots(fragment.len()) * codes;
        if self.counts.len() < cells {
            self.counts.resize(cells, WordCounts::default());
        }
        let counts = &mut self.counts[..cells];

        let is_sparse = cells > tuning::DENSE_CELLS + tuning::DENSE_CELLS_PER_FIT * fits.len();
        let grown_len = fragment.len() + 1;
        let mut touched = Vec::new();
        growth.additions(symbols, fragment, fits, |fit, addition| {
            let cell = addition.cell(codes);
            if is_sparse {
                touched.push(cell);
            }
            // A word that is too short comes only with code 0, whose cells are passed over.
            let missing = usize::from(fit.len).saturating_sub(grown_len);
            counts[cell].add(missing, G::REVERSIBLE && fit.is_reversed());
        });

        // Every cell is visited even after a win, to leave it empty.
        let first = candidates.len();
        let mut wins = false;
        if is_sparse {
            for cell in touched {
                wins |= classify_move(take(&mut counts[cell]), cell, codes, misere, candidates);
            }
        } else {
            for (cell, counts) in counts.iter_mut().enumerate() {
                wins |= classify_move(take(counts), cell, codes, misere, candidates);
            }
        }
        conclude(wins, &mut candidates[first..])
    }

    /// The same for a fragment of one or two letters, without its fits.
    pub fn classify_short<S: Symbol, G: Growth<S>>(
        &self,
        triples: &Triples,
        fragment: &[S],
        misere: bool,
        candidates: &mut Vec<CandidateMove<S>>,
    ) -> Classification {
        let first = candidates.len();
        let mut wins = false;
        let mut grown = Vec::new();
        for cell in 0..G::slots(fragment.len()) * self.codes {
            let Some(addition) = Addition::of_cell(cell, self.codes) else {
                continue;
            };
            fragment.clone_into(&mut grown);
            G::add(&mut grown, addition);
            let mut counts = WordCounts::default();
            counts.add_all(triples.fit_counts(&grown), grown.len(), false);
            if G::REVERSIBLE {
                grown.reverse();
                counts.add_all(triples.fit_counts(&grown), grown.len(), true);
            }
            wins |= classify_move(counts, cell, self.codes, misere, candidates);
        }
        conclude(wins, &mut candidates[first..])
    }
}

#[inline]
fn conclude<S>(wins: bool, candidates: &mut [CandidateMove<S>]) -> Classification {
    if wins {
        return Classification::Wins;
    }
    candidates.sort_unstable_by_key(|candidate| Reverse(candidate.rank));
    Classification::Open
}

/// Whether a cell's move wins without a search. Makes it a candidate unless it is sure to lose.
#[inline(always)]
fn classify_move<S: Symbol>(
    counts: WordCounts,
    cell: usize,
    codes: usize,
    misere: bool,
    candidates: &mut Vec<CandidateMove<S>>,
) -> bool {
    if counts == WordCounts::default() {
        return false;
    }
    let Some(addition) = Addition::of_cell(cell, codes) else {
        return false;
    };
    let (good, bad) = counts.good_and_bad(misere);
    if counts.goes_on() && good > 0 {
        let rank = rank(good, bad);
        candidates.push(CandidateMove { rank, addition });
    }
    (misere && counts.completes()) || (counts.goes_on() && bad == 0)
}

/// The odds against a move, weighted by a guess at the size of its search.
#[inline]
fn rank(good: u64, bad: u64) -> u64 {
    /// Keeps the quotient's fraction.
    const FRACTION_BITS: u32 = 16;
    (bad << FRACTION_BITS) * (good + bad + 1).isqrt() / (good + 1)
}
