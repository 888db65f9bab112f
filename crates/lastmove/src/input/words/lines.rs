//! Lists with one entry a line: plain ones, and Hunspell dictionaries.

use super::WordList;
use crate::error::quote;
use crate::input::table::{is_comment, sample_lines};
use crate::input::text::Text;
use crate::labels::trim;

pub(super) fn read(text: &Text, list: &mut WordList) {
    let header = usize::from(text.header == Some(true));
    for line in text.lines().filter(|line| !is_comment(line)).skip(header) {
        let comment = line.match_indices('#').find(|&(at, _)| {
            line[..at].ends_with([' ', '\t']) && !line[at + 1..].starts_with(char::is_numeric)
        });
        let entry = trim(
            line[..comment.map_or(line.len(), |(at, _)| at)]
                .trim_end_matches([',', ';', ' ', '\t']),
        );
        match entry
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(quoted) => list.push(&trim(quoted).replace("\"\"", "\"")),
            None => list.push(entry),
        }
    }
}

fn is_count(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|count| count.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn looks_like_hunspell(text: &Text, is_named_dic: bool) -> bool {
    let counted = text
        .lines()
        .next()
        .is_some_and(|line| line.bytes().all(|byte| byte.is_ascii_digit()));
    is_named_dic || (counted && sample_lines(text).iter().any(|line| line.contains('/')))
}

/// A count, then lines of `stem/FLAGS po:noun`. Lines that start with a tab are comments.
pub(super) fn read_hunspell(text: &Text, list: &mut WordList) {
    let lines = text
        .body
        .split(['\n', '\r'])
        .filter(|line| !line.starts_with('\t'))
        .map(trim);
    let mut lines = lines
        .filter(|line| !line.is_empty() && !is_comment(line))
        .peekable();
    lines.next_if(|line| is_count(line));
    let mut flagged = None;
    for line in lines {
        let bytes = line.as_bytes();
        let ends_stem = |at: usize| match bytes[at] {
            b'/' => at == 0 || bytes[at - 1] != b'\\',
            b' ' => bytes.get(at + 3) == Some(&b':'),
            byte => byte == b'\t',
        };
        let (stem, rest) = line.split_at(
            (0..bytes.len())
                .find(|&at| ends_stem(at))
                .unwrap_or(bytes.len()),
        );
        if rest.starts_with('/') {
            flagged.get_or_insert(line);
        }
        list.push(&trim(stem).replace("\\/", "/"));
    }
    if let Some(example) = flagged {
        list.notice(format!(
            "read Hunspell stems; the endings that flags add, as in {}, are not in play",
            quote(example)
        ));
    }
}
