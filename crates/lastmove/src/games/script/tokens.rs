//! Splits Lua source into comments, strings, words and single other characters.

/// Joined, they are the script again.
pub(super) fn all(mut script: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, script) = script.split_at(token_len(script));
        (!token.is_empty()).then_some(token)
    })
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
