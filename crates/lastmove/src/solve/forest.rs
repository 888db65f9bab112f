//! Geography on a forest, from every start, without adjacency lists.
//!
//! A leaf's only neighbour is the sum of its neighbours. So with one word per vertex, holding a
//! degree and that sum, leaves can be peeled off one by one. The order of peeling has children
//! before parents, which gives the value of every downward move; the reverse order gives the
//! upward ones.

use crate::collections::prefetch::{AHEAD, prefetch};
use crate::outcome::Convention;

/// A vertex's neighbours that are not peeled off yet, in one word so that one addition counts one.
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

/// A forest, with a root chosen in each tree.
#[derive(Debug)]
pub(crate) struct Forest {
    vertices: usize,
    /// Every vertex but the roots, children before parents.
    order: Vec<u32>,
    /// The parent of each of those.
    parents: Vec<u32>,
}

// What is known of a vertex: its moves and its winning moves, counted up to two, and two verdicts.
//
//   bit    5            4            3              2         1               0
//        | WINS_ABOVE | WINS_BELOW | HAS_TWO_WINS | HAS_WIN | HAS_TWO_MOVES | HAS_MOVE |
//
// Each "two" is the bit above its "one", so a shift carries a count from one to the other.
const HAS_MOVE: u8 = 1;
const HAS_TWO_MOVES: u8 = 2;
const HAS_WIN: u8 = 4;
const HAS_TWO_WINS: u8 = 8;
/// The mover wins here, the token having come from the parent.
const WINS_BELOW: u8 = 16;
/// The mover wins at the parent, the token having come from here.
const WINS_ABOVE: u8 = 32;

impl Forest {
    /// Every vertex but the roots, children before parents.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Roots the graph, or returns `None` if it has a cycle, a loop or a parallel edge.
    pub fn peel(vertices: usize, edges: &[[u32; 2]]) -> Option<Self> {
        if edges.len() >= vertices.max(1) {
            return None;
        }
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
        let mut order = vec![0; vertices + 1];
        let mut queued = 0;
        for (vertex, &sum) in sums.iter().enumerate() {
            order[queued] = vertex as u32;
            queued += usize::from(degree(sum) == 1);
        }
        // `order` holds the result in `..peeled`, and the queue in `next..queued`.
        let mut next = 0;
        let mut peeled = 0;
        let mut parents = Vec::with_capacity(edges.len());
        while next < queued {
            if next + 2 * AHEAD < queued {
                prefetch(&sums, order[next + 2 * AHEAD] as usize);
                prefetch(&sums, only_neighbour(sums[order[next + AHEAD] as usize]));
            }
            let leaf = order[next];
            next += 1;
            let sum = sums[leaf as usize];
            // The last vertex of a tree is its root.
            if degree(sum) == 0 {
                continue;
            }
            let parent = only_neighbour(sum);
            sums[parent] = sums[parent].wrapping_sub(just(leaf));
            order[peeled] = leaf;
            parents.push(parent as u32);
            peeled += 1;
            order[queued] = parent as u32;
            queued += usize::from(degree(sums[parent]) == 1);
        }
        order.truncate(peeled);
        (peeled == edges.len()).then_some(Self {
            vertices,
            order,
            parents,
        })
    }

    /// A child and its parent.
    #[inline(always)]
    fn edge(&self, index: usize) -> (usize, usize) {
        (self.order[index] as usize, self.parents[index] as usize)
    }

    /// Any index is allowed.
    #[inline(always)]
    fn prefetch_edge(&self, flags: &[u8], index: usize) {
        for ends in [&self.order, &self.parents] {
            if let Some(&vertex) = ends.get(index) {
                prefetch(flags, vertex as usize);
            }
        }
    }

    pub fn verdicts(&self, convention: Convention) -> Verdicts<'_> {
        let stuck_wins = convention.is_misere();
        let mut flags = vec![0; self.vertices];
        for index in 0..self.order.len() {
            self.prefetch_edge(&flags, index + AHEAD);
            let (child, parent) = self.edge(index);
            flags[parent] = with_move(flags[parent], !mover_wins(flags[child], stuck_wins));
        }
        for index in (0..self.order.len()).rev() {
            self.prefetch_edge(&flags, index.wrapping_sub(AHEAD));
            let (child, parent) = self.edge(index);
            let below = mover_wins(flags[child], stuck_wins);
            // If the move down to this child wins, the parent needs a second win.
            let other_win = flags[parent] & (HAS_TWO_WINS >> u8::from(below)) != 0;
            let above = other_win | (stuck_wins & (flags[parent] & HAS_TWO_MOVES == 0));
            flags[child] = with_move(flags[child], !above)
                | (u8::from(below) * WINS_BELOW)
                | (u8::from(above) * WINS_ABOVE);
        }
        Verdicts {
            forest: self,
            flags,
            stuck_wins,
        }
    }
}

/// Counts one more move.
#[inline(always)]
fn with_move(flags: u8, move_wins: bool) -> u8 {
    let added = HAS_MOVE | (u8::from(move_wins) * HAS_WIN);
    flags | added | (flags & added) << 1
}

fn mover_wins(flags: u8, stuck_wins: bool) -> bool {
    (flags & HAS_WIN != 0) | (stuck_wins & (flags & HAS_MOVE == 0))
}

/// The value of every start and every move in a forest.
#[derive(Debug)]
pub(crate) struct Verdicts<'a> {
    forest: &'a Forest,
    flags: Vec<u8>,
    stuck_wins: bool,
}

impl Verdicts<'_> {
    /// For each vertex, whether the player to move wins if play starts there.
    pub fn starts(&self) -> impl Iterator<Item = bool> {
        self.flags
            .iter()
            .map(|&flags| mover_wins(flags, self.stuck_wins))
    }

    /// The same verdicts, to be looked up a move at a time.
    pub fn by_move(self) -> MoveVerdicts {
        let mut parents = vec![None; self.flags.len()];
        for (&child, &parent) in self.forest.order.iter().zip(&self.forest.parents) {
            parents[child as usize] = Some(parent);
        }
        MoveVerdicts {
            parents,
            flags: self.flags,
        }
    }

    /// Each neighbour of a vertex, in no order, and whether moving there wins.
    pub fn moves(&self, from: u32) -> impl Iterator<Item = (u32, bool)> {
        let edges = self.forest.order.iter().zip(&self.forest.parents);
        edges.filter_map(move |(&child, &parent)| {
            if parent == from {
                Some((child, self.flags[child as usize] & WINS_BELOW == 0))
            } else if child == from {
                Some((parent, self.flags[child as usize] & WINS_ABOVE == 0))
            } else {
                None
            }
        })
    }
}

#[derive(Debug)]
pub(crate) struct MoveVerdicts {
    parents: Vec<Option<u32>>,
    flags: Vec<u8>,
}

impl MoveVerdicts {
    /// Whether the move along an edge wins.
    pub fn wins(&self, from: u32, to: u32) -> bool {
        if self.parents[to as usize] == Some(from) {
            self.flags[to as usize] & WINS_BELOW == 0
        } else {
            debug_assert_eq!(self.parents[from as usize], Some(to));
            self.flags[from as usize] & WINS_ABOVE == 0
        }
    }
}
