//! Splits Lua source into comments, strings, words and single other characters.

use std::ops::Range;

/// Joined, they are the script again.
pub(super) fn all(mut script: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, script) = script.split_at(token_len(script));
        (!token.is_empty()).then_some(token)
    })
}

/// A script's tokens without its spaces and comments.
pub(super) struct Code<'a>(Vec<&'a str>);

impl<'a> Code<'a> {
    pub fn of(script: &'a str) -> Self {
        Self(all(script).filter(|token| is_code(token)).collect())
    }

    /// The token so many places after this one. Past either end, it is empty.
    pub fn near(&self, index: usize, distance: isize) -> &'a str {
        let token = self.0.get(index.wrapping_add_signed(distance));
        token.copied().unwrap_or_default()
    }

    /// The tokens before this place.
    pub fn before(&self, index: usize) -> &[&'a str] {
        &self.0[..index]
    }

    /// The tokens from this place on.
    pub fn from(&self, index: usize) -> &[&'a str] {
        &self.0[index..]
    }

    pub fn places(&self) -> Range<usize> {
        0..self.0.len()
    }

    pub fn places_of<'b>(&'b self, token: &'b str) -> impl Iterator<Item = usize> + 'b {
        self.places().filter(move |&index| self.0[index] == token)
    }

    /// Whether the name at this place follows `.` or `:`. Two dots join strings.
    pub fn is_field(&self, index: usize) -> bool {
        matches!(self.near(index, -1), "." | ":") && self.near(index, -2) != "."
    }

    pub fn is_assigned(&self, index: usize) -> bool {
        self.near(index, 1) == "=" && self.near(index, 2) != "="
    }

    /// Whether any table's field of this name is read.
    pub fn reads_field(&self, name: &str) -> bool {
        let is_defined = |index| self.is_assigned(index) || self.near(index, -3) == "function";
        self.places_of(name)
            .any(|index| self.is_field(index) && !is_defined(index))
    }

    /// The place of the bracket that closes the one here.
    pub fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        (opening..self.0.len()).find(|&index| {
            depth += i32::from(self.0[index] == "(") - i32::from(self.0[index] == ")");
            depth == 0
        })
    }
}

fn is_code(token: &str) -> bool {
    !token.trim().is_empty() && !token.starts_with("--")
}

/// The script, with each token that `replace` gives another for. That gets its place in the code.
pub(super) fn rewrite(script: &str, replace: impl Fn(&Code, usize) -> Option<String>) -> String {
    let code = Code::of(script);
    let mut places = code.places();
    let mut rewritten = String::new();
    for token in all(script) {
        let place = is_code(token).then(|| places.next()).flatten();
        rewritten += place
            .and_then(|place| replace(&code, place))
            .as_deref()
            .unwrap_or(token);
    }
    rewritten
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the comment, string, word or other character that the text begins with.
fn token_len(text: &str) -> usize {
    if let Some(comment) = text.strip_prefix("--") {
        let to_line_end = || comment.find(['\n', '\r']).unwrap_or(comment.len());
        return 2 + long_bracket_len(comment).unwrap_or_else(to_line_end);
    }
    match text.chars().next() {
        Some(quote @ ('"' | '\'')) => string_len(text, quote),
        Some('[') => long_bracket_len(text).unwrap_or(1),
        Some(letter) if is_in_word(letter) => text
            .find(|letter| !is_in_word(letter))
            .unwrap_or(text.len()),
        other => other.map_or(0, char::len_utf8),
    }
}

fn string_len(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote {
            return at + 1;
        }
        if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}

/// Of `[[…]]`, `[=[…]=]` and so on, if the text begins with one.
fn long_bracket_len(text: &str) -> Option<usize> {
    let after_first = text.strip_prefix('[')?;
    let inside = after_first.trim_start_matches('=').strip_prefix('[')?;
    let opening = text.len() - inside.len();
    let closing = format!("]{}]", &text[1..opening - 1]);
    Some(opening + inside.find(&closing)? + closing.len())
}
