//! JSON as programs and people really write it.

use super::MAX_DEPTH;
use super::table::is_comment;
use super::text::Text;
use crate::error::Result;

impl Text {
    pub fn looks_like_json(&self) -> bool {
        let mut marks = self
            .lines()
            .filter(|line| !is_comment(line))
            .flat_map(str::bytes)
            .filter(|byte| !byte.is_ascii_whitespace());
        matches!(
            (marks.next(), marks.next()),
            (Some(b'['), Some(b'"' | b'{' | b'[' | b']')) | (Some(b'{'), Some(b'"' | b'}'))
        )
    }

    /// Blanks out comments, trailing commas and Python's `NaN` and `Infinity`, keeping every
    /// offset. Refuses deep nesting, which the parser checks only in what it builds.
    pub fn tidy_json(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.body).into_bytes();
        let (mut at, mut depth, mut comma) = (0, 0usize, None);
        while depth <= MAX_DEPTH && at < bytes.len() {
            let rest = &mut bytes[at..];
            match rest[0] {
                b'#' | b'/' | b'`' => {
                    rest.iter_mut()
                        .take_while(|byte| !b"\r\n".contains(byte))
                        .for_each(|byte| *byte = b' ');
                }
                b'"' => {
                    let mut escaped = false;
                    let closes = |&byte: &u8| {
                        !std::mem::replace(&mut escaped, false) && {
                            escaped = byte == b'\\';
                            byte == b'"'
                        }
                    };
                    at += 1 + rest[1..].iter().position(closes).unwrap_or(rest.len());
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => {
                    depth = depth.saturating_sub(1);
                    comma
                        .into_iter()
                        .for_each(|comma: usize| bytes[comma] = b' ');
                }
                _ => {
                    if let Some(word) = [&b"NaN"[..], b"Infinity"]
                        .into_iter()
                        .find(|word| rest.starts_with(word))
                    {
                        rest[..word.len()].fill(b' ');
                        rest[0] = b'0';
                    }
                }
            }
            if let Some(&byte) = bytes.get(at).filter(|byte| !byte.is_ascii_whitespace()) {
                comma = (byte == b',').then_some(at);
            }
            at += 1;
        }
        self.body = String::from_utf8(bytes).expect("whole characters were replaced");
        if depth <= MAX_DEPTH {
            Ok(())
        } else {
            Err(self.error_at(
                at - 1,
                format!("the JSON is nested deeper than the limit of {MAX_DEPTH}"),
            ))
        }
    }

    /// Parses a slice of the body.
    pub fn parse_json<'a, T: serde::Deserialize<'a>>(&'a self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            let cause = message
                .rsplit_once(" at line ")
                .map_or(&message[..], |(cause, _)| cause);
            let line: usize = part
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            self.error_at(
                self.offset_of(part) + line + error.column().saturating_sub(1),
                format!("bad JSON: {cause}"),
            )
        })
    }
}
