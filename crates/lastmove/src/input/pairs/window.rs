//! Reads a few lines from one search for digits.

use wide::bytemuck::cast;
use wide::{i16x8, i32x8, u8x16, u16x8};

use super::super::scan::{at_most, pop_lowest};

/// The longest number that is read: its digits fill a `u64`.
pub(super) const MAX_DIGITS: usize = 8;

/// How many bytes are searched for digits at once, and how many of the longest lines fit in those.
pub(super) const WINDOW: usize = 64;
pub(super) const WINDOW_LINES: usize = 3;

/// A window, and room to read a whole number from its end.
pub(super) const REACH: usize = WINDOW + 2 * MAX_DIGITS;

/// The bytes from a line's start.
pub(super) struct Window<'a> {
    bytes: &'a [u8; REACH],
    /// Where the next line starts.
    pub at: usize,
    /// The mask of the bytes from there that are no digits.
    others: u64,
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8; REACH]) -> Self {
        let (lanes, _) = bytes[..WINDOW].as_chunks::<16>();
        let mut digits = 0;
        for &lane in lanes.iter().rev() {
            // What is below '0' wraps round to more than 9.
            let values = u8x16::from_array(lane) - u8x16::splat(b'0');
            digits = digits << 16 | u64::from(at_most(values, 9));
        }
        Self {
            bytes,
            at: 0,
            others: !digits,
        }
    }

    #[inline(always)]
    pub fn next_pair(&mut self, separator: u8) -> Option<[u32; 2]> {
        // The first two bytes that are no digits must be the separator and the line end.
        let middle = pop_lowest(&mut self.others);
        let end = pop_lowest(&mut self.others);
        let first = self.digits(self.at, middle)?;
        let second = self.digits(middle + 1, end)?;
        if self.bytes[middle] != separator {
            return None;
        }
        self.at = match self.bytes[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => pop_lowest(&mut self.others) + 1,
            [b'\r', ..] => end + 1,
            _ => return None,
        };
        Some(values([first, second]))
    }

    /// These digits as eight, unless they are too many, or none, or begin with a needless zero.
    #[inline(always)]
    fn digits(&self, start: usize, end: usize) -> Option<u64> {
        let len = end.wrapping_sub(start);
        let bytes = *self.bytes[start..].first_chunk()?;
        if !(1..=MAX_DIGITS).contains(&len) || (bytes[0] == b'0' && len > 1) {
            return None;
        }
        // The shift drops what follows the number, and puts zeros before it.
        Some(u64::from_le_bytes(bytes) << (64 - 8 * len))
    }
}

/// Each product joins neighbours: digits into pairs, pairs into fours, and those into the whole.
#[inline(always)]
fn values(digits: [u64; 2]) -> [u32; 2] {
    let digits: u16x8 = cast(digits);
    let pairs = ((digits & u16x8::splat(0x0f0f)) * u16x8::splat(10 << 8 | 1)) >> 8;
    let fours =
        cast::<u16x8, i16x8>(pairs).dot(i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]));
    let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours, fours]));
    let [first, second, ..] = fours
        .dot(i16x8::from_array([10_000, 1, 10_000, 1, 0, 0, 0, 0]))
        .to_array();
    [first as u32, second as u32]
}
