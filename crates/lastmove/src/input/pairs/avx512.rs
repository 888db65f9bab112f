//! Reads all lines of a window at once.

use std::arch::x86_64::*;

use wide::bytemuck::{cast, pod_read_unaligned};

use super::window::{MAX_DIGITS, REACH, WINDOW, WINDOW_LINES};
use crate::machine::cpu::{Cpu, Level};

/// The pairs, and how many bytes their lines have.
type Lines = ([[u32; 2]; WINDOW_LINES], usize);

/// `None` without AVX-512, and unless all lines are pairs that end in LF or CRLF.
#[inline(always)]
pub(super) fn whole_window(cpu: Cpu, bytes: &[u8; REACH], separator: u8) -> Option<Lines> {
    if cpu.level() != Level::Avx512 {
        return None;
    }
    // SAFETY: the processor has the features that the function is compiled for.
    unsafe { read(pod_read_unaligned(&bytes[..WINDOW]), separator) }
}

#[target_feature(enable = "bmi1,bmi2,avx512bw,avx512vbmi,avx512vbmi2")]
#[inline]
fn read(bytes: __m512i, separator: u8) -> Option<Lines> {
    let splat = |byte: u8| _mm512_set1_epi8(byte.cast_signed());
    let mask_of = |byte| _mm512_cmpeq_epi8_mask(bytes, splat(byte));
    let values = _mm512_sub_epi8(bytes, splat(b'0'));
    let digits = _mm512_cmple_epu8_mask(values, splat(9));
    let starts = digits & !(digits << 1);
    let ends = !digits & digits << 1;

    let separators = mask_of(separator);
    let feeds = mask_of(b'\n');
    let returns = mask_of(b'\r') & feeds >> 1;
    let line_ends = returns | feeds & !(returns << 1);
    let last_feed = _pdep_u64(1 << (WINDOW_LINES - 1), feeds);
    // Numbers end at a separator and at a line's end in turn, and start right after those.
    let faults = (_pdep_u64(0x55, ends) ^ separators)
        | (_pdep_u64(0xaa, ends) ^ line_ends)
        | (starts ^ ((separators | feeds) << 1 | 1))
        | (mask_of(b'0') & starts & digits >> 1);
    if last_feed == 0 || faults & _blsmsk_u64(last_feed) != 0 {
        return None;
    }

    // From here on, each number has eight bytes of the vectors.
    let bytes_by = |rule: fn(usize) -> usize| {
        cast::<[u8; WINDOW], __m512i>(std::array::from_fn(|index| rule(index) as u8))
    };
    let places_of = |mask| {
        let places = _mm512_maskz_compress_epi8(mask, bytes_by(|index| index));
        _mm512_permutexvar_epi8(bytes_by(|index| index / MAX_DIGITS), places)
    };
    let (starts, ends) = (places_of(starts), places_of(ends));
    let too_long = _mm512_cmpgt_epi8_mask(_mm512_sub_epi8(ends, starts), splat(MAX_DIGITS as u8));
    if too_long << (WINDOW - 2 * WINDOW_LINES * MAX_DIGITS) != 0 {
        return None;
    }
    let places = _mm512_sub_epi8(ends, bytes_by(|index| MAX_DIGITS - index % MAX_DIGITS));
    let own_places = _mm512_cmpge_epi8_mask(places, starts);
    let digits = _mm512_maskz_permutexvar_epi8(own_places, places, values);
    // Each product joins neighbours: digits into pairs, pairs into fours, and those into the whole.
    let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
    let fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
    let high = _mm512_mul_epu32(fours, _mm512_set1_epi64(10_000));
    let wholes = _mm512_add_epi64(high, _mm512_srli_epi64::<32>(fours));
    let [first, second, third, _]: [[u32; 2]; 4] = cast(_mm512_cvtepi64_epi32(wholes));
    let len = last_feed.trailing_zeros() as usize + 1;
    Some(([first, second, third], len))
}
