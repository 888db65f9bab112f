//! Trees, in which the token can never turn back.

use super::board::Board;
use crate::examiner::{Result, require, require_below};

const UNLISTED: u32 = u32::MAX;

/// The moves from a vertex that are counted so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    moves: u32,
    wins: u32,
}

impl Tally {
    fn add(&mut self, opponent_wins: bool) {
        self.moves += 1;
        self.wins += u32::from(!opponent_wins);
    }

    fn without(self, opponent_wins: bool) -> Self {
        Self {
            moves: self.moves - 1,
            wins: self.wins - u32::from(!opponent_wins),
        }
    }

    fn mover_wins(self, misere: bool) -> bool {
        self.wins > 0 || (self.moves == 0 && misere)
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    rank: u32,
    parent: u32,
    tally: Tally,
    /// An edge of its component joins two vertices that are not listed.
    is_outside: bool,
}

/// For each target that lies in a tree, whether the player to move there wins.
pub fn judge(board: &Board, order: &[u32], targets: &[u32]) -> Result<Vec<Option<bool>>> {
    let misere = board.rules.misere;
    let mut vertices = find_parents(board, order)?;
    for &child in order {
        let Vertex { parent, tally, .. } = vertices[child as usize];
        if parent != UNLISTED {
            vertices[parent as usize]
                .tally
                .add(tally.mover_wins(misere));
        }
    }
    // Whether the mover wins on each vertex, having come from its parent; and on that, from the vertex.
    let below: Vec<bool> = vertices
        .iter()
        .map(|vertex| vertex.tally.mover_wins(misere))
        .collect();
    let mut above = vec![false; board.vertices];
    for &child in order.iter().rev() {
        let child = child as usize;
        if let Some(&parent) = vertices.get(vertices[child].parent as usize) {
            above[child] = parent.tally.without(below[child]).mover_wins(misere);
            vertices[child].tally.add(above[child]);
            vertices[child].is_outside = parent.is_outside;
        }
    }
    let mover_wins = |&to: &u32| {
        let target = vertices[to as usize];
        // Where vertices burn, a move is a start in what the token leaves behind.
        match board.token.filter(|_| board.rules.burns_edges) {
            _ if target.is_outside => None,
            None => Some(target.tally.mover_wins(misere)),
            Some(token) if target.parent == token => Some(below[to as usize]),
            Some(token) => Some(above[token as usize]),
        }
    };
    Ok(targets.iter().map(mover_wins).collect())
}

/// A listed vertex may have one neighbour that is listed later or not at all, which is its parent.
fn find_parents(board: &Board, order: &[u32]) -> Result<Vec<Vertex>> {
    require_below(order, board.vertices, "vertex")?;
    let unlisted = Vertex {
        rank: UNLISTED,
        parent: UNLISTED,
        tally: Tally::default(),
        is_outside: false,
    };
    let mut vertices = vec![unlisted; board.vertices];
    for (&vertex, rank) in order.iter().zip(0..) {
        require!(
            vertices[vertex as usize].rank == UNLISTED,
            "vertex {vertex} stands twice"
        );
        vertices[vertex as usize].rank = rank;
    }
    // Loops, repeated edges and those at the token mean nothing where vertices burn.
    let counts_every_edge = board.rules.burns_edges;
    for &[a, b] in board.edges.iter() {
        let is_at_token = board.token == Some(a) || board.token == Some(b);
        if !counts_every_edge && (a == b || is_at_token) {
            continue;
        }
        let is_in_order = vertices[a as usize].rank < vertices[b as usize].rank;
        let [child, parent] = if is_in_order { [a, b] } else { [b, a] };
        let own = &mut vertices[child as usize];
        if own.rank == UNLISTED {
            own.is_outside = true;
            vertices[parent as usize].is_outside = true;
            continue;
        }
        let is_repeat = own.parent == parent && !counts_every_edge;
        require!(
            a != b && (own.parent == UNLISTED || is_repeat),
            "vertex {child} has no single parent"
        );
        own.parent = parent;
    }
    Ok(vertices)
}
