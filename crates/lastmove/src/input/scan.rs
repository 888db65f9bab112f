//! Reading many bytes at a time, for the inputs that come by the million.

use wide::u8x16;

/// Whether every byte passes. Blocks are tested without branches, so that this vectorises.
#[inline]
pub(crate) fn all(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes
        .chunks(4096)
        .all(|block| block.iter().fold(true, |all, &byte| all & test(byte)))
}

/// One bit for each byte that is a space or a control character.
#[inline]
fn blanks(block: &[u8; 64]) -> u64 {
    let (lanes, _) = block.as_chunks::<16>();
    lanes.iter().rev().fold(0, |mask, &lane| {
        let lane = u8x16::from_array(lane);
        mask << 16 | u64::from(lane.min(u8x16::splat(b' ')).simd_eq(lane).to_bitmask())
    })
}

/// Calls `visit(start, end)` for each run of bytes between spaces and control characters.
#[inline(always)]
pub(crate) fn for_each_token(bytes: &[u8], mut visit: impl FnMut(usize, usize)) {
    let (blocks, tail) = bytes.as_chunks::<64>();
    let mut padded = [b' '; 64];
    padded[..tail.len()].copy_from_slice(tail);
    let mut open: Option<usize> = None;
    for (index, block) in blocks.iter().chain([&padded]).enumerate() {
        let base = index * 64;
        let blank = blanks(block);
        let after_blank = blank << 1 | u64::from(open.is_none());
        let (mut starts, mut ends) = (!blank & after_blank, blank & !after_blank);
        let pop = |mask: &mut u64| {
            let at = base + mask.trailing_zeros() as usize;
            *mask &= mask.wrapping_sub(1);
            at
        };
        if ends != 0
            && let Some(start) = open.take()
        {
            visit(start, pop(&mut ends));
        }
        while ends != 0 {
            visit(pop(&mut starts), pop(&mut ends));
        }
        if starts != 0 {
            open = Some(pop(&mut starts));
        }
    }
}

/// The value of the first 1 to 8 bytes, which are digits.
#[inline]
fn digits_value(bytes: [u8; 8], len: usize) -> u32 {
    let digits = (u64::from_le_bytes(bytes) & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (quads.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// Reads lines of two integers with one `separator` between them, for as long as the text has
/// that form: 1 to 8 digits, no leading zero, and until there are `most` pairs. Returns the bytes read.
pub(crate) fn read_pairs(
    bytes: &[u8],
    separator: u8,
    most: usize,
    pairs: &mut Vec<[u32; 2]>,
) -> usize {
    let mut at = 0;
    while pairs.len() < most
        && let Some(window) = bytes[at..].first_chunk::<32>()
    {
        let (lanes, _) = window.as_chunks::<16>();
        let digits = lanes.iter().rev().fold(0, |mask, &lane| {
            let lane = u8x16::from_array(lane) - u8x16::splat(b'0');
            mask << 16 | lane.min(u8x16::splat(9)).simd_eq(lane).to_bitmask()
        });
        let others = !digits;
        let middle = others.trailing_zeros() as usize;
        let end = (others & others.wrapping_sub(1)).trailing_zeros() as usize;
        let second_len = end.wrapping_sub(middle + 1);
        if !(1..=8).contains(&middle) || !(1..=8).contains(&second_len) {
            break;
        }
        let padded =
            (window[0] == b'0') & (middle > 1) | (window[middle + 1] == b'0') & (second_len > 1);
        if padded || window[middle] != separator {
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
