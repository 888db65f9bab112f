//! What the first lines of a table say about the rest.

use super::comments::{has_later_tag, is_comment};
use crate::input::text::Text;

/// How many rows the guesses look at.
pub(crate) const SAMPLE_ROWS: usize = 200;

/// Ties between these go to the last: a comma is the likeliest to be part of a field.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// A separator, and the evidence for it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub byte: u8,
    /// How many lines it stands on.
    pub lines: usize,
}

/// The first lines that hold data. A quoted cell with line ends in it does not end its line.
pub(crate) fn sample_lines(text: &Text) -> Vec<&str> {
    let mut sample = Vec::new();
    let mut lines = text.lines();
    while sample.len() < SAMPLE_ROWS
        && let Some(first) = lines.find(|line| may_be_data(line))
    {
        let mut last = first;
        let mut is_quoted = ends_in_quotes(first, false);
        while is_quoted && let Some(next) = lines.next() {
            last = next;
            is_quoted = ends_in_quotes(next, true);
        }
        sample.push(&text.body[text.offset_of(first)..text.offset_of(last) + last.len()]);
    }
    sample
}

fn may_be_data(line: &str) -> bool {
    !is_comment(line) || SEPARATORS.iter().any(|&byte| has_later_tag(line, byte))
}

/// Whether a quoted cell is still open at the end of a line. Only a cell's first quote opens one.
fn ends_in_quotes(line: &str, mut is_quoted: bool) -> bool {
    let mut may_open = true;
    for byte in line.bytes() {
        if byte == b'"' && (is_quoted || may_open) {
            is_quoted = !is_quoted;
            // A doubled quote closes the cell and opens it again.
            may_open = true;
        } else if byte != b' ' {
            may_open = SEPARATORS.contains(&byte);
        }
    }
    is_quoted
}

/// The separator that a line such as Excel's `sep=;` declares.
pub(super) fn declared_separator(line: &str) -> Option<u8> {
    match line.strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some(separator),
        _ => None,
    }
}

/// The separator that is declared, else the tab, semicolon or comma that stands on most lines.
pub(crate) fn likeliest_separator(lines: &[&str]) -> Candidate {
    if let Some(first) = lines.first()
        && let Some(byte) = declared_separator(first)
    {
        let lines = lines.len();
        return Candidate { byte, lines };
    }
    let candidates = SEPARATORS.map(|byte| Candidate {
        byte,
        lines: lines.iter().filter(|line| separates(byte, line)).count(),
    });
    candidates
        .into_iter()
        .max_by_key(|candidate| candidate.lines)
        .expect("there are three")
}

/// Whether the separator stands outside quotes and brackets.
fn separates(separator: u8, line: &str) -> bool {
    let mut is_quoted = false;
    let mut depth = 0u32;
    for byte in line.bytes() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'(' | b'{' if !is_quoted => depth += 1,
            b')' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if byte == separator && !is_quoted && depth == 0 {
            return true;
        }
    }
    false
}
