//! Users' names for things: ordering them, and finding the one that was meant.

use std::borrow::Cow;
use std::cmp::Ordering;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Whether an integer is negative, and its digits without leading zeros.
pub(crate) fn integer(text: &str) -> Option<(bool, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| (digits.len() < text.len(), digits.trim_start_matches('0')))
}

/// Natural order: integers by value, then text by code point.
pub(crate) fn natural(a: &str, b: &str) -> Ordering {
    let by_value = match (integer(a), integer(b)) {
        (Some((false, x)), Some((false, y))) => (x.len(), x).cmp(&(y.len(), y)),
        (Some((true, x)), Some((true, y))) => (y.len(), y).cmp(&(x.len(), x)),
        (Some((a_negative, _)), Some((b_negative, _))) => b_negative.cmp(&a_negative),
        (a, b) => b.is_some().cmp(&a.is_some()),
    };
    by_value.then_with(|| a.cmp(b))
}

/// Text without the spaces around it, visible or not.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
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

/// The three candidates spelled most like `text`.
pub(crate) fn nearest<S: AsRef<str>>(
    text: &str,
    candidates: impl Iterator<Item = S>,
) -> Vec<String> {
    // Edit distance is quadratic, and labels may be of any length.
    let shorten = |text: &str| {
        text.chars()
            .take(48)
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let wanted = shorten(text);
    let mut best: Vec<(usize, String)> = Vec::new();
    for candidate in candidates {
        let distance = strsim::osa_distance(&wanted, &shorten(candidate.as_ref()));
        let place = best.partition_point(|(other, _)| *other <= distance);
        if place < 3 {
            best.insert(place, (distance, candidate.as_ref().to_owned()));
            best.truncate(3);
        }
    }
    best.into_iter().map(|(_, candidate)| candidate).collect()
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
