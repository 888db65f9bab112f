//! Fractions whose denominator is any power of two. A stalk of n edges may need n binary places.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg};

use num_bigint::BigInt;

/// In lowest terms.
#[derive(Debug, Clone, Default)]
pub(super) struct Number {
    numerator: BigInt,
    places: u64,
}

impl Number {
    fn new(numerator: BigInt, places: u64) -> Self {
        let spare = numerator.trailing_zeros().unwrap_or(places).min(places);
        Self {
            numerator: numerator >> spare,
            places: places - spare,
        }
    }

    fn whole(number: impl Into<BigInt>) -> Self {
        Self::new(number.into(), 0)
    }

    pub fn sign(&self) -> Ordering {
        self.numerator.cmp(&BigInt::ZERO)
    }

    pub fn bytes(&self) -> usize {
        self.numerator.bits() as usize / 8
    }

    pub fn temperature(&self) -> Self {
        Self::new((-1).into(), self.places)
    }

    /// The value of a game of this value on a blue edge. For x below 0 it is (x + n) / 2^(n - 1), where
    /// n is the least integer that makes x + n greater than 1.
    pub fn on_blue(self) -> Self {
        if self.sign().is_ge() {
            return self + &Self::whole(1);
        }
        let whole_part = self.numerator.magnitude() >> self.places;
        let steps = 2 + u64::try_from(whole_part).expect("it counts edges");
        let raised = self + &Self::whole(steps);
        Self::new(raised.numerator, raised.places + steps - 1)
    }

    /// The inverse of `on_blue`, for a number above 0.
    pub fn off_blue(self) -> Self {
        let bits = self.numerator.bits();
        if bits > self.places {
            return self + &Self::whole(-1);
        }
        // Doubling so often takes it above 1, and to 2 at most.
        let doublings = self.places - bits + 1 + u64::from(bits == 1);
        let doubled = Self::new(self.numerator << doublings, self.places);
        doubled + &-Self::whole(doublings + 1)
    }
}

impl Add<&Self> for Number {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        let places = self.places.max(other.places);
        let own = self.numerator << (places - self.places);
        Self::new(own + (&other.numerator << (places - other.places)), places)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.places {
            0 => write!(formatter, "{}", self.numerator),
            places => write!(
                formatter,
                "{}/{}",
                self.numerator,
                BigInt::from(1) << places
            ),
        }
    }
}
