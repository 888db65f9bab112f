//! Where `#` begins a comment, and where it is text.
//!
//! Tables hold labels such as `#red` and `Room # 5`, and comments too. Wherever a `#` could be
//! either, a notice says which it was taken for.

use crate::answer::quote;
use crate::input::text::Text;

/// Whether a trimmed line holds no data: a comment, or the fence of a block copied from Markdown.
pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with('#')
        || line == "%"
        || ["% ", "%%", "// ", "```"]
            .iter()
            .any(|mark| line.starts_with(mark))
}

/// Whether a trimmed line only underlines a title or a header, as `-----` and `|---|---|` do.
pub(crate) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=|+: ".contains(&byte))
        && (line.contains("----") || line.contains("====") || line.contains("--|"))
}

/// Whether a text begins as `#red` or `#5` does. Comments mostly have a space there.
pub(crate) fn starts_with_tag(text: &str) -> bool {
    let after = text.strip_prefix('#');
    after.is_some_and(|after| after.starts_with(char::is_alphanumeric))
}

/// A `#` after a space begins a comment, unless a number follows, as in "Symphony #9".
pub(crate) fn without_comment(line: &str) -> &str {
    for (at, _) in line.match_indices('#') {
        let before = &line[..at];
        let after = &line[at + 1..];
        if before.ends_with([' ', '\t']) && !after.starts_with(char::is_numeric) {
            return before;
        }
    }
    line
}

/// What a trimmed line of a file of moves or starts says beside its comment, if anything.
pub(crate) fn beside_comment(line: &str) -> Option<&str> {
    if line.starts_with('#') && !starts_with_tag(line) {
        return None;
    }
    Some(without_comment(line).trim_end())
}

/// Whether a cell after the first is like `#red`. Then one in the first column is no comment.
pub(super) fn has_later_tag(line: &str, separator: u8) -> bool {
    let mut later_cells = line.split(char::from(separator)).skip(1);
    let is_data = !is_comment(line) || starts_with_tag(line);
    is_data && later_cells.any(|cell| starts_with_tag(cell.trim_start()))
}

/// How a `#` that could be read in two ways was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HashMeaning {
    Comment,
    Label,
}

/// The notice for the `#` at an offset.
pub(super) fn doubt(text: &Text, at: usize, reading: HashMeaning) -> String {
    let line = text.line_at(at);
    let rest = text.body[at..].split(['\n', '\r']).next();
    let rest = quote(rest.unwrap_or_default());
    match reading {
        HashMeaning::Comment => {
            format!("read {rest} on line {line} as a comment; put a label with # in quotes")
        }
        HashMeaning::Label => {
            format!("read {rest} on line {line} as data; a comment has a space after its #")
        }
    }
}
