//! Trees, in which the token can never turn back.
//!
//! Vertices go by their ranks here, so that each pass runs through memory in order.

use std::mem::replace;

use super::board::BareGeography;
use crate::examiner::{Result, require, require_below};

const NONE: u32 = u32::MAX;

/// Edges go in batches of so many through short loops, whose reads of memory can overlap.
const BATCH: usize = 1024;

/// The moves from a vertex that are counted so far. Only counts below two make a difference.
#[derive(Clone, Copy, Default)]
struct MoveCounts {
    moves: u8,
    wins: u8,
}

impl MoveCounts {
    fn add(&mut self, opponent_wins: bool) {
        self.moves = self.moves.saturating_add(1);
        self.wins = self.wins.saturating_add(u8::from(!opponent_wins));
    }

    fn without(self, opponent_wins: bool) -> Self {
        Self {
            moves: self.moves - 1,
            wins: self.wins - u8::from(!opponent_wins),
        }
    }

    fn mover_wins(self, misere: bool) -> bool {
        (self.wins > 0) | ((self.moves == 0) & misere)
    }
}

/// For each target that lies in a tree, whether the player to move there wins.
pub fn judge(board: &BareGeography, order: &[u32], targets: &[u32]) -> Result<Vec<Option<bool>>> {
    let misere = board.rules.misere;
    let ranks = rank(board.vertices, order)?;
    let (parents, mut is_outside) = find_parents(board, order, &ranks)?;
    // Whether the mover wins on each vertex, having come from its parent; and on that, from the
    // vertex.
    let mut below = vec![false; board.vertices];
    let mut above = vec![false; board.vertices];
    let mut counts = vec![MoveCounts::default(); board.vertices];
    for (child, &parent) in parents.iter().enumerate() {
        below[child] = counts[child].mover_wins(misere);
        if parent != NONE {
            counts[parent as usize].add(below[child]);
        }
    }
    for (child, &parent) in parents.iter().enumerate().rev() {
        if parent != NONE {
            let others = counts[parent as usize].without(below[child]);
            above[child] = others.mover_wins(misere);
            counts[child].add(above[child]);
            is_outside[child] = is_outside[parent as usize];
        }
    }
    // Where vertices burn, a move is a start in what the token leaves behind.
    let from = board.token.filter(|_| board.rules.burns_edges);
    let mover_wins = |&to: &u32| {
        let to = ranks[to as usize] as usize;
        match from.map(|token| ranks[token as usize]) {
            _ if is_outside[to] => None,
            None => Some(counts[to].mover_wins(misere)),
            Some(token) if parents.get(to) == Some(&token) => Some(below[to]),
            Some(token) => Some(above[token as usize]),
        }
    };
    Ok(targets.iter().map(mover_wins).collect())
}

/// The place of each vertex in the order. Those that are not listed come last.
fn rank(vertices: usize, order: &[u32]) -> Result<Vec<u32>> {
    require_below(order, vertices, "vertex")?;
    let mut ranks = vec![NONE; vertices];
    for (&vertex, rank) in order.iter().zip(0..) {
        require!(
            ranks[vertex as usize] == NONE,
            "vertex {vertex} stands twice"
        );
        ranks[vertex as usize] = rank;
    }
    let unlisted = ranks.iter_mut().filter(|rank| **rank == NONE);
    for (rank, next) in unlisted.zip(order.len() as u32..) {
        *rank = next;
    }
    Ok(ranks)
}

/// A listed vertex may have one neighbour of a higher rank, which is its parent. Returns those, and
/// marks the ends of each edge between two vertices that are not listed.
fn find_parents(
    board: &BareGeography,
    order: &[u32],
    ranks: &[u32],
) -> Result<(Vec<u32>, Vec<bool>)> {
    let mut parents = vec![NONE; board.vertices];
    let mut is_outside = vec![false; board.vertices];
    // Loops, repeated edges and those at the token mean nothing where vertices burn.
    let counts_every_edge = board.rules.burns_edges;
    for batch in board.edges.chunks(BATCH) {
        let mut edges = batch.to_vec();
        if !counts_every_edge {
            edges.retain(|&[a, b]| a != b && board.token != Some(a) && board.token != Some(b));
        }
        for end in edges.as_flattened_mut() {
            *end = ranks[*end as usize];
        }
        for edge in &mut edges {
            *edge = [edge[0].min(edge[1]), edge[0].max(edge[1])];
        }
        let adopt = |&[child, parent]: &[u32; 2]| replace(&mut parents[child as usize], parent);
        let earlier_parents: Vec<u32> = edges.iter().map(adopt).collect();
        for ([child, parent], earlier) in edges.into_iter().zip(earlier_parents) {
            let Some(vertex) = order.get(child as usize) else {
                is_outside[child as usize] = true;
                is_outside[parent as usize] = true;
                continue;
            };
            let is_repeat = earlier == parent && !counts_every_edge;
            require!(
                child != parent && (earlier == NONE || is_repeat),
                "vertex {vertex} has no single parent"
            );
        }
    }
    parents.truncate(order.len());
    Ok((parents, is_outside))
}
