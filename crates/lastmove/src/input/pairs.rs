//! Lines of two plain numbers, which is what large edge lists consist of.

use wide::u8x16;

use super::scan::at_most;
use crate::threads::share_out;

/// The longest number that [`Pairs`] reads: its digits fill a `u64`.
const MAX_DIGITS: usize = 8;

/// How many bytes [`Pairs`] sees at once: whole lanes that hold its longest line.
const WINDOW: usize = 32;

const SHORTEST_LINE: usize = "1 2\n".len();

/// About how much text a thread takes at a time.
pub(super) const PART_BYTES: usize = 4 << 20;

/// The lines at the start of a text that are two integers with one separator between them.
///
/// It stops at a line of any other form, at a number with a leading zero or more than 8 digits,
/// and within 32 bytes of the end. The caller reads such lines in a slower way.
pub(crate) struct Pairs<'a> {
    bytes: &'a [u8],
    separator: u8,
    at: usize,
}

/// Whole lines of the text, and how many pairs they can be at most.
struct Part {
    start: usize,
    end: usize,
    lines: usize,
}

impl<'a> Pairs<'a> {
    pub fn new(bytes: &'a [u8], separator: u8) -> Self {
        Self {
            bytes,
            separator,
            at: 0,
        }
    }

    pub fn bytes_read(&self) -> usize {
        self.at
    }

    /// Adds pairs to the list until it has `most`.
    pub fn read(&mut self, list: &mut Vec<[u32; 2]>, most: usize) {
        while list.len() < most
            && let Some(pair) = self.next_pair()
        {
            list.push(pair);
        }
    }

    /// Adds as many pairs to the list as threads can read side by side. `read` gets the rest.
    ///
    /// It costs as much as the whole text, however soon another kind of line comes.
    pub fn read_in_parts(&mut self, list: &mut Vec<[u32; 2]>, threads: usize, part_bytes: usize) {
        let parts = self.parts(threads, part_bytes);
        // Zeroed pages are first touched, and so paid for, by the thread that fills them. One
        // more place is for a last line without a line feed, which is added later.
        let lines: usize = parts.iter().map(|part| part.lines).sum();
        let mut longer = vec![[0; 2]; list.len() + lines + 1];
        let (before, mut room) = longer.split_at_mut(list.len());
        before.copy_from_slice(list);
        let tasks = parts.iter().map(|part| {
            let share = room.split_off_mut(..part.lines);
            (part.start, share.expect("all lines have room"))
        });
        let reached = share_out(threads, tasks, |(at, share)| {
            Self { at, ..*self }.fill(share)
        });
        let mut len = list.len();
        for (part, (count, end)) in parts.iter().zip(reached) {
            len += count;
            self.at = end;
            if end != part.end {
                break;
            }
        }
        longer.truncate(len);
        *list = longer;
    }

    fn parts(&self, threads: usize, part_bytes: usize) -> Vec<Part> {
        let mut bounds = Vec::new();
        let mut start = self.at;
        while start < self.bytes.len() {
            let least = self.bytes.len().min(start + part_bytes);
            let line_end = memchr::memchr(b'\n', &self.bytes[least..]);
            let end = line_end.map_or(self.bytes.len(), |offset| least + offset + 1);
            bounds.push((start, end));
            start = end;
        }
        share_out(threads, bounds, |(start, end)| Part {
            start,
            end,
            lines: memchr::memchr_iter(b'\n', &self.bytes[start..end])
                .count()
                .min((end - start) / SHORTEST_LINE),
        })
    }

    /// Gives how many pairs it wrote, and where they end in the text.
    fn fill(mut self, room: &mut [[u32; 2]]) -> (usize, usize) {
        let mut count = 0;
        while count < room.len()
            && let Some(pair) = self.next_pair()
        {
            room[count] = pair;
            count += 1;
        }
        (count, self.at)
    }

    #[inline(always)]
    fn next_pair(&mut self) -> Option<[u32; 2]> {
        let window = self.bytes[self.at..].first_chunk::<WINDOW>()?;
        // The first two bytes that are no digits must be the separator and the line end.
        let others = !digits(window);
        let middle = others.trailing_zeros() as usize;
        let end = (others & others.wrapping_sub(1)).trailing_zeros() as usize;
        let second_len = end.wrapping_sub(middle + 1);
        if !(1..=MAX_DIGITS).contains(&middle) || !(1..=MAX_DIGITS).contains(&second_len) {
            return None;
        }
        let first_is_padded = (window[0] == b'0') & (middle > 1);
        let second_is_padded = (window[middle + 1] == b'0') & (second_len > 1);
        if first_is_padded | second_is_padded || window[middle] != self.separator {
            return None;
        }
        if window[end] == b'\n' {
            self.at += end + 1;
        } else if window[end] == b'\r' {
            self.at += end + 1 + usize::from(window[end + 1] == b'\n');
        } else {
            return None;
        }
        let eight = |from: usize| *window[from..].first_chunk().expect("the window has room");
        Some([
            digits_value(eight(0), middle),
            digits_value(eight(middle + 1), second_len),
        ])
    }
}

/// The mask of the digits.
#[inline(always)]
fn digits(window: &[u8; WINDOW]) -> u32 {
    let (lanes, _) = window.as_chunks::<16>();
    let mut mask = 0;
    for &lane in lanes.iter().rev() {
        // What is below '0' wraps round to more than 9.
        let values = u8x16::from_array(lane) - u8x16::splat(b'0');
        mask = mask << 16 | at_most(values, 9);
    }
    mask
}

/// The value of the first `len` bytes, which are digits.
#[inline]
fn digits_value(bytes: [u8; MAX_DIGITS], len: usize) -> u32 {
    debug_assert!((1..=MAX_DIGITS).contains(&len));
    // The shift drops what follows the number, and puts zeros before it. Each product then joins
    // neighbours: digits into pairs, pairs into fours, and those into the whole.
    let digits = (u64::from_le_bytes(bytes) & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_match_the_standard_parser_and_stop_at_any_other_line() {
        let mut rng = fastrand::Rng::with_seed(2);
        for odd_line in [
            "1 02",
            "01 2",
            "1  2",
            "1,2",
            "123456789 1",
            "1 2 3",
            "1",
            "1 2x",
            "-1 2",
        ] {
            let mut number = || {
                let digits = rng.u32(1..=8);
                rng.u32(..10u32.pow(digits))
            };
            let expected: Vec<[u32; 2]> = (0..500).map(|_| [number(), number()]).collect();
            let ends = ["\n", "\r\n", "\r"];
            let kinds = rng.usize(1..=ends.len());
            let clean: String = expected
                .iter()
                .map(|[a, b]| format!("{a} {b}{}", ends[*a as usize % kinds]))
                .collect();
            let text = format!("{clean}{odd_line}\n{clean}");
            for (threads, part_bytes) in [(1, PART_BYTES), (2, 100), (3, 1000), (2, 1)] {
                let mut pairs = Pairs::new(text.as_bytes(), b' ');
                let mut found = vec![[7, 7]];
                pairs.read_in_parts(&mut found, threads, part_bytes);
                pairs.read(&mut found, usize::MAX);
                assert_eq!(pairs.bytes_read(), clean.len());
                assert_eq!(found[1..], expected);
            }
        }
    }
}
