//! Reading many bytes at a time, for the inputs that come by the million.
//!
//! A mask has one bit for each byte of a block, the lowest for the first.

use wide::u8x16;

/// How many bytes [`all`] tests between two chances to stop early.
const TEST_BLOCK: usize = 4096;

/// The longest number that [`read_pairs`] reads: its digits fill a `u64`.
const MAX_DIGITS: usize = 8;

/// How many bytes [`read_pairs`] sees at once: whole lanes that hold its longest line.
const WINDOW: usize = 32;

/// Whether every byte passes. Blocks are folded without branches, so that this vectorises.
#[inline]
pub(crate) fn all(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes
        .chunks(TEST_BLOCK)
        .all(|block| block.iter().fold(true, |all, &byte| all & test(byte)))
}

/// The mask of the bytes that are at most `most`.
#[inline(always)]
fn at_most(lane: u8x16, most: u8) -> u32 {
    lane.min(u8x16::splat(most)).simd_eq(lane).to_bitmask()
}

/// The mask of the spaces and control characters.
#[inline]
fn blanks(block: &[u8; 64]) -> u64 {
    let (lanes, _) = block.as_chunks::<16>();
    let mut mask = 0;
    for &lane in lanes.iter().rev() {
        mask = mask << 16 | u64::from(at_most(u8x16::from_array(lane), b' '));
    }
    mask
}

/// The mask of the digits.
#[inline(always)]
fn digits(window: &[u8; WINDOW]) -> u32 {
    let (lanes, _) = window.as_chunks::<16>();
    let mut mask = 0;
    for &lane in lanes.iter().rev() {
        // What is below '0' wraps round to more than 9.
        let values = u8x16::from_array(lane) - u8x16::splat(b'0');
        mask = mask << 16 | at_most(values, 9);
    }
    mask
}

/// Clears the lowest bit that is set, and returns its place.
#[inline(always)]
fn pop_lowest(mask: &mut u64) -> usize {
    let place = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    place
}

/// Calls `visit(start, end)` for each run of bytes between spaces and control characters.
#[inline(always)]
pub(crate) fn for_each_token(bytes: &[u8], mut visit: impl FnMut(usize, usize)) {
    let (blocks, tail) = bytes.as_chunks::<64>();
    // At least one space follows the tail, and ends the last token.
    let mut padded = [b' '; 64];
    padded[..tail.len()].copy_from_slice(tail);
    // The start of a token that runs on from an earlier block.
    let mut open: Option<usize> = None;
    for (index, block) in blocks.iter().chain([&padded]).enumerate() {
        let base = index * 64;
        let blank = blanks(block);
        let after_blank = blank << 1 | u64::from(open.is_none());
        let mut starts = !blank & after_blank;
        let mut ends = blank & !after_blank;
        if ends != 0
            && let Some(start) = open.take()
        {
            visit(start, base + pop_lowest(&mut ends));
        }
        while ends != 0 {
            let start = base + pop_lowest(&mut starts);
            let end = base + pop_lowest(&mut ends);
            visit(start, end);
        }
        if starts != 0 {
            open = Some(base + pop_lowest(&mut starts));
        }
    }
}

/// The value of the first `len` bytes, which are digits.
#[inline]
fn digits_value(bytes: [u8; MAX_DIGITS], len: usize) -> u32 {
    debug_assert!((1..=MAX_DIGITS).contains(&len));
    // The shift drops what follows the number, and puts zeros before it. Each product then joins
    // neighbours: digits into pairs, pairs into fours, and those into the whole.
    let digits = (u64::from_le_bytes(bytes) & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// Reads lines of two integers with one `separator` between them, until there are `most` pairs.
/// Returns the number of bytes read.
///
/// It stops at a line of any other form, at a number with a leading zero or more than 8 digits,
/// and within 32 bytes of the end. The caller reads such lines in a slower way.
pub(crate) fn read_pairs(
    bytes: &[u8],
    separator: u8,
    most: usize,
    pairs: &mut Vec<[u32; 2]>,
) -> usize {
    let mut at = 0;
    while pairs.len() < most
        && let Some(window) = bytes[at..].first_chunk::<WINDOW>()
    {
        // The first two bytes that are no digits must be the separator and the line end.
        let others = !digits(window);
        let middle = others.trailing_zeros() as usize;
        let end = (others & others.wrapping_sub(1)).trailing_zeros() as usize;
        let second_len = end.wrapping_sub(middle + 1);
        if !(1..=MAX_DIGITS).contains(&middle) || !(1..=MAX_DIGITS).contains(&second_len) {
            break;
        }
        let first_is_padded = (window[0] == b'0') & (middle > 1);
        let second_is_padded = (window[middle + 1] == b'0') & (second_len > 1);
        if first_is_padded | second_is_padded || window[middle] != separator {
            break;
        }
        if window[end] == b'\n' {
            at += end + 1;
        } else if window[end] == b'\r' {
            at += end + 1 + usize::from(window[end + 1] == b'\n');
        } else {
            break;
        }
        let eight = |from: usize| *window[from..].first_chunk().expect("the window has room");
        pairs.push([
            digits_value(eight(0), middle),
            digits_value(eight(middle + 1), second_len),
        ]);
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_match_the_standard_split() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let odds = rng.u8(2..120);
            let text: String = (0..rng.usize(..300))
                .map(|_| if rng.u8(..odds) == 0 { '\n' } else { 'é' })
                .collect();
            let mut tokens = Vec::new();
            for_each_token(text.as_bytes(), |start, end| tokens.push(&text[start..end]));
            assert_eq!(tokens, text.split_whitespace().collect::<Vec<_>>());
        }
    }

    #[test]
    fn pairs_match_the_standard_parser_and_stop_at_any_other_line() {
        let mut rng = fastrand::Rng::with_seed(2);
        for odd_line in [
            "1 02",
            "01 2",
            "1  2",
            "1,2",
            "123456789 1",
            "1 2 3",
            "1",
            "1 2x",
            "-1 2",
        ] {
            let mut number = || {
                let digits = rng.u32(1..=8);
                rng.u32(..10u32.pow(digits))
            };
            let expected: Vec<[u32; 2]> = (0..500).map(|_| [number(), number()]).collect();
            let clean: String = expected
                .iter()
                .map(|[a, b]| format!("{a} {b}{}", ["\n", "\r\n", "\r"][*a as usize % 3]))
                .collect();
            let text = format!("{clean}{odd_line}\n{clean}");
            let mut pairs = Vec::new();
            assert_eq!(
                read_pairs(text.as_bytes(), b' ', usize::MAX, &mut pairs),
                clean.len()
            );
            assert_eq!(pairs, expected);
        }
    }
}
