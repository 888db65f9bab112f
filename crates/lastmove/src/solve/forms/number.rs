//! The numbers that short games can equal: fractions whose denominator is a power of two.

use std::fmt;
use std::ops::{Add, Bound, Neg, Sub};

/// The most binary places that a number may have.
pub(super) const PLACES: u32 = 88;

/// A number times 2^`PLACES`. Its whole part counts moves, so it is far below the 2^39 that fit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Dyadic(pub i128);

impl Dyadic {
    pub const ZERO: Self = Self(0);

    pub const fn whole(number: i64) -> Self {
        Self((number as i128) << PLACES)
    }

    /// Of a numerator and a denominator that are not negative. `None` unless it is such a number.
    pub fn of_fraction(above: i128, below: i128) -> Option<Self> {
        let places = below.trailing_zeros();
        let odd = below.checked_shr(places)?;
        let unit = 1 << PLACES.checked_sub(places)?;
        (above % odd == 0).then_some(Self((above / odd).checked_mul(unit)?))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::whole(1).0 as f64
    }

    /// Rounded, for guesses.
    #[inline]
    pub fn roughly(self) -> f32 {
        (self.0 >> (PLACES - 16)) as i64 as f32 / 65536.0
    }

    /// `None` if that needs too many places.
    pub fn half(self) -> Option<Self> {
        (self.0 & 1 == 0).then_some(Self(self.0 / 2))
    }

    /// One over the denominator.
    pub fn step(self) -> Self {
        Self(1 << self.0.trailing_zeros().min(PLACES))
    }

    /// The number that is born first in a range that has one. `None` if it needs too many places.
    pub fn simplest(low: Bound<Self>, high: Bound<Self>) -> Option<Self> {
        let least = match low {
            Bound::Included(low) => low.0,
            Bound::Excluded(low) => low.0 + 1,
            Bound::Unbounded => i128::MIN / 2,
        };
        let most = match high {
            Bound::Included(high) => high.0,
            Bound::Excluded(high) => high.0 - 1,
            Bound::Unbounded => i128::MAX / 2,
        };
        if least <= 0 && most >= 0 {
            return Some(Self::ZERO);
        }
        let (nearest, farthest, sign) = if least > 0 {
            (least, most, 1)
        } else {
            (-most, -least, -1)
        };
        let steps = (0..=PLACES).rev().map(|bits| 1 << bits);
        let mut rounded = steps.map(|step| (nearest + step - 1) / step * step);
        Some(Self(sign * rounded.find(|&number| number <= farthest)?))
    }
}

impl Add for Dyadic {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Dyadic {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.step().0;
        let numerator = self.0 / step;
        match Self::whole(1).0 / step {
            1 => write!(formatter, "{numerator}"),
            denominator => write!(formatter, "{numerator}/{denominator}"),
        }
    }
}
