//! A value of any language that is no position, and what it may mean.

use std::fmt;

use super::fault::Fault;
use crate::answer::quote;
use crate::rules::{Finish, MoveList};

/// Up to here, a float holds every integer exactly.
const EXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Nothing,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    /// It need not be UTF-8.
    Text(&'a [u8]),
    /// Anything else, as a message describes it.
    Other(&'a str),
}

impl<'a> Value<'a> {
    /// A whole float counts too, since a division gives one.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(number),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn as_result(self) -> Result<Option<Finish>, Fault> {
        match self {
            // `is_over and "win"` gives false.
            Self::Nothing | Self::Boolean(false) => Ok(None),
            Self::Text(b"win") => Ok(Some(Finish::Win)),
            Self::Text(b"loss") => Ok(Some(Finish::Loss)),
            Self::Text(b"tie") => Ok(Some(Finish::Tie)),
            _ => Err(self.is_not(r#"it must return "win", "loss", "tie" or nothing"#)),
        }
    }

    #[inline]
    pub(super) fn as_number(self) -> Result<f64, Fault> {
        match self {
            Self::Boolean(truth) => Ok(truth.into()),
            Self::Integer(number) => Ok(number as f64),
            Self::Float(number) if !number.is_nan() => Ok(number),
            _ => Err(self.is_not("it must return a number")),
        }
    }

    pub(super) fn as_board(self) -> Result<String, Fault> {
        match self {
            Self::Text(text) => Ok(Self::utf8(text)?.to_owned()),
            _ => Err(self.is_not("it must return a string")),
        }
    }

    pub(super) fn as_name(self) -> Result<String, Fault> {
        match (self, self.as_integer()) {
            (Self::Text(text), _) if !text.trim_ascii().is_empty() => {
                Ok(Self::utf8(text)?.to_owned())
            }
            (_, Some(number)) => Ok(number.to_string()),
            _ => Err(self.is_not("`name` must be some text or an integer")),
        }
    }

    #[inline]
    pub fn as_points(self) -> Result<i64, Fault> {
        let most = MoveList::<()>::MOST_POINTS;
        match self.as_integer() {
            Some(points) if (-most..=most).contains(&points) => Ok(points),
            _ => Err(self.is_not("`points` must be an integer from -10^12 to 10^12")),
        }
    }

    #[inline]
    pub fn as_again(self) -> Result<bool, Fault> {
        match self {
            Self::Boolean(again) => Ok(again),
            _ => Err(self.is_not("`again` must be true or false")),
        }
    }

    #[inline]
    pub fn utf8(text: &'a [u8]) -> Result<&'a str, Fault> {
        std::str::from_utf8(text).map_err(|_| Fault::misfit("a string is not UTF-8"))
    }

    /// `bounds` has returned this.
    #[cold]
    pub fn is_no_pair(self) -> Fault {
        self.is_not("it must return the least and the most, or nothing")
    }

    #[cold]
    pub fn is_not(self, wanted: &str) -> Fault {
        Fault::misfit(format!("{wanted}, not {self}"))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => formatter.write_str("nothing"),
            Self::Boolean(truth) => write!(formatter, "{truth}"),
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::Float(number) => write!(formatter, "{number}"),
            Self::Text(text) => formatter.write_str(&quote(&String::from_utf8_lossy(text))),
            Self::Other(description) => formatter.write_str(description),
        }
    }
}
