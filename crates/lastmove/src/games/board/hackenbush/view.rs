//! Lays a drawing out: the ground at the bottom, and each vertex as high as it is far from there.

use super::rules::HackenbushRules;
use crate::answer::{BoardView, Spot, SpotContent, Stem, Tiling};
use crate::collections::lists::{Lists, Side};

/// Of a larger drawing, the vertices nearest to the ground are shown.
const MOST_VERTICES: usize = 200;
const MOST_EDGES: usize = 600;

/// The vertices keep their places from move to move, as those are of the whole drawing.
pub(super) fn of(rules: &HackenbushRules, is_standing: &[bool]) -> BoardView {
    let vertices = rules.is_ground.len();
    let neighbours = Lists::of_edges(vertices, &rules.ends, Side::Neighbours).sorted();
    // Breadth first. Each has the place of the one that it is reached from, and its height.
    let ground = (0..vertices as u32).filter(|&vertex| rules.is_ground[vertex as usize]);
    let mut shown = Vec::from_iter(ground.take(MOST_VERTICES).map(|vertex| (vertex, None, 0)));
    let mut places = vec![None; vertices];
    for (place, &(vertex, ..)) in shown.iter().enumerate() {
        places[vertex as usize] = Some(place);
    }
    for place in 0..MOST_VERTICES {
        let Some(&(vertex, _, height)) = shown.get(place) else {
            break;
        };
        for &next in &neighbours[vertex] {
            if places[next as usize].is_none() && shown.len() < MOST_VERTICES {
                places[next as usize] = Some(shown.len());
                shown.push((next, Some(place), height + 1));
            }
        }
    }
    let below = Vec::from_iter(shown.iter().map(|&(_, below, _)| below));
    let spot = |(&(vertex, _, height), x): (&(u32, _, i32), f64)| {
        let name = rules.graph.names.get(vertex);
        Spot::anywhere(name, [x, -f64::from(height)], SpotContent::Empty)
    };
    let stem = |edge: usize| {
        let [one, other] = rules.ends[edge].map(|end| places[end as usize]);
        Some(Stem {
            name: rules.names.get(edge).into(),
            ends: [one?, other?],
            colour: rules.drawing.colours[edge],
            is_standing: is_standing[edge],
        })
    };
    let spots = shown.iter().zip(centres(&below)).map(spot).collect();
    BoardView {
        stems: (0..is_standing.len())
            .filter_map(stem)
            .take(MOST_EDGES)
            .collect(),
        ..BoardView::new(Tiling::Drawing, spots)
    }
}

/// Each vertex of a forest in the middle under its leaves, which lie side by side. A vertex comes
/// after the one `below` it.
fn centres(below: &[Option<usize>]) -> Vec<f64> {
    let mut widths = vec![0.0; below.len()];
    for place in (0..below.len()).rev() {
        widths[place] = f64::max(widths[place], 1.0);
        if let Some(below) = below[place] {
            widths[below] += widths[place];
        }
    }
    let (mut free_on_ground, mut free_over) = (0.0, vec![0.0; below.len()]);
    let mut centres = Vec::new();
    for (place, width) in widths.into_iter().enumerate() {
        let free = below[place].map_or(&mut free_on_ground, |below| &mut free_over[below]);
        let left = std::mem::replace(free, *free + width);
        free_over[place] = left;
        centres.push(left + width / 2.0);
    }
    centres
}
