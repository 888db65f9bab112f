//! Reading many bytes at a time, for the inputs that come by the million.
//!
//! A mask has one bit for each byte of a block, the lowest for the first.

use wide::u8x16;

/// How many bytes [`all`] tests between two chances to stop early.
const TEST_BLOCK: usize = 4096;

/// Whether every byte passes. Blocks are folded without branches, so that this vectorises.
#[inline]
pub(crate) fn all(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes
        .chunks(TEST_BLOCK)
        .all(|block| block.iter().fold(true, |all, &byte| all & test(byte)))
}

/// The mask of the bytes that are at most `most`.
#[inline(always)]
pub(super) fn at_most(lane: u8x16, most: u8) -> u32 {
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

/// Clears the lowest bit that is set, and returns its place.
#[inline(always)]
pub(super) fn pop_lowest(mask: &mut u64) -> usize {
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
}
