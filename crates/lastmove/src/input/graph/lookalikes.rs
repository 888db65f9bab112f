//! Labels that were perhaps meant to be one vertex, or two.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::builder::Builder;
use super::numbers::NUMBER_LIMIT;
use crate::answer::quote;
use crate::collections::labels::{plain_spacing, trim};

/// How many labels are compared as words: more than anyone types.
const TYPED_LABELS: usize = 10_000;

/// Labels of fewer bytes, such as "a" and "A", are meant to differ.
const LEAST_LOOKALIKE_LEN: usize = 3;

/// Longer numbers may differ in digits that a float does not hold.
const MAX_NUMBER_LEN: usize = 15;

/// Makes one vertex of labels that differ only in what cannot be seen, such as a no-break space.
pub(super) fn merge_invisible_differences(graph: &mut Builder) {
    let has_twin = |text: &str| match plain_spacing(text) {
        Cow::Owned(plain) => graph.find_text(&plain).is_some(),
        Cow::Borrowed(_) => false,
    };
    if graph.texts().any(has_twin) {
        graph.rename(|_, text| Some(plain_spacing(text).into_owned()));
    }
}

pub(super) fn notices(graph: &Builder) -> Vec<String> {
    let mut notices = Vec::new();
    for [one, other] in [alike_words(graph), alike_numbers(graph)].iter().flatten() {
        let [one, other] = [quote(one), quote(other)];
        notices.push(format!(
            "{one} and {other} are spelled differently, so they are two vertices"
        ));
    }
    if let Some(name) = &graph.trimmed {
        notices.push(format!(
            "spaces around a name do not count, so {} is the vertex {}",
            quote(name),
            quote(trim(name))
        ));
    }
    notices
}

/// Two spellings of one name.
fn alike_words(graph: &Builder) -> Option<[String; 2]> {
    let mut spellings = HashMap::new();
    for label in graph.texts().take(TYPED_LABELS) {
        if label.len() >= LEAST_LOOKALIKE_LEN
            && let Some(earlier) = spellings.insert(gist(label), label)
        {
            return Some([earlier.into(), label.into()]);
        }
    }
    None
}

/// A label without its case, its final dots and its typographic variants.
fn gist(label: &str) -> String {
    let letters = label.trim_end_matches('.').nfkc();
    letters.flat_map(char::to_lowercase).collect()
}

/// Two spellings of one number, such as 1, 01 and 1.0.
fn alike_numbers(graph: &Builder) -> Option<[String; 2]> {
    let mut spellings = HashMap::new();
    for label in graph.texts() {
        if let Some(value) = value_of(label)
            && let Some(earlier) = spellings.insert(value.to_bits(), label)
        {
            return Some([earlier.into(), label.into()]);
        }
    }
    if spellings.is_empty() {
        return None;
    }
    for number in graph.labels().filter(|&label| label < NUMBER_LIMIT) {
        if let Some(&label) = spellings.get(&f64::from(number).to_bits()) {
            return Some([number.to_string(), label.into()]);
        }
    }
    None
}

fn value_of(label: &str) -> Option<f64> {
    let can_begin = |c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.');
    if label.len() > MAX_NUMBER_LEN || !label.starts_with(can_begin) {
        return None;
    }
    // Adding zero turns -0 into 0.
    Some(label.parse::<f64>().ok()? + 0.0)
}
