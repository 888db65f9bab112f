//! Makes a script poll its budget, by adding a countdown to every loop, function and `goto`.
//!
//! Lua's own hook could do that too, but it makes every instruction twice as slow.

use super::tokens::{self, Code};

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
    for token in tokens::all(&with_unordered_next(script, &unordered)) {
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

/// Our `next` looks at every key to find the first. To ask whether a table is empty, any key will do.
///
/// So there `next` becomes `(unordered[next] or next)`. The table maps our `next` to a function that
/// gives any key, and leaves the name alone if the script has its own use for it.
fn with_unordered_next(script: &str, unordered: &str) -> String {
    tokens::rewrite(script, |code, index| {
        is_test_for_emptiness(code, index).then(|| format!("({unordered}[next] or next)"))
    })
}

/// Whether this place begins a call `next(t)` whose key is only tested, and not used.
fn is_test_for_emptiness(code: &Code, index: usize) -> bool {
    const BEFORE_CONDITION: [&str; 6] = ["if", "elseif", "while", "not", "and", "or"];
    const BEFORE_COMPARISON: [&str; 9] = [
        "if", "elseif", "while", "until", "and", "or", "return", "=", "(",
    ];

    let ["next", "(", ..] = code.from(index) else {
        return false;
    };
    let Some(closing) = code.closing(index + 1) else {
        return false;
    };
    let (call, after) = code.from(index).split_at(closing + 1 - index);
    if call.contains(&",") {
        return false;
    }
    let before = code.near(index, -1);
    match after {
        // `while next(t) do`
        ["then" | "do", ..] => BEFORE_CONDITION.contains(&before),
        // `return next(t) == nil`, or with `~=`
        ["=" | "~", "=", "nil", ..] => BEFORE_COMPARISON.contains(&before),
        _ => false,
    }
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
