//! Users' names for things: ordering them, and finding the one that was meant.

use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// How many names a message offers in place of a wrong one.
pub(crate) const NEAREST_COUNT: usize = 3;

/// How many characters of a name are compared: edit distance is quadratic, and names may be long.
const COMPARED_CHARS: usize = 48;

/// Whether a text is one or more of the digits 0 to 9.
#[inline]
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// An integer of any size, as it is written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Integer<'a> {
    pub is_negative: bool,
    /// Without leading zeros, and so empty for 0.
    pub digits: &'a str,
}

impl<'a> Integer<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        if !is_digits(unsigned) {
            return None;
        }
        Some(Self {
            is_negative: text.starts_with('-'),
            digits: unsigned.trim_start_matches('0'),
        })
    }

    fn cmp_value(self, other: Self) -> Ordering {
        let magnitude = |integer: Self| (integer.digits.len(), integer.digits);
        match (self.is_negative, other.is_negative) {
            (false, false) => magnitude(self).cmp(&magnitude(other)),
            (true, true) => magnitude(other).cmp(&magnitude(self)),
            (true, false) => Ordering::Less,
            (false, true) => Ordering::Greater,
        }
    }
}

/// Natural order: integers by value, then text by code point.
pub(crate) fn natural(a: &str, b: &str) -> Ordering {
    match (Integer::parse(a), Integer::parse(b)) {
        // "007" and "7" are two labels.
        (Some(x), Some(y)) => x.cmp_value(y).then_with(|| a.cmp(b)),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => a.cmp(b),
    }
}

/// Text without the spaces around it, visible or not.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// Text as it looks: each kind of space is a plain one, and what has no width is gone.
pub(crate) fn plain_spacing(text: &str) -> Cow<'_, str> {
    let has_no_width = |c: char| {
        matches!(
            c,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
        )
    };
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if text.is_ascii() || !text.contains(|c| has_no_width(c) || is_odd_space(c)) {
        return text.into();
    }
    let seen = text.chars().filter(|&c| !has_no_width(c));
    seen.map(|c| if is_odd_space(c) { ' ' } else { c })
        .collect()
}

/// Text that a user typed, in the form that labels read from files have.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = trim(text);
    if is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// The [`NEAREST_COUNT`] candidates spelled most like `text`. Ties go to the earlier.
pub(crate) fn nearest<S: AsRef<str>>(
    text: &str,
    candidates: impl Iterator<Item = S>,
) -> Vec<String> {
    let wanted = comparable(text);
    let wanted_len = wanted.chars().count();
    let mut best: Vec<((usize, Reverse<usize>), String)> = Vec::new();
    for candidate in candidates {
        let spelled = comparable(candidate.as_ref());
        // The distance is at least the difference in length, which is far quicker to find.
        if let Some(((worst, _), _)) = best.get(NEAREST_COUNT - 1)
            && spelled.chars().count().abs_diff(wanted_len) > *worst
        {
            continue;
        }
        // Of equally near ones, people more often get the beginning right.
        let shared = wanted
            .chars()
            .zip(spelled.chars())
            .take_while(|(a, b)| a == b)
            .count();
        let distance = (strsim::osa_distance(&wanted, &spelled), Reverse(shared));
        let place = best.partition_point(|(other, _)| *other <= distance);
        if place < NEAREST_COUNT {
            best.insert(place, (distance, candidate.as_ref().to_owned()));
            best.truncate(NEAREST_COUNT);
        }
    }
    best.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The start of a name, in lower case.
fn comparable(name: &str) -> String {
    let start = name.chars().take(COMPARED_CHARS);
    start.flat_map(char::to_lowercase).collect()
}

/// A whole number, which may be written `1_000`, `1e18` or `10^18`.
pub fn read_count(text: &str) -> Option<u64> {
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    let text = text.trim().replace('_', "");
    if let Some((base, exponent)) = text.split_once('^') {
        let base: u64 = base.parse().ok()?;
        return base.checked_pow(exponent.parse().ok()?);
    }
    if let Some((factor, exponent)) = text.split_once('e') {
        let power = 10u64.checked_pow(exponent.parse().ok()?)?;
        return power.checked_mul(factor.parse().ok()?);
    }
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_forgives_case_and_swapped_letters() {
        let candidates = ["Austria", "Spain", "France", "Finland"];
        assert_eq!(nearest("frnace", candidates.iter())[0], "France");
    }
}
