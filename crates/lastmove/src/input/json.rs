//! JSON as programs and people really write it.

use super::limits::MAX_DEPTH;
use super::table::rows::{is_comment, line_len};
use super::text::Text;
use crate::error::Result;

/// The numbers that Python writes and JSON lacks.
const PYTHON_NUMBERS: [&[u8]; 2] = [b"NaN", b"Infinity"];

impl Text {
    pub fn looks_like_json(&self) -> bool {
        let mut marks = self
            .lines()
            .filter(|line| !is_comment(line))
            .flat_map(str::bytes)
            .filter(|byte| !byte.is_ascii_whitespace());
        match marks.next() {
            Some(b'[') => matches!(marks.next(), Some(b'"' | b'{' | b'[' | b']')),
            Some(b'{') => matches!(marks.next(), Some(b'"' | b'}')),
            _ => false,
        }
    }

    /// Blanks out comments, trailing commas and Python's `NaN` and `Infinity`, keeping every
    /// offset. Refuses deep nesting, which the parser checks only in what it builds.
    pub fn tidy_json(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.body).into_bytes();
        let result = blank_extras(&mut bytes);
        self.body = String::from_utf8(bytes).expect("whole characters were replaced");
        result.map_err(|TooDeep { at }| {
            let cause = format!("the JSON is nested deeper than the limit of {MAX_DEPTH}");
            self.error_at(at, cause)
        })
    }

    /// Parses a slice of the body.
    pub fn parse_json<'a, T: serde::Deserialize<'a>>(&'a self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let at = self.offset_of(part) + offset_of_fault(part, &error);
            self.error_at(at, format!("bad JSON: {}", cause_of(&error)))
        })
    }
}

/// The bracket that opens one level too many.
struct TooDeep {
    at: usize,
}

fn blank_extras(bytes: &mut [u8]) -> Result<(), TooDeep> {
    let mut depth = 0usize;
    // Where the comma stands that nothing but blanks has followed.
    let mut open_comma = None;
    let mut at = 0;
    while at < bytes.len() {
        let rest = &mut bytes[at..];
        match rest[0] {
            b'#' | b'/' | b'`' => {
                let len = line_len(rest);
                rest[..len].fill(b' ');
            }
            b'"' => at += closing_quote(rest),
            b'[' | b'{' => {
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(TooDeep { at });
                }
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = open_comma {
                    bytes[comma] = b' ';
                }
            }
            _ => zero_python_number(rest),
        }
        match bytes.get(at) {
            Some(b',') => open_comma = Some(at),
            Some(byte) if byte.is_ascii_whitespace() => {}
            _ => open_comma = None,
        }
        at += 1;
    }
    Ok(())
}

/// The offset of the quote that closes the string at the start of `bytes`, or one past their end.
fn closing_quote(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at
}

/// Writes 0 over one of [`PYTHON_NUMBERS`] at the start of `bytes`.
fn zero_python_number(bytes: &mut [u8]) {
    if let Some(word) = PYTHON_NUMBERS.iter().find(|word| bytes.starts_with(word)) {
        bytes[..word.len()].fill(b' ');
        bytes[0] = b'0';
    }
}

fn offset_of_fault(json: &str, error: &serde_json::Error) -> usize {
    let lines_above = json
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = lines_above.map(str::len).sum();
    line_start + error.column().saturating_sub(1)
}

/// The parser's message without its line and column, which count from the start of the slice.
fn cause_of(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    if let Some(place) = message.rfind(" at line ") {
        message.truncate(place);
    }
    message
}
