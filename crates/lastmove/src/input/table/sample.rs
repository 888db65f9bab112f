//! What the first lines of a table say about the rest.

use super::rows::is_comment;
use crate::input::text::Text;

/// How many rows the guesses look at.
pub(crate) const SAMPLE_ROWS: usize = 200;

/// A separator, and the evidence for it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub byte: u8,
    /// How many lines it stands on.
    pub lines: usize,
}

/// The first lines that hold data.
pub(crate) fn sample_lines(text: &Text) -> Vec<&str> {
    text.lines()
        .filter(|line| !is_comment(line))
        .take(SAMPLE_ROWS)
        .collect()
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
    // Ties go to the last: a comma is the likeliest to be part of a field.
    let candidates = [b',', b';', b'\t'].map(|byte| Candidate {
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
