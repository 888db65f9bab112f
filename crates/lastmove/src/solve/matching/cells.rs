//! New numbers that put neighbours close together in memory.
//!
//! In a long, thin graph few trees grow at a time, so each step waits for memory unless the next
//! vertex lies beside the last. Cells can be grown from hundreds of seeds at once, without that
//! wait.

use super::locality::Locality;
use super::tuning;
use crate::collections::NONE;
use crate::collections::lists::{BATCH, Lists};
use crate::collections::prefetch::prefetch;

/// Whether the graph is large and thin, and its numbers do not follow its shape.
pub(super) fn would_help(neighbours: &Lists) -> bool {
    if neighbours.len() < tuning::LEAST_RENUMBERED || Locality::of(neighbours) == Locality::Local {
        return false;
    }
    let firsts =
        (0..neighbours.len() as u32).step_by(neighbours.len().div_ceil(tuning::SHAPE_SAMPLES));
    let in_need = firsts.filter(|&first| is_thin(neighbours, first));
    2 * in_need.count() >= tuning::SHAPE_SAMPLES
}

fn is_thin(neighbours: &Lists, first: u32) -> bool {
    let mut sample = vec![first];
    let mut done = 0;
    while sample.len() < tuning::SHAPE_SAMPLE_SIZE {
        let Some(&vertex) = sample.get(done) else {
            return false;
        };
        for &other in neighbours[vertex].iter().take(tuning::SHAPE_SAMPLE_SIZE) {
            if !sample.contains(&other) {
                sample.push(other);
            }
        }
        done += 1;
    }
    let rim = sample.len() - done;
    rim * tuning::THIN_SHARE <= sample.len()
}

/// All vertices, grouped by their nearest seed and ordered by their distance from it. Those
/// that no seed reaches come last.
pub(super) fn cell_by_cell(neighbours: &Lists) -> Vec<u32> {
    let all = 0..neighbours.len() as u32;
    let spacing = neighbours.len().div_ceil(tuning::CELLS);
    let mut reached: Vec<u32> = all.clone().step_by(spacing).collect();
    let seeds = reached.len();
    let mut cells = vec![NONE; neighbours.len()];
    for (cell, &seed) in reached.iter().enumerate() {
        cells[seed as usize] = cell as u32;
    }
    let mut edges = Vec::new();
    let mut done = 0;
    while done < reached.len() {
        let end = reached.len().min(done + BATCH);
        neighbours.flatten(&reached[done..end], &mut edges);
        done = end;
        for &[_, other] in &edges {
            prefetch(&cells, other as usize);
        }
        for &[vertex, other] in &edges {
            if cells[other as usize] == NONE {
                cells[other as usize] = cells[vertex as usize];
                reached.push(other);
            }
        }
    }
    reached.extend(all.filter(|&vertex| cells[vertex as usize] == NONE));
    let cell_of = |vertex: u32| cells[vertex as usize].min(seeds as u32);
    let members = reached.iter().map(|&vertex| (cell_of(vertex), vertex));
    Lists::group(seeds + 1, members).items
}
