//! Geography on a forest, from every start, without adjacency lists.
//!
//! A leaf's only neighbour is the sum of its neighbours. So with one word per vertex, holding a
//! degree and that sum, leaves can be peeled off one by one. The order of peeling has children
//! before parents, which gives the value of every downward move; the reverse order gives the
//! upward ones.

use crate::outcome::Convention;

/// The degree in the low half; the wrapping sum of the neighbours in the high half.
type Tally = u64;

fn tally_of(neighbour: u32) -> Tally {
    u64::from(neighbour) << 32 | 1
}

/// A forest, with a root chosen in each tree.
#[derive(Debug)]
pub(crate) struct Forest {
    /// Once peeled: degree 1 and the parent, or degree 0 for a root.
    tallies: Vec<Tally>,
    /// Every vertex but the roots, children before parents.
    order: Vec<u32>,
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
        for &[a, b] in edges {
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
        let (mut next, mut peeled) = (0, 0);
        while next < queued {
            let leaf = order[next];
            next += 1;
            let tally = tallies[leaf as usize];
            if tally as u32 == 0 {
                continue;
            }
            let parent = (tally >> 32) as usize;
            tallies[parent] = tallies[parent].wrapping_sub(tally_of(leaf));
            order[peeled] = leaf;
            peeled += 1;
            order[queued] = parent as u32;
            queued += usize::from(tallies[parent] as u32 == 1);
        }
        order.truncate(peeled);
        (peeled == edges.len()).then_some(Self { tallies, order })
    }

    fn parent(&self, vertex: u32) -> u32 {
        (self.tallies[vertex as usize] >> 32) as u32
    }

    pub fn judge(&self, convention: Convention) -> Verdicts<'_> {
        let stuck_wins = convention.is_misere();
        let with_move = |flags: u8, move_wins: bool| {
            let added = HAS_MOVE | (u8::from(move_wins) * HAS_WIN);
            flags | added | (flags & added) << 1
        };
        let mut flags = vec![0; self.tallies.len()];
        let parents: Vec<u32> = self.order.iter().map(|&child| self.parent(child)).collect();
        let links = || self.order.iter().zip(&parents).map(|(&child, &parent)| (child as usize, parent as usize));
        for (child, parent) in links() {
            flags[parent] = with_move(flags[parent], !mover_wins(flags[child], stuck_wins));
        }
        for (child, parent) in links().rev() {
            let below = mover_wins(flags[child], stuck_wins);
            let other_win = flags[parent] & if below { HAS_WIN } else { HAS_TWO_WINS } != 0;
            let above = other_win | (stuck_wins & (flags[parent] & HAS_TWO_MOVES == 0));
            flags[child] = with_move(flags[child], !above) | (u8::from(below) * WINS_BELOW) | (u8::from(above) * WINS_ABOVE);
        }
        Verdicts { forest: self, flags, stuck_wins }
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
        self.flags.iter().map(|&flags| mover_wins(flags, self.stuck_wins))
    }

    /// Whether moving along this edge wins for the player who does it.
    pub fn move_wins(&self, from: u32, to: u32) -> bool {
        let goes_down = self.forest.tallies[to as usize] == tally_of(from);
        let (child, verdict) = if goes_down { (to, WINS_BELOW) } else { (from, WINS_ABOVE) };
        self.flags[child as usize] & verdict == 0
    }
}
