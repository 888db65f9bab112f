//! Bounds as the transposition table keeps them.

use super::bounds::{SLOWEST_WIN, WON, WorthBounds, margin};
use crate::solve::depth_first::Knowledge;

impl Knowledge for WorthBounds {
    type Question = Self;
    type Stored = PackedBounds;

    #[inline]
    fn answers(self, window: Self) -> bool {
        self.lower >= window.upper || self.upper <= window.lower || self.lower >= self.upper
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.lower = self.lower.max(other.lower);
        self.upper = self.upper.min(other.upper);
    }

    #[inline]
    fn merge_stored(old: PackedBounds, new: PackedBounds) -> PackedBounds {
        let mut merged = Self::from(old);
        merged.merge(new.into());
        let packed = PackedBounds::from(merged);
        if Self::from(packed) == merged {
            packed
        } else {
            new
        }
    }
}

/// Bounds in 64 bits, of which the lowest two say what the rest is. Bounds of 31 bits both fit. Of
/// two larger margins that differ, only one is kept.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PackedBounds(i64);

const BOTH: i64 = 0;
const EXACT: i64 = 1;
const LOWER: i64 = 2;
const UPPER: i64 = 3;

/// As `WON` and `OUTRIGHT`, for a worth of 31 bits.
const NARROW_WON: i64 = (1 << 30) - 1;
const NARROW_OUTRIGHT: i64 = 1 << 29;

#[inline]
fn narrowed(worth: i64) -> Option<i64> {
    let narrow = margin(worth).unwrap_or(worth - worth.signum() * (WON - NARROW_WON));
    (narrow.abs() <= NARROW_WON && widened(narrow) == worth).then_some(narrow)
}

#[inline]
fn widened(narrow: i64) -> i64 {
    let is_outright = narrow.abs() >= NARROW_OUTRIGHT;
    narrow + i64::from(is_outright) * narrow.signum() * (WON - NARROW_WON)
}

impl From<WorthBounds> for PackedBounds {
    #[inline]
    fn from(WorthBounds { lower, upper }: WorthBounds) -> Self {
        if let (Some(lower), Some(upper)) = (narrowed(lower), narrowed(upper)) {
            return Self(lower << 33 | (upper & ((1 << 31) - 1)) << 2 | BOTH);
        }
        match (margin(lower), margin(upper)) {
            (Some(lower), Some(upper)) if lower == upper => Self(lower << 2 | EXACT),
            (Some(lower), _) => Self(lower << 2 | LOWER),
            (None, Some(upper)) => Self(upper << 2 | UPPER),
            // A win that takes very long still beats every margin.
            (None, None) if lower > 0 => WorthBounds::new(SLOWEST_WIN, WON).into(),
            (None, None) if upper < 0 => WorthBounds::new(-WON, -SLOWEST_WIN).into(),
            (None, None) => WorthBounds::ANY.into(),
        }
    }
}

impl From<PackedBounds> for WorthBounds {
    #[inline]
    fn from(PackedBounds(bits): PackedBounds) -> Self {
        match bits & 3 {
            BOTH => Self::new(widened(bits >> 33), widened(bits << 31 >> 33)),
            EXACT => Self::exactly(bits >> 2),
            LOWER => Self::new(bits >> 2, WON),
            _ => Self::new(-WON, bits >> 2),
        }
    }
}

#[test]
fn packed_bounds_say_no_more_and_are_whole_where_a_search_needs_them() {
    let sizes = [
        0,
        1,
        77,
        (1 << 29) - 1,
        1 << 29,
        1 << 30,
        1 << 40,
        10i64.pow(18),
        SLOWEST_WIN,
        WON - 9,
        WON,
    ];
    let worths = Vec::from_iter(sizes.into_iter().flat_map(|size| [size, -size]));
    for &lower in &worths {
        for &upper in worths.iter().filter(|&&upper| upper >= lower) {
            let bounds = WorthBounds::new(lower, upper);
            let kept = WorthBounds::from(PackedBounds::from(bounds));
            assert!(
                kept.lower <= lower && kept.upper >= upper,
                "{bounds:?}: {kept:?}"
            );
            let is_small = |worth| margin(worth).is_none_or(|margin| margin.abs() < 1 << 29);
            if lower == upper
                || lower == -WON
                || upper == WON
                || (is_small(lower) && is_small(upper))
            {
                assert_eq!(kept, bounds);
            }
        }
    }
}
