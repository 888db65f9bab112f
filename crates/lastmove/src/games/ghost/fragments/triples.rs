//! The words by each three letters in a row that they have.
//!
//! Nearly all the fits that a search from the empty fragment meets are those of one or two letters.
//! With this index, such fragments are judged from counts, and those of three letters look up their
//! fits.

use super::fit::Fit;
use super::tuning;
use crate::collections::lists::Lists;
use crate::solve::symbols::Symbol;

/// The length of the fragments that are indexed.
pub(super) const TRIPLE: usize = 3;

/// How a fragment of two or three letters fits the words.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FitCounts {
    /// Its places in words of even and of odd length.
    pub places: [usize; 2],
    pub is_word: bool,
}

pub(super) struct Triples {
    /// One more than the greatest letter code.
    codes: usize,
    words: Vec<Fit>,
    /// Two lists for each triple's number: its places in words of even length, and in those of odd
    /// length. A word's last two letters make a triple with code 0.
    lists: Lists,
    /// A place is a word's index, and below that so many bits for where in the word it is.
    at_bits: u32,
    /// By a triple's number, whether it is a whole word.
    is_word: Vec<bool>,
}

impl Triples {
    /// The index, if it pays for these words and takes at most so many bytes.
    pub fn new<S: Symbol>(
        symbols: &[S],
        codes: usize,
        words: &[Fit],
        most_bytes: usize,
    ) -> Option<Self> {
        let triples = codes.checked_pow(3)?;
        if codes > tuning::MOST_INDEXED_CODES
            || triples > symbols.len()
            || Self::bytes(symbols) > most_bytes
        {
            return None;
        }
        let at_bits = words.iter().map(|fit| fit.len).max()?.ilog2() + 1;
        if (words.len() as u64) << at_bits > u32::MAX.into() {
            return None;
        }
        let places = words.iter().zip(0u32..).flat_map(|(fit, index)| {
            let word = fit.word().of(symbols);
            let list_of = move |letters: &[S]| (2 * number(letters, codes) + word.len() % 2) as u32;
            let last_two = word.last_chunk::<2>().map(|letters| list_of(letters));
            let triples = word
                .array_windows::<TRIPLE>()
                .map(move |letters| list_of(letters));
            let mut place = index << at_bits;
            triples.chain(last_two).map(move |list| {
                place += 1;
                (list, place - 1)
            })
        });
        let mut is_word = vec![false; triples];
        for fit in words.iter().filter(|fit| matches!(fit.len, 2 | 3)) {
            is_word[number(fit.word().of(symbols), codes)] = true;
        }
        Some(Self {
            codes,
            words: words.to_vec(),
            lists: Lists::group(2 * triples, places),
            at_bits,
            is_word,
        })
    }

    /// At most about what an index of these symbols holds.
    fn bytes<S>(symbols: &[S]) -> usize {
        2 * size_of::<u32>() * symbols.len()
    }

    /// The fragment has two or three letters.
    pub fn fit_counts<S: Symbol>(&self, fragment: &[S]) -> FitCounts {
        let first = number(fragment, self.codes);
        // Any letter may follow two, or none.
        let triples = if fragment.len() == TRIPLE {
            1
        } else {
            self.codes
        };
        let mut places = [0; 2];
        for list in 2 * first..2 * (first + triples) {
            places[list % 2] += self.lists.range(list as u32).len();
        }
        FitCounts {
            places,
            is_word: self.is_word[first],
        }
    }

    /// Appends to `out` the fits of three letters, and if `reversible` those of their reverse.
    pub fn find<S: Symbol>(&self, [a, b, c]: [S; TRIPLE], reversible: bool, out: &mut Vec<Fit>) {
        self.find_forwards([a, b, c], out);
        if reversible {
            let backwards = out.len();
            self.find_forwards([c, b, a], out);
            out[backwards..].iter_mut().for_each(Fit::reverse);
        }
    }

    fn find_forwards<S: Symbol>(&self, triple: [S; TRIPLE], out: &mut Vec<Fit>) {
        let even = 2 * number(&triple, self.codes) as u32;
        for list in [even, even + 1] {
            out.extend(self.lists[list].iter().map(|&place| Fit {
                at: (place & ((1 << self.at_bits) - 1)) as u16,
                ..self.words[(place >> self.at_bits) as usize]
            }));
        }
    }
}

/// The number of three letters, or of two and code 0.
#[inline(always)]
fn number<S: Symbol>(letters: &[S], codes: usize) -> usize {
    let code = |place: usize| letters.get(place).map_or(0, |letter| letter.index());
    (code(0) * codes + code(1)) * codes + code(2)
}
