//! Hunspell dictionaries: a count, then lines of `stem/FLAGS po:noun`.

use std::collections::HashSet;

use super::affixes::{Affixes, Role};
use super::list::WordList;
use super::tally::Tally;
use crate::answer::quote;
use crate::collections::labels::{is_digits, trim};
use crate::input::table::comments::is_comment;
use crate::input::table::separator::sample_lines;
use crate::input::text::Text;

pub(super) fn looks_like(text: &Text) -> bool {
    let has_count = text.lines().next().is_some_and(is_digits);
    has_count && sample_lines(text).iter().any(|line| line.contains('/'))
}

pub(super) fn read(text: &Text, affixes: &Affixes, list: &mut WordList) {
    // Lines that start with a tab are comments too.
    let mut lines = text
        .body
        .split(['\n', '\r'])
        .filter(|line| !line.starts_with('\t'))
        .map(trim)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .peekable();
    lines.next_if(|line| starts_with_count(line));
    let mut first_with_flags = None;
    let mut stems = Vec::new();
    let mut forbidden = HashSet::new();
    for line in lines {
        let (stem, rest) = line.split_at(stem_len(line.as_bytes()));
        let mut role = Role::Word;
        if let Some(flags) = rest.strip_prefix('/') {
            first_with_flags.get_or_insert(line);
            role = affixes.role(flags.split_whitespace().next().unwrap_or_default());
        }
        if role == Role::Forbidden {
            forbidden.insert(trim(stem));
        }
        stems.push((trim(stem), role));
    }
    let mut left_out = Tally::default();
    for (stem, role) in stems {
        if role == Role::Word && !forbidden.contains(stem) {
            list.push(&stem.replace("\\/", "/"));
        } else {
            left_out.add(stem);
        }
    }
    if let Some(what) = left_out.describe("stem", "stems") {
        list.notice(format!(
            "left out what the .aff file says is no word: {what}"
        ));
    }
    if let Some(example) = first_with_flags {
        list.notice(format!(
            "read Hunspell stems; the endings that flags add, as in {}, are not in play",
            quote(example)
        ));
    }
}

fn starts_with_count(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(is_digits)
}

/// A stem ends at a slash that is not escaped, at a field such as ` po:`, or at a tab.
fn stem_len(line: &[u8]) -> usize {
    let ends_stem = |at: usize| match line[at] {
        b'/' => at == 0 || line[at - 1] != b'\\',
        b' ' => line.get(at + " po".len()) == Some(&b':'),
        byte => byte == b'\t',
    };
    (0..line.len()).position(ends_stem).unwrap_or(line.len())
}
