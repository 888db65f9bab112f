//! The colours of a drawing's edges, as files spell them.

use hashbrown::HashMap;

use crate::answer::{Colour, Result};
use crate::input::graph::Graph;

/// By its name, or its first letter.
pub(super) fn named(name: &str) -> Option<Colour> {
    let is_named = |colour: &Colour| {
        let own = colour.name();
        own.eq_ignore_ascii_case(name) || own[..1].eq_ignore_ascii_case(name)
    };
    [Colour::Blue, Colour::Red, Colour::Green]
        .into_iter()
        .find(is_named)
}

/// Of a code such as `#1f40d0`, if one of its channels is twice as strong as each other.
fn of_code(code: &str) -> Option<Colour> {
    let digits = code.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    let mut channels = [
        (red, Colour::Red),
        (green, Colour::Green),
        (blue, Colour::Blue),
    ];
    channels.sort_unstable();
    let [_, (second, _), (strongest, colour)] = channels;
    (strongest / 2 > second).then_some(colour)
}

pub(super) fn of_edges(graph: &Graph) -> Result<Vec<Colour>> {
    let read = |text: Option<&str>| match text {
        Some(text) => named(text).or_else(|| of_code(text)),
        None => Some(Colour::Green),
    };
    // The last is Pajek's name.
    graph.edge_values(
        &["color", "colour", "c"],
        "the colour blue, red or green",
        read,
    )
}

/// Whether all edges are listed both ways, but not with the same colours.
pub(super) fn differ_by_direction(graph: &Graph) -> Result<bool> {
    if !graph.has_mirrored_edges() {
        return Ok(false);
    }
    let mut surplus = HashMap::<_, i32>::new();
    for (&[from, to], colour) in graph.edges.iter().zip(of_edges(graph)?) {
        *surplus
            .entry((from.min(to), from.max(to), colour as u8))
            .or_default() += from.cmp(&to) as i32;
    }
    Ok(surplus.values().any(|&count| count != 0))
}
