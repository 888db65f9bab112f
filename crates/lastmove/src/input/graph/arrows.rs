//! Arrows that people write between labels, and that must not be read as labels.

use crate::answer::quote;

pub(super) fn is_arrow(field: &str) -> bool {
    matches!(
        field,
        "-" | "--" | "->" | "-->" | "<-" | "<->" | "=>" | "<=>" | "–" | "—" | "→" | "←" | "↔"
    )
}

/// Why an arrow is refused.
pub(super) fn stray_arrow(arrow: &str) -> String {
    format!(
        "{} is no label; write one edge a line, as `a b`, or as `a -> b` on every line",
        quote(arrow)
    )
}
