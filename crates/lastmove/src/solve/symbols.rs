//! Words as runs of letter codes, and quick questions about one word.

use std::hash::Hash;

use wide::u8x16;

/// The bytes in a vector, and in a sort key.
const CHUNK: usize = 16;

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
    Copy + Ord + Hash + Default + Into<u32> + TryFrom<u32> + Send + Sync + 'static
{
    fn from_code(code: u32) -> Self;

    /// The start of a word as a number that sorts as the word does: its first letter is the
    /// highest, and zeros follow its last.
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
        let skipped = match Self::places(symbols, word, letter) {
            Some(places) => (places >> from).trailing_zeros() as usize,
            None => {
                let rest = word.of(symbols)[from..].iter();
                rest.take_while(|&&other| other != letter).count()
            }
        };
        from + skipped
    }

    /// The last place of the letter before `end`, which exists.
    #[inline(always)]
    fn find_last(symbols: &[Self], word: Span, end: usize, letter: Self) -> usize {
        match Self::places(symbols, word, letter) {
            Some(places) => {
                let before_end = places & ((1 << end) - 1);
                // Bit 0 spares the logarithm its check for zero.
                (before_end | 1).ilog2() as usize
            }
            None => word.of(symbols)[..end]
                .iter()
                .rposition(|&other| other == letter)
                .unwrap_or(0),
        }
    }

    /// Whether the word has the letter at least so many times, which is at least once.
    #[inline(always)]
    fn has_copies(symbols: &[Self], word: Span, letter: Self, copies: usize) -> bool {
        let Some(mut places) = Self::places(symbols, word, letter) else {
            let found = word.of(symbols).iter().filter(|&&other| other == letter);
            return found.count() >= copies;
        };
        for _ in 1..copies {
            places &= places.wrapping_sub(1);
        }
        places != 0
    }

    #[inline(always)]
    fn has_subsequence(symbols: &[Self], word: Span, letters: &[Self]) -> bool {
        // `later` has the places after the last letter found; none once a letter is missing.
        let mut later = u32::MAX;
        for &letter in letters {
            let Some(places) = Self::places(symbols, word, letter) else {
                let mut rest = word.of(symbols).iter();
                return letters
                    .iter()
                    .all(|letter| rest.any(|other| other == letter));
            };
            let places = places & later;
            later = places ^ places.wrapping_neg();
        }
        later != 0
    }
}

impl Symbol for u8 {
    fn from_code(code: u32) -> Self {
        code as u8
    }

    #[inline(always)]
    fn sort_key(symbols: &[u8], word: Span) -> u128 {
        match symbols[word.start as usize..].first_chunk() {
            Some(&chunk) => u128::from_be_bytes(chunk) & KEEP_BYTES[(word.len as usize).min(CHUNK)],
            None => padded_key(word.of(symbols)),
        }
    }

    #[inline(always)]
    fn places(symbols: &[u8], word: Span, letter: u8) -> Option<u32> {
        let chunk = symbols[word.start as usize..].first_chunk()?;
        if word.len as usize > CHUNK {
            return None;
        }
        let matches = u8x16::from_array(*chunk).simd_eq(u8x16::splat(letter));
        let within_word = (1 << word.len) - 1;
        Some(matches.to_bitmask() & within_word)
    }
}

/// The sort key of a word that is too near the end of the symbols for a whole chunk to be read.
#[cold]
fn padded_key(word: &[u8]) -> u128 {
    let mut chunk = [0; CHUNK];
    chunk[..word.len()].copy_from_slice(word);
    u128::from_be_bytes(chunk)
}

/// Masks for the leading 0 to 16 bytes of a key.
const KEEP_BYTES: [u128; CHUNK + 1] = {
    let mut masks = [u128::MAX; CHUNK + 1];
    let mut bytes = 0;
    while bytes < CHUNK {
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
        let codes = word.of(symbols);
        let mut key = 0;
        for place in 0..CHUNK / size_of::<u32>() {
            let code = codes.get(place).copied().unwrap_or(0);
            key = key << u32::BITS | u128::from(code);
        }
        key
    }
}
