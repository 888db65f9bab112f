//! Keeps users' text text, wherever it is shown.

use std::borrow::Cow;

/// Characters that a terminal obeys, that reorder the text around them, or that XML forbids.
pub(super) fn is_command(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out control characters: `\n`, `\u{1b}`.
pub fn terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_command(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe.into()
}

/// A cell's text. An apostrophe stands before whatever a spreadsheet would run as a formula.
pub fn spreadsheet(text: &str) -> Cow<'_, str> {
    let mut cell = terminal(text);
    let is_negative_number = cell.strip_prefix('-').is_some_and(|digits| {
        digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
    });
    if cell.starts_with(['=', '+', '-', '@']) && !is_negative_number {
        cell.to_mut().insert(0, '\'');
    }
    cell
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

/// An error or a notice. Only the library's own indented lines stay lines, so a label cannot forge one.
pub fn message(text: &str) -> String {
    let lines: Vec<_> = text.split("\n  ").map(terminal).collect();
    lines.join("\n  ")
}
