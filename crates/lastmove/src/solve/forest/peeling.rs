//! Takes leaves off a graph, without adjacency lists. An edge that goes is written as the leaf and
//! its parent.
//!
//! While leaves are many, sweeps over the edges take them all at once, and read little else. The
//! rest go one by one.

use std::hint::select_unpredictable;

use super::counts::TwoBitCounts;
use crate::collections::lists::Lists;
use crate::collections::prefetch::{AHEAD, prefetch};

/// Sweeps go on while they take one of this many edges.
const LEAST_YIELD: usize = 6;

/// The counts of so many vertices stay in the cache.
const MOST_CACHED: usize = 1 << 21;

/// More vertices are cut into at least so many blocks, and fewer than twice as many.
const BLOCKS: usize = 32;

/// A forest, with a root chosen in each tree.
#[derive(Debug)]
pub(crate) struct Forest {
    pub(super) vertices: usize,
    pub(super) degrees: TwoBitCounts,
    /// Each as a child and its parent, children before parents.
    pub(super) edges: Vec<[u32; 2]>,
}

/// `None` if some edges stay.
#[inline(always)]
pub(super) fn peel(vertices: usize, edges: &[[u32; 2]]) -> Option<Forest> {
    let mut left = by_pairs_of_blocks(vertices, edges);
    let mut degrees = count_degrees(vertices, &left);
    let mut peeled = Forest {
        vertices,
        edges: vec![[0; 2]; edges.len()],
        degrees: degrees.clone(),
    };
    while !left.is_empty() {
        let before = left.len();
        let room = &mut peeled.edges[edges.len() - before..];
        sweep(&mut left, &degrees, room);
        if (before - left.len()) * LEAST_YIELD < before {
            let room = &mut peeled.edges[edges.len() - left.len()..];
            return one_by_one(vertices, &left, room).then_some(peeled);
        }
        degrees = count_degrees(vertices, &left);
    }
    Some(peeled)
}

/// Edges between the same two blocks of vertices side by side. Sweeps keep that order.
#[inline(always)]
fn by_pairs_of_blocks(vertices: usize, edges: &[[u32; 2]]) -> Vec<[u32; 2]> {
    if vertices <= MOST_CACHED {
        return edges.to_vec();
    }
    let bits = (vertices / BLOCKS).ilog2();
    let blocks = (vertices >> bits) as u32 + 1;
    let with_pair = |&[a, b]: &[u32; 2]| ((a.min(b) >> bits) * blocks + (a.max(b) >> bits), [a, b]);
    Lists::group(blocks.pow(2) as usize, edges.iter().map(with_pair)).items
}

#[inline(always)]
fn count_degrees(vertices: usize, edges: &[[u32; 2]]) -> TwoBitCounts {
    let mut degrees = TwoBitCounts::new(vertices);
    for (index, &[a, b]) in edges.iter().enumerate() {
        degrees.prefetch_ends(edges, index + AHEAD);
        degrees.add_if(true, a);
        degrees.add_if(true, b);
    }
    degrees
}

/// Moves the edges of all leaves to the front of `room`. Each edge is written to both lists, since
/// a branch could not be predicted.
#[inline(always)]
fn sweep(left: &mut Vec<[u32; 2]>, degrees: &TwoBitCounts, room: &mut [[u32; 2]]) {
    let edges = &mut left[..];
    let mut kept = 0;
    for index in 0..edges.len() {
        degrees.prefetch_ends(edges, index + AHEAD);
        let [a, b] = edges[index];
        let a_stays = degrees.exceeds(a, 1);
        edges[kept] = [a, b];
        room[index - kept] = select_unpredictable(a_stays, [b, a], [a, b]);
        kept += usize::from(a_stays & degrees.exceeds(b, 1));
    }
    left.truncate(kept);
}

/// A vertex's neighbours that are left, in one word so that one addition counts one. A leaf's only
/// neighbour is their sum.
///
/// ```text
///  63                  32 31      0
/// | their sum, wrapping  | degree  |
/// ```
///
/// A bare number, so that a vector of them starts as zeroed pages.
type NeighbourSum = u64;

#[inline(always)]
fn just(neighbour: u32) -> NeighbourSum {
    u64::from(neighbour) << 32 | 1
}

#[inline(always)]
fn degree(sum: NeighbourSum) -> u32 {
    sum as u32
}

/// Means something only for a leaf.
#[inline(always)]
fn only_neighbour(sum: NeighbourSum) -> usize {
    (sum >> 32) as usize
}

/// Returns false if some edges stay.
fn one_by_one(vertices: usize, edges: &[[u32; 2]], room: &mut [[u32; 2]]) -> bool {
    let mut sums: Vec<NeighbourSum> = vec![0; vertices];
    for (index, &[a, b]) in edges.iter().enumerate() {
        if let Some(&[later_a, later_b]) = edges.get(index + AHEAD) {
            prefetch(&sums, later_a as usize);
            prefetch(&sums, later_b as usize);
        }
        sums[a as usize] = sums[a as usize].wrapping_add(just(b));
        sums[b as usize] = sums[b as usize].wrapping_add(just(a));
    }
    // A queue, not a walk up from each leaf: its reads do not wait for one another. Pushes
    // are unconditional writes, since a branch here could not be predicted.
    let mut queue = vec![0; vertices.min(2 * edges.len()) + 1];
    let mut queued = 0;
    for (vertex, &sum) in sums.iter().enumerate() {
        queue[queued] = vertex as u32;
        queued += usize::from(degree(sum) == 1);
    }
    let mut next = 0;
    let mut peeled = 0;
    while next < queued {
        if next + 2 * AHEAD < queued {
            prefetch(&sums, queue[next + 2 * AHEAD] as usize);
            prefetch(&sums, only_neighbour(sums[queue[next + AHEAD] as usize]));
        }
        let leaf = queue[next];
        next += 1;
        let sum = sums[leaf as usize];
        // The last vertex of a tree is its root.
        if degree(sum) == 0 {
            continue;
        }
        let parent = only_neighbour(sum);
        sums[parent] = sums[parent].wrapping_sub(just(leaf));
        room[peeled] = [leaf, parent as u32];
        peeled += 1;
        queue[queued] = parent as u32;
        queued += usize::from(degree(sums[parent]) == 1);
    }
    peeled == edges.len()
}

#[test]
fn a_forest_too_large_for_the_cache_is_peeled_from_its_leaves() {
    let mut rng = fastrand::Rng::with_seed(1);
    let vertices = MOST_CACHED + 1000;
    let tree = (1..vertices as u32).step_by(20);
    let edges: Vec<_> = tree
        .map(|end| [rng.u32(..end) / 20 * 20 + 1, end + 20])
        .collect();
    let peeled = peel(vertices + 20, &edges).unwrap();
    let mut is_gone = vec![false; vertices + 20];
    for &[leaf, parent] in &peeled.edges {
        assert!(!is_gone[leaf as usize] && !is_gone[parent as usize]);
        is_gone[leaf as usize] = true;
    }
    let mut found: Vec<_> = peeled
        .edges
        .iter()
        .map(|&[a, b]| [a.min(b), a.max(b)])
        .collect();
    found.sort_unstable_by_key(|&[_, later]| later);
    assert!(found == edges);
}
