//! Makes a script poll its budget, by adding a countdown to every loop, function and `goto`.
//!
//! Lua's own hook could do that too, but it makes every instruction twice as slow.

use super::tokens;

/// One round of a loop may copy a long string, so polls must be near each other.
const TICKS_BETWEEN_POLLS: u32 = 100;

/// A chunk that takes the function to poll with, and returns the script as a function. The script
/// must be valid Lua. Its lines keep their numbers.
pub(super) fn with_ticks(script: &str) -> String {
    let left = countdown_name(script);
    let poll = unused_name(script, "poll");
    let tick = format!(
        " {left} = {left} - 1 if {left} == 0 then {left} = {TICKS_BETWEEN_POLLS} {poll}() end "
    );

    let mut chunk =
        format!("local {left}, {poll} = {TICKS_BETWEEN_POLLS}, ... return function(...) ");
    let mut is_in_header = false;
    for token in tokens::all(script) {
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

/// The variable that counts down, which is no state of the script's own.
pub(super) fn countdown_name(script: &str) -> String {
    unused_name(script, "ticks")
}

fn unused_name(script: &str, stem: &str) -> String {
    let mut names = (0u32..).map(|number| format!("_{stem}{number}_"));
    names
        .find(|name| !script.contains(name))
        .expect("a script is finite")
}
