//! Makes a script poll its budget, by adding a countdown to every loop, function and `goto`.
//!
//! Lua's own hook could do that too, but it makes every instruction twice as slow.

/// One round of a loop may copy a long string, so polls must be near each other.
const TICKS_BETWEEN_POLLS: u32 = 100;

/// A chunk that takes the function to poll with, and returns the script as a function. The script
/// must be valid Lua. Its lines keep their numbers.
pub(super) fn with_ticks(script: &str) -> String {
    let [left, poll] = ["ticks", "poll"].map(|stem| unused_name(script, stem));
    let tick = format!(
        " {left} = {left} - 1 if {left} == 0 then {left} = {TICKS_BETWEEN_POLLS} {poll}() end "
    );

    let mut chunk =
        format!("local {left}, {poll} = {TICKS_BETWEEN_POLLS}, ... return function(...) ");
    let mut rest = script;
    let mut is_in_header = false;
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_len(rest));
        if token == "goto" {
            chunk += &tick;
        }
        chunk += token;
        let ends_header = is_in_header && token == ")";
        if ends_header || token == "do" || token == "repeat" {
            chunk += &tick;
        }
        is_in_header = (is_in_header || token == "function") && !ends_header;
    }
    chunk + "\nend"
}

fn unused_name(script: &str, stem: &str) -> String {
    let mut names = (0u32..).map(|number| format!("_{stem}{number}_"));
    names
        .find(|name| !script.contains(name))
        .expect("a script is finite")
}

/// The length of the comment, string, word or other character that the text begins with.
fn token_len(text: &str) -> usize {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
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
