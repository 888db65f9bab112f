//! Words as runs of letter codes, and quick questions about one word.

use std::hash::Hash;

use wide::u8x16;

/// Where a word stands among the symbols.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    pub fn of<S>(self, symbols: &[S]) -> &[S] {
        &symbols[self.start as usize..][..self.len as usize]
    }
}

/// A letter's code. Codes are ordered as the letters are, and none is 0.
pub(crate) trait Symbol:
    Copy + Ord + Hash + Default + Into<u32> + Send + Sync + 'static
{
    fn from_code(code: u32) -> Self;

    /// The start of a word as a number that sorts as the word does.
    fn sort_key(symbols: &[Self], word: Span) -> u128;

    /// A bit for each place where the word has the letter, if that can be had in one step.
    fn places(_symbols: &[Self], _word: Span, _letter: Self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// The first place of the letter from `from` on, or some place past the word's end.
    #[inline(always)]
    fn find(symbols: &[Self], word: Span, from: usize, letter: Self) -> usize {
        from + match Self::places(symbols, word, letter) {
            Some(places) => (places >> from).trailing_zeros() as usize,
            None => word.of(symbols)[from..]
                .iter()
                .take_while(|&&other| other != letter)
                .count(),
        }
    }

    /// The last place of the letter before `end`, which exists.
    #[inline(always)]
    fn find_last(symbols: &[Self], word: Span, end: usize, letter: Self) -> usize {
        match Self::places(symbols, word, letter) {
            Some(places) => (places & ((1 << end) - 1) | 1).ilog2() as usize,
            None => word.of(symbols)[..end]
                .iter()
                .rposition(|&other| other == letter)
                .unwrap_or(0),
        }
    }

    #[inline(always)]
    fn has_copies(symbols: &[Self], word: Span, letter: Self, copies: usize) -> bool {
        match Self::places(symbols, word, letter) {
            Some(places) => {
                (1..copies).fold(places, |places, _| places & places.wrapping_sub(1)) != 0
            }
            None => {
                word.of(symbols)
                    .iter()
                    .filter(|&&other| other == letter)
                    .count()
                    >= copies
            }
        }
    }

    #[inline(always)]
    fn has_subsequence(symbols: &[Self], word: Span, letters: &[Self]) -> bool {
        // `later` has the places after the last letter found; none once a letter is missing.
        let later = letters.iter().try_fold(u32::MAX, |later, &letter| {
            let places = Self::places(symbols, word, letter)? & later;
            Some(places ^ places.wrapping_neg())
        });
        later.map_or_else(
            || {
                let mut rest = word.of(symbols).iter();
                letters
                    .iter()
                    .all(|letter| rest.any(|other| other == letter))
            },
            |later| later != 0,
        )
    }
}

impl Symbol for u8 {
    fn from_code(code: u32) -> Self {
        code as u8
    }

    #[inline(always)]
    fn sort_key(symbols: &[u8], word: Span) -> u128 {
        match symbols[word.start as usize..].first_chunk() {
            Some(&chunk) => u128::from_be_bytes(chunk) & KEEP_BYTES[word.len.min(16) as usize],
            None => padded_key(word.of(symbols)),
        }
    }

    #[inline(always)]
    fn places(symbols: &[u8], word: Span, letter: u8) -> Option<u32> {
        let chunk = symbols[word.start as usize..]
            .first_chunk()
            .filter(|_| word.len <= 16)?;
        Some(
            u8x16::from_array(*chunk)
                .simd_eq(u8x16::splat(letter))
                .to_bitmask()
                & ((1 << word.len) - 1),
        )
    }
}

#[cold]
fn padded_key(word: &[u8]) -> u128 {
    word.iter()
        .chain(&[0; 16])
        .take(16)
        .fold(0, |key, &byte| key << 8 | u128::from(byte))
}

/// Masks for the leading 0 to 16 bytes of a key.
const KEEP_BYTES: [u128; 17] = {
    let mut masks = [u128::MAX; 17];
    let mut bytes = 0;
    while bytes < 16 {
        masks[bytes] = !(u128::MAX >> (8 * bytes));
        bytes += 1;
    }
    masks
};

impl Symbol for u32 {
    fn from_code(code: u32) -> Self {
        code
    }

    fn sort_key(symbols: &[u32], word: Span) -> u128 {
        word.of(symbols)
            .iter()
            .chain(&[0; 4])
            .take(4)
            .fold(0, |key, &code| key << 32 | u128::from(code))
    }
}
