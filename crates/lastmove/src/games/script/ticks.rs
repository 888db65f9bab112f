//! Makes a script poll its budget, by adding a countdown to every loop, function and `goto`.
//!
//! Lua's own hook could do that too, but it makes every instruction twice as slow.

use super::tokens;

/// One round of a loop may copy a long string, so polls must be near each other.
const TICKS_BETWEEN_POLLS: u32 = 100;

/// A chunk that takes the function to poll with and the table of `order.lua`, and returns the script
/// as a function. The script must be valid Lua. Its lines keep their numbers.
pub(super) fn with_ticks(script: &str) -> String {
    let [left, poll, unordered] = added_names(script);
    let tick = format!(
        " {left} = {left} - 1 if {left} == 0 then {left} = {TICKS_BETWEEN_POLLS} {poll}() end "
    );

    let mut chunk = format!(
        "local {left}, {poll}, {unordered} = {TICKS_BETWEEN_POLLS}, ... return function(...) "
    );
    let mut is_in_header = false;
    for token in tokens::all(&with_quick_tests(script, &unordered)) {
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

/// Asking whether a table is empty needs no order of its keys, which would take a look at them all.
fn with_quick_tests(script: &str, unordered: &str) -> String {
    tokens::rewrite(script, |code, index| {
        let is_call = code.near(index, 0) == "next" && code.near(index, 1) == "(";
        let end = is_call.then(|| code.closing(index + 1))??;
        let has_one_argument = (index..end).all(|inside| code.near(inside, 0) != ",");
        let before = code.near(index, -1);
        let after = [1, 2, 3].map(|distance| code.near(end, distance));
        let is_compared = matches!(after, ["=" | "~", "=", "nil"])
            && matches!(
                before,
                "if" | "elseif" | "while" | "until" | "and" | "or" | "return" | "=" | "("
            );
        let is_condition = matches!(before, "if" | "elseif" | "while" | "not" | "and" | "or")
            && matches!(after[0], "then" | "do");
        // The name may be the script's own for something else.
        (has_one_argument && (is_compared || is_condition))
            .then(|| format!("({unordered}[next] or next)"))
    })
}

/// The variables that are added to the script, which are no state of its own.
pub(super) fn added_names(script: &str) -> [String; 3] {
    ["ticks", "poll", "unordered"].map(|stem| unused_name(script, stem))
}

fn unused_name(script: &str, stem: &str) -> String {
    let mut names = (0u32..).map(|number| format!("_{stem}{number}_"));
    names
        .find(|name| !script.contains(name))
        .expect("a script is finite")
}
