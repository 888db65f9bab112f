//! Lines of two plain numbers, which is what large edge lists consist of.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod window;

use window::{WINDOW_LINES, Window};

use crate::collections::prefetch::prefetch;
use crate::machine::cpu::Cpu;
use crate::machine::threads::share_out;

const SHORTEST_LINE: usize = "1 2\n".len();

/// The processor's own prefetching stops at the end of each page.
const BYTES_AHEAD: usize = 2048;

/// About how much text a thread takes at a time.
pub(super) const PART_BYTES: usize = 4 << 20;

/// The lines at the start of a text that are two integers with one separator between them.
///
/// It stops at a line of any other form, at a number with a leading zero or more than 8 digits,
/// and within 80 bytes of the end. The caller reads such lines in a slower way.
pub(crate) struct Pairs<'a> {
    bytes: &'a [u8],
    separator: u8,
    at: usize,
    cpu: Cpu,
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
            cpu: Cpu::best(),
        }
    }

    pub fn bytes_read(&self) -> usize {
        self.at
    }

    /// Adds pairs to the list until it has `most`.
    pub fn read(&mut self, list: &mut Vec<[u32; 2]>, most: usize) {
        self.for_each(most.saturating_sub(list.len()), |pair| list.push(pair));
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
        self.for_each(room.len(), |pair| {
            room[count] = pair;
            count += 1;
        });
        (count, self.at)
    }

    /// Calls `visit` with each of the next pairs, up to `most`.
    #[inline(always)]
    pub fn for_each(&mut self, most: usize, visit: impl FnMut([u32; 2])) {
        let rest = &self.bytes[self.at..];
        let separator = self.separator;
        self.at += self.cpu.run(
            #[inline(always)]
            move |cpu| visit_pairs(rest, separator, most, cpu, visit),
        );
    }
}

/// Returns how many bytes it has read.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn visit_pairs(
    text: &[u8],
    separator: u8,
    mut most: usize,
    cpu: Cpu,
    mut visit: impl FnMut([u32; 2]),
) -> usize {
    let mut at = 0;
    while let Some(bytes) = text[at..].first_chunk() {
        prefetch(text, at + BYTES_AHEAD);
        #[cfg(target_arch = "x86_64")]
        if most >= WINDOW_LINES
            && let Some((pairs, len)) = avx512::whole_window(cpu, bytes, separator)
        {
            pairs.into_iter().for_each(&mut visit);
            most -= WINDOW_LINES;
            at += len;
            continue;
        }
        let mut window = Window::new(bytes);
        for _ in 0..WINDOW_LINES {
            if most > 0
                && let Some(pair) = window.next_pair(separator)
            {
                visit(pair);
                most -= 1;
            } else {
                return at + window.at;
            }
        }
        at += window.at;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_match_the_standard_parser_and_stop_at_any_other_line() {
        let mut rng = fastrand::Rng::with_seed(2);
        let odd_lines = [
            "1 02",
            "01 2",
            "1  2",
            "1,2",
            "123456789 1",
            "1 2 3",
            "1",
            "1 2x",
            "-1 2",
            "1 123456789",
            "1 2 3 4",
            "1\n2",
            " 1 2",
            "1 2 ",
            "1 ",
            "00 1",
            "1 é",
        ];
        for odd_line in odd_lines.repeat(12) {
            let lines = rng.usize(300..500);
            let mut number = || {
                let digits = rng.u32(1..=8);
                rng.u32(..10u32.pow(digits))
            };
            let expected: Vec<[u32; 2]> = (0..lines).map(|_| [number(), number()]).collect();
            let ends = ["\n", "\r\n", "\r"];
            let kinds = rng.usize(1..=ends.len());
            let clean: String = expected
                .iter()
                .map(|[a, b]| format!("{a} {b}{}", ends[*a as usize % kinds]))
                .collect();
            let text = format!("{clean}{odd_line}\n{clean}");
            for (threads, part_bytes) in [(1, PART_BYTES), (2, 100), (3, 1000), (2, 1)] {
                for cpu in Cpu::all() {
                    let mut pairs = Pairs::new(text.as_bytes(), b' ');
                    pairs.cpu = cpu;
                    let mut found = vec![[7, 7]];
                    pairs.read(&mut found, 20);
                    assert_eq!(found.len(), 20);
                    pairs.read_in_parts(&mut found, threads, part_bytes);
                    pairs.read(&mut found, usize::MAX);
                    assert_eq!(pairs.bytes_read(), clean.len());
                    assert_eq!(found[1..], expected);
                }
            }
        }
    }
}
