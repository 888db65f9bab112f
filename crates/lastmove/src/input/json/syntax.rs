//! JSON as programs and people really write it.

use serde::de::IgnoredAny;

use super::value::{Items, Json};
use crate::answer::Result;
use crate::input::limits::MAX_DEPTH;
use crate::input::table::comments::is_comment;
use crate::input::table::rows::line_len;
use crate::input::text::Text;

/// The numbers that Python writes and JSON lacks.
const PYTHON_NUMBERS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

/// What begins a comment, or a fence from Markdown, that runs to the end of its line.
const LINE_COMMENTS: [&[u8]; 3] = [b"//", b"#", b"```"];

impl Text {
    pub fn looks_like_json(&self) -> bool {
        let mut body = self.body.trim_start();
        if let Some((_, after)) = body
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
        {
            body = after;
        }
        let mut marks = body
            .split(['\n', '\r'])
            .filter(|line| !is_comment(line.trim()))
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
        result.map_err(|fault| self.error_at(fault.at, fault.cause))
    }

    /// The values in a tidy text, once its syntax is checked: one, or one on each line.
    pub fn json_values(&self) -> Result<Items<'_>> {
        let values = serde_json::Deserializer::from_str(&self.body).into_iter::<IgnoredAny>();
        for value in values {
            value.map_err(|error| {
                let at = offset_of_fault(&self.body, &error);
                self.error_at(at, format!("bad JSON: {}", cause_of(&error)))
            })?;
        }
        Ok(Items(&self.body))
    }
}

impl<'a> Items<'a> {
    /// The value, if there is just one.
    pub fn only(&self) -> Option<Json<'a>> {
        let mut values = self.clone();
        values.next().filter(|_| values.next().is_none())
    }
}

struct JsonFault {
    at: usize,
    cause: String,
}

fn blank_extras(bytes: &mut [u8]) -> Result<(), JsonFault> {
    let mut depth = 0usize;
    // Where the comma stands that nothing but blanks has followed.
    let mut open_comma = None;
    let mut at = 0;
    while at < bytes.len() {
        let rest = &mut bytes[at..];
        let first = rest[0];
        match first {
            b'#' | b'/' | b'`' => {
                let len = comment_len(rest).map_err(|cause| JsonFault { at, cause })?;
                blank(&mut rest[..len]);
            }
            b'"' => at += closing_quote(rest),
            b'[' | b'{' => {
                depth += 1;
                if depth > MAX_DEPTH {
                    let cause = format!("the JSON is nested deeper than the limit of {MAX_DEPTH}");
                    return Err(JsonFault { at, cause });
                }
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = open_comma {
                    bytes[comma] = b' ';
                }
            }
            _ if hide_python_number(rest) => at += 1,
            _ => {}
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

/// The length of the comment at the start of `bytes`, or 0 to leave a stray mark to the parser.
fn comment_len(bytes: &[u8]) -> Result<usize, String> {
    if LINE_COMMENTS.iter().any(|mark| bytes.starts_with(mark)) {
        return Ok(line_len(bytes));
    }
    let Some(inside) = bytes.strip_prefix(b"/*") else {
        return Ok(0);
    };
    match memchr::memmem::find(inside, b"*/") {
        Some(len) => Ok(len + "/**/".len()),
        None => Err("a comment opens here and is never closed".into()),
    }
}

/// Writes spaces over all but line ends, so that lines keep their numbers.
fn blank(bytes: &mut [u8]) {
    for byte in bytes {
        if !matches!(byte, b'\n' | b'\r') {
            *byte = b' ';
        }
    }
}

/// Writes `{}` over one of [`PYTHON_NUMBERS`] if `bytes` starts with one. That names nothing,
/// where a number would be some other vertex's label.
fn hide_python_number(bytes: &mut [u8]) -> bool {
    let Some(word) = PYTHON_NUMBERS.iter().find(|word| bytes.starts_with(word)) else {
        return false;
    };
    blank(&mut bytes[..word.len()]);
    bytes[..2].copy_from_slice(b"{}");
    true
}

fn offset_of_fault(json: &str, error: &serde_json::Error) -> usize {
    let lines_above = json
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = lines_above.map(str::len).sum();
    line_start + error.column().saturating_sub(1)
}

/// The parser's message without its line and column, which the error has in its own way.
fn cause_of(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    if let Some(place) = message.rfind(" at line ") {
        message.truncate(place);
    }
    message
}
