//! A chain's keys as a graph.

use hashbrown::HashMap;

use super::board::Board;
use crate::map::{Map, Terrain};
use crate::meter::Meter;
use crate::outcome::Convention;
use crate::solve::search::Goal;

/// The core of the position, or all its words where the reductions leave none.
pub(super) fn draw(
    board: &Board,
    marked: Option<&str>,
    most: usize,
    convention: Convention,
    meter: &Meter,
) -> Map {
    let keyed = &board.keyed;
    let core = if board.reuse {
        Vec::new()
    } else {
        board.trails.survey(convention).core
    };
    let mut left: HashMap<_, _> = core
        .iter()
        .map(|&(head, place, count)| ([head, place], count))
        .collect();
    // A word that allows several keys is drawn to the first, and one that allows none is not drawn.
    let ends = |word: usize| {
        Some([
            keyed.ends[word][0],
            *keyed.tails[keyed.ends[word][1] as usize].first()?,
        ])
    };
    let marked = marked.and_then(|text| keyed.find(text));
    let mut is_shown = |word: usize| {
        let left = left
            .get_mut(&[keyed.ends[word][0], board.place_after(word as u32)])
            .filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some() || core.is_empty() || marked == Some(word)
    };
    let words = marked
        .into_iter()
        .chain((0..keyed.words.len()).filter(|&word| Some(word) != marked));
    let words: Vec<_> = words
        .filter(|&word| !board.is_used[word] && is_shown(word))
        .filter_map(|word| Some((ends(word)?, word)))
        .collect();
    let edges: Vec<_> = words.iter().map(|&(ends, _)| ends).collect();
    let terrain = Terrain {
        vertices: keyed.keys.len(),
        edges: &edges,
        is_directed: true,
        here: board.allowed().unwrap_or_default(),
        marked: marked.and_then(ends).map(|[head, tail]| (Some(head), tail)),
        keeps_lone: false,
    };
    let (mut map, keys) = terrain.cut(most);
    let examples: HashMap<_, _> = words.into_iter().rev().collect();
    for link in &mut map.links {
        link.example = examples
            .get(&[keys[link.from], keys[link.to]])
            .map(|&word| keyed.words.get(word).to_owned());
    }
    let steps: Vec<u32> = keys
        .iter()
        .map(|&key| {
            board
                .trails
                .network
                .jump_step(board.key_places[key as usize])
        })
        .collect();
    let outcomes = board.decide(&steps, convention, Goal::All, meter).0;
    for ((place, key), outcome) in map.places.iter_mut().zip(keys).zip(outcomes) {
        (place.name, place.outcome) = (keyed.keys.get(key as usize).to_owned(), outcome);
    }
    Map {
        is_core: !core.is_empty(),
        ..map
    }
}
