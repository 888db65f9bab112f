//! Adjacency lists from millions of edges, which is mostly a matter of missing the cache seldom.

use super::{Lists, Side};
use crate::collections::prefetch::{AHEAD, prefetch};

/// With fewer vertices, the ends of all their lists stay in the cache.
const LEAST_SCATTERED: usize = 1 << 17;

/// How many pairs of edges in a row are looked at, to tell whether their ends are scattered.
const SAMPLES: usize = 64;

/// A block has about so many items, to stay in the cache. But blocks are filled side by side, so
/// there should be no more than about so many.
const BLOCK_ITEMS: usize = 1 << 14;
const BLOCKS: usize = 512;

/// Edges, and those of their ends, 0 or 1, that get the other in their list.
#[derive(Clone, Copy)]
struct Ends<'a, const N: usize> {
    vertices: usize,
    edges: &'a [[u32; 2]],
    owners: [usize; N],
}

impl Lists {
    /// A list of vertices for each vertex, in the order of the edges.
    pub fn of_edges(vertices: usize, edges: &[[u32; 2]], side: Side) -> Self {
        match side {
            Side::Successors => Ends::new(vertices, edges, [0]).lists(),
            Side::Predecessors => Ends::new(vertices, edges, [1]).lists(),
            Side::Neighbours => Ends::new(vertices, edges, [0, 1]).lists(),
        }
    }
}

impl<'a, const N: usize> Ends<'a, N> {
    fn new(vertices: usize, edges: &'a [[u32; 2]], owners: [usize; N]) -> Self {
        Self {
            vertices,
            edges,
            owners,
        }
    }

    fn lists(self) -> Lists {
        if !self.are_scattered() {
            return Lists::group(self.vertices, self.pairs());
        }
        let degree = (N * self.edges.len()).div_ceil(self.vertices);
        let owners = (BLOCK_ITEMS / degree).max(self.vertices / BLOCKS);
        self.by_blocks(owners.ilog2().min(u16::BITS))
    }

    /// Each owner with its item.
    fn pairs(self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let ends = move |edge: &[u32; 2]| self.owners.map(|end| (edge[end], edge[1 - end]));
        self.edges.iter().flat_map(ends)
    }

    /// Whether an edge's owners are often far from those of the edge before it.
    fn are_scattered(self) -> bool {
        if self.vertices < LEAST_SCATTERED || self.edges.len() < SAMPLES {
            return false;
        }
        let far = (LEAST_SCATTERED / 8) as u32;
        let is_leap = |[one, next]: &&[[u32; 2]; 2]| {
            let leaps = |&end: &usize| one[end].abs_diff(next[end]) >= far;
            self.owners.iter().any(leaps)
        };
        let samples = self
            .edges
            .array_windows()
            .step_by(self.edges.len() / SAMPLES);
        samples.filter(is_leap).count() >= SAMPLES / 4
    }

    /// Groups the items by blocks of 2^`bits` owners, and then each block by itself.
    fn by_blocks(self, bits: u32) -> Lists {
        debug_assert!(bits <= u16::BITS);
        let mut blocks = vec![0; (self.vertices >> bits) + 3];
        self.pairs()
            .for_each(|(owner, _)| blocks[(owner >> bits) as usize + 2] += 1);
        let mut blocks: Lists = Lists::with_counts(blocks);
        // Beside each item, which of its block's owners it belongs to.
        let mut places = vec![0; blocks.items.len()];
        self.pairs().for_each(|(owner, item)| {
            let index = blocks.append(owner >> bits, item);
            places[index] = (owner & ((1 << bits) - 1)) as u16;
            prefetch(&places, index + 2 * AHEAD);
        });
        let mut starts = vec![0; self.vertices + 1];
        let mut copy = Vec::new();
        for (block, ends) in (0..).zip(starts[1..].chunks_mut(1 << bits)) {
            let range = blocks.range(block);
            let places = &places[range.clone()];
            for &place in places {
                ends[usize::from(place)] += 1;
            }
            // Each list's end begins at its start, and moves as it is filled.
            let mut start = range.start as u32;
            for end in ends.iter_mut() {
                start += std::mem::replace(end, start);
            }
            copy.clear();
            copy.extend_from_slice(&blocks.items[range]);
            for (&place, &item) in places.iter().zip(&copy) {
                let end = &mut ends[usize::from(place)];
                blocks.items[*end as usize] = item;
                *end += 1;
            }
        }
        Lists {
            starts,
            items: blocks.items,
        }
    }
}

#[test]
fn blocks_give_each_vertex_its_items_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let vertices = rng.u32(1..100);
        let edge = |_| [rng.u32(..vertices), rng.u32(..vertices)];
        let edges: Vec<[u32; 2]> = (0..3 * vertices).map(edge).collect();
        let mut expected = vec![Vec::new(); vertices as usize];
        for &[a, b] in &edges {
            expected[a as usize].push(b);
            expected[b as usize].push(a);
        }
        let lists = Ends::new(vertices as usize, &edges, [0, 1]).by_blocks(rng.u32(..8));
        let found: Vec<&[u32]> = (0..lists.len() as u32).map(|at| &lists[at]).collect();
        assert_eq!(found, expected);
    }
}
