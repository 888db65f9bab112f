//! Keeps users' text text, wherever it is shown.

use std::borrow::Cow;
use std::fmt::Write;

/// Characters that a terminal obeys, that reorder the text around them, or that XML forbids.
fn is_command(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out control characters: `\n`, `\u{1b}`.
pub fn terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if is_command(c) {
                c.escape_default().to_string()
            } else {
                c.into()
            }
        })
        .collect::<String>()
        .into()
}

/// A CSV field. An apostrophe stands before whatever a spreadsheet would run as a formula.
pub fn csv(text: &str) -> Cow<'_, str> {
    let mut field = terminal(text);
    let is_number =
        |rest: &str| rest.parse::<f64>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit());
    if field.starts_with(['=', '+', '-', '@']) && !field.strip_prefix('-').is_some_and(is_number) {
        field.to_mut().insert(0, '\'');
    }
    if field.contains([',', '"', ';']) {
        format!("\"{}\"", field.replace('"', "\"\"")).into()
    } else {
        field
    }
}

/// A JSON string, with its quotes, that is also safe on a terminal.
pub fn json(text: &str) -> String {
    let quoted = serde_json::to_string(text).expect("any string is valid JSON");
    if !quoted.contains(is_command) {
        return quoted;
    }
    quoted.chars().fold(String::new(), |mut safe, c| {
        if is_command(c) {
            write!(safe, "\\u{:04x}", u32::from(c))
        } else {
            safe.write_char(c)
        }
        .expect("strings grow");
        safe
    })
}

/// Text for SVG and HTML, in an element or between double quotes.
pub fn xml(text: &str) -> String {
    terminal(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Text between DOT's quotes, where Graphviz reads both backslashes and entities.
pub fn dot(text: &str) -> String {
    terminal(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
