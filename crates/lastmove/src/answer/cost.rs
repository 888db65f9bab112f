//! A cost in a token game, held exactly.

use std::fmt;
use std::ops::Add;

use serde::{Serialize, Serializer};

const PLACES: i32 = 18;
const ONE: u128 = 10u128.pow(PLACES as u32);

/// So that no path of a graph can overflow.
const MOST_OF_EDGE: u128 = 1_000_000_000_000 * ONE;

/// A number of 0 or more, with up to 18 decimal places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u128);

impl Cost {
    /// Reads a number from 0 to 10^12, such as `3`, `2.5` or `1e-3`. Further places are dropped.
    pub(crate) fn of_edge(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, places) = number.split_once('.').unwrap_or((number, ""));
        let digits: u128 = match places {
            "" => whole.parse().ok()?,
            _ => format!("{whole}{places}").parse().ok()?,
        };
        let shift = PLACES + i32::from(exponent.parse::<i16>().ok()?) - places.len() as i32;
        let factor = 10u128.checked_pow(shift.unsigned_abs());
        let units = match shift {
            0.. => digits.checked_mul(factor?)?,
            _ => factor.map_or(0, |factor| digits / factor),
        };
        (units <= MOST_OF_EDGE).then_some(Self(units))
    }

    /// The cost, if it is a whole number.
    pub fn whole(self) -> Option<u128> {
        self.0.is_multiple_of(ONE).then_some(self.0 / ONE)
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.to_string()
            .parse()
            .expect("it is written as a decimal")
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(whole) = self.whole() {
            return write!(formatter, "{whole}");
        }
        let places = format!("{:018}", self.0 % ONE);
        write!(
            formatter,
            "{}.{}",
            self.0 / ONE,
            places.trim_end_matches('0')
        )
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole().and_then(|whole| u64::try_from(whole).ok()) {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.to_f64()),
        }
    }
}
