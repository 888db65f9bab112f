//! Adjacency lists by index, as in `[[1, 2], [3], [3], []]`: the vertices are the places in the array.

use crate::answer::Result;
use crate::input::decision::{Clue, Decision};
use crate::input::graph::builder::Builder;
use crate::input::graph::format::{Asked, GraphFormat};
use crate::input::graph::matrix;
use crate::input::graph::numbers::plain_number;
use crate::input::json::value::Json;
use crate::input::text::Text;

fn numbers(list: Json) -> impl Iterator<Item = Option<u32>> {
    list.items().map(|item| plain_number(&item.text()))
}

pub(super) fn decide(text: &Text, root: Json, asked: Asked, graph: &mut Builder) -> Result<bool> {
    let is_asked = asked.format == Some(GraphFormat::Adjacency);
    if asked.columns.is_some() || (asked.format.is_some() && !is_asked) {
        return Ok(false);
    }
    let (mut lists, mut largest, mut shortest, mut longest) = (0, 0, usize::MAX, 0);
    let mut have_heads = true;
    for list in root.items() {
        if !list.is_array() {
            return Ok(false);
        }
        let mut len = 0;
        for number in numbers(list) {
            let Some(number) = number else {
                return Ok(false);
            };
            largest = largest.max(number);
            len += 1;
        }
        have_heads &= numbers(list).next() == Some(Some(lists));
        (shortest, longest) = (shortest.min(len), longest.max(len));
        lists += 1;
    }
    let clue = match (shortest, longest) {
        _ if largest >= lists || have_heads => Clue::None,
        _ if is_asked => Clue::Stated,
        (0, _) | (1, 1) => Clue::Evident("not all are edges"),
        _ => Clue::likely_if(shortest < longest),
    };
    let description = "the neighbours of vertex 0, 1 and so on";
    Decision::about("the arrays")
        .or(false, Clue::Likely, "edges", "columns=1,2")
        .or(true, clue, description, "input_format=adjacency")
        .settle(text, None, &mut graph.notices)
}

pub(super) fn read(root: Json, graph: &mut Builder) {
    for (from, list) in (0..).zip(root.items()) {
        graph.lone.push(from);
        graph
            .edges
            .extend(numbers(list).flatten().map(|to| [from, to]));
    }
    matrix::state_symmetry(graph);
}
