//! Hashes that are the same in every run.

/// Scrambles a number, one to one: the finaliser of SplitMix64.
#[inline]
pub(crate) fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// 128 bits that look random and depend on `value` alone.
#[inline]
pub(crate) fn mix_wide(value: u64) -> u128 {
    let high = mix(value ^ 0x9e37_79b9_7f4a_7c15);
    let low = mix(value.wrapping_mul(0xd134_2543_de82_ef95) ^ 0x2545_f491_4f6c_dd1d);
    u128::from(high) << 64 | u128::from(low)
}
