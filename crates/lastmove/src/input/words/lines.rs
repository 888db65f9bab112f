//! Plain lists, with one entry a line.

use super::headers::{could_be_header, first_row_is_a_word};
use super::list::WordList;
use crate::input::scan;
use crate::input::table::rows::is_comment;
use crate::input::text::Text;
use crate::labels::trim;

/// Reads the list. A body that needs no cleaning is taken from `text`, which saves a copy.
pub(super) fn read(text: &mut Text, list: &mut WordList) {
    if text.header.is_none()
        && let Some(first) = text.lines().next()
        && could_be_header(first)
    {
        list.notice(first_row_is_a_word(first));
    }
    let has_header = text.header == Some(true);
    let is_plain = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
    if !has_header && scan::all(text.body.as_bytes(), is_plain) {
        list.text = std::mem::take(&mut text.body);
        list.is_plain = true;
        return;
    }
    let lines = text.lines().filter(|line| !is_comment(line));
    for line in lines.skip(usize::from(has_header)) {
        let entry = trim(without_comment(line).trim_end_matches([',', ';', ' ', '\t']));
        match inside_quotes(entry) {
            Some(quoted) => list.push(&trim(quoted).replace("\"\"", "\"")),
            None => list.push(entry),
        }
    }
}

/// A `#` after a space begins a comment, unless a number follows, as in "Symphony #9".
fn without_comment(line: &str) -> &str {
    for (at, _) in line.match_indices('#') {
        let before = &line[..at];
        let after = &line[at + 1..];
        if before.ends_with([' ', '\t']) && !after.starts_with(char::is_numeric) {
            return before;
        }
    }
    line
}

fn inside_quotes(entry: &str) -> Option<&str> {
    entry.strip_prefix('"')?.strip_suffix('"')
}
