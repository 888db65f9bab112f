//! Geography on a forest, from every start, without adjacency lists.
//!
//! A leaf's only neighbour is the sum of its neighbours. So with one word per vertex, holding a
//! degree and that sum, leaves can be peeled off one by one. The order of peeling has children
//! before parents, which gives the value of every downward move; the reverse order gives the
//! upward ones.

use crate::collections::prefetch::{AHEAD, prefetch};
use crate::outcome::Convention;

/// The degree in the low half; the wrapping sum of the neighbours in the high half.
type Tally = u64;

fn tally_of(neighbour: u32) -> Tally {
    u64::from(neighbour) << 32 | 1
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
const HAS_MOVE: u8 = 1;
const HAS_TWO_MOVES: u8 = 2;
const HAS_WIN: u8 = 4;
const HAS_TWO_WINS: u8 = 8;
/// The mover wins here, the token having come from the parent.
const WINS_BELOW: u8 = 16;
/// The mover wins at the parent, the token having come from here.
const WINS_ABOVE: u8 = 32;

impl Forest {
    /// Roots the graph, or returns `None` if it has a cycle, a loop or a parallel edge.
    pub fn peel(vertices: usize, edges: &[[u32; 2]]) -> Option<Self> {
        if edges.len() >= vertices.max(1) {
            return None;
        }
        let mut tallies: Vec<Tally> = vec![0; vertices];
        for (index, &[a, b]) in edges.iter().enumerate() {
            edges
                .get(index + AHEAD)
                .into_iter()
                .flatten()
                .for_each(|&end| prefetch(&tallies, end as usize));
            tallies[a as usize] = tallies[a as usize].wrapping_add(tally_of(b));
            tallies[b as usize] = tallies[b as usize].wrapping_add(tally_of(a));
        }
        // A queue, not a walk up from each leaf: its reads do not wait for one another. Pushes
        // are unconditional writes, since a branch here could not be predicted.
        let mut order = vec![0; vertices + 1];
        let mut queued = 0;
        for (vertex, &tally) in tallies.iter().enumerate() {
            order[queued] = vertex as u32;
            queued += usize::from(tally as u32 == 1);
        }
        let (mut next, mut peeled, mut parents) = (0, 0, Vec::with_capacity(edges.len()));
        while next < queued {
            if next + 2 * AHEAD < queued {
                prefetch(&tallies, order[next + 2 * AHEAD] as usize);
                prefetch(
                    &tallies,
                    (tallies[order[next + AHEAD] as usize] >> 32) as usize,
                );
            }
            let leaf = order[next];
            next += 1;
            let tally = tallies[leaf as usize];
            if tally as u32 == 0 {
                continue;
            }
            let parent = (tally >> 32) as usize;
            tallies[parent] = tallies[parent].wrapping_sub(tally_of(leaf));
            order[peeled] = leaf;
            parents.push(parent as u32);
            peeled += 1;
            order[queued] = parent as u32;
            queued += usize::from(tallies[parent] as u32 == 1);
        }
        order.truncate(peeled);
        (peeled == edges.len()).then_some(Self {
            vertices,
            order,
            parents,
        })
    }

    pub fn verdicts(&self, convention: Convention) -> Verdicts<'_> {
        let stuck_wins = convention.is_misere();
        let with_move = |flags: u8, move_wins: bool| {
            let added = HAS_MOVE | (u8::from(move_wins) * HAS_WIN);
            flags | added | (flags & added) << 1
        };
        let mut flags = vec![0; self.vertices];
        let link = |flags: &[u8], index: usize, ahead: usize| {
            for vertices in [&self.order, &self.parents] {
                vertices
                    .get(ahead)
                    .into_iter()
                    .for_each(|&vertex| prefetch(flags, vertex as usize));
            }
            (self.order[index] as usize, self.parents[index] as usize)
        };
        for index in 0..self.order.len() {
            let (child, parent) = link(&flags, index, index + AHEAD);
            flags[parent] = with_move(flags[parent], !mover_wins(flags[child], stuck_wins));
        }
        for index in (0..self.order.len()).rev() {
            let (child, parent) = link(&flags, index, index.wrapping_sub(AHEAD));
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

    /// Each neighbour of a vertex, in no order, and whether moving there wins.
    pub fn moves(&self, from: u32) -> impl Iterator<Item = (u32, bool)> {
        let links = self.forest.order.iter().zip(&self.forest.parents);
        links
            .filter(move |&(&child, &parent)| child == from || parent == from)
            .map(move |(&child, &parent)| {
                let (to, verdict) = if parent == from {
                    (child, WINS_BELOW)
                } else {
                    (parent, WINS_ABOVE)
                };
                (to, self.flags[child as usize] & verdict == 0)
            })
    }
}
