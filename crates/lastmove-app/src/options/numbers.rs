//! Numbers in options, as people write them.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;

/// A whole number, which may be written `1_000`, `1e18` or `10^18`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Count(pub u64);

/// A heap, or a range of them such as `5..9`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeapRange(pub RangeInclusive<u64>);

/// A time in seconds, which may be written `0.5s`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Seconds(f64);

/// A size in bytes, which may be written `512M` or `8GiB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Size(pub usize);

const LEAST_SIZE: f64 = (1 << 20) as f64;

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        lastmove::read_count(text).map(Self).ok_or(
            "expected a whole number up to 10^18, such as 3, 1e9 or 10^18; a list has commas, as \
             in 3,4,5",
        )
    }
}

impl FromStr for HeapRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let (Count(first), Count(last)) = (first.parse()?, last.parse()?);
        if first > last {
            return Err("a range goes from its least heap to its greatest, as in 5..9");
        }
        Ok(Self(first..=last))
    }
}

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_suffix('s').unwrap_or(text).parse() {
            Ok(seconds) if Duration::try_from_secs_f64(seconds).is_ok() => Ok(Self(seconds)),
            _ => Err("expected seconds, such as 10 or 0.5"),
        }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match parse_size(&text.to_ascii_uppercase()) {
            Some(bytes) if bytes >= LEAST_SIZE => Ok(Self(bytes as usize)),
            _ => Err("expected a size of at least 1M, such as 512M or 8G"),
        }
    }
}

fn parse_size(text: &str) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok()?;
    let prefix = unit.trim_end_matches("IB").trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|name| *name == prefix)?;
    Some(number * 1024f64.powi(power as i32))
}
