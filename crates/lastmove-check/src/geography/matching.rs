//! Undirected geography that burns vertices, under normal play: the player to move on a vertex wins
//! exactly if every maximum matching covers it.

use super::board::BareGeography;
use crate::examiner::{Result, require, require_below};
use crate::format::MatchingStep;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Vertex {
    mate: u32,
    /// The neighbour that an exchange gives it for a mate, in place of its own.
    new_mate: u32,
    is_in_barrier: bool,
    /// The graph has the edge to each of those two.
    meets_mate: bool,
    meets_new_mate: bool,
}

/// For each target, whether the player to move there wins, if the step shows it.
pub fn judge(
    board: &BareGeography,
    step: &MatchingStep,
    targets: &[u32],
) -> Result<Vec<Option<bool>>> {
    let mut vertices = lay_out(board.vertices, step)?;
    let mut components = Components::new(board.vertices);
    for &[a, b] in board.edges.iter() {
        // The token's own vertex is gone once it has moved.
        if a == b || board.token == Some(a) || board.token == Some(b) {
            continue;
        }
        for [own, other] in [[a, b], [b, a]] {
            let vertex = &mut vertices[own as usize];
            vertex.meets_mate |= vertex.mate == other;
            vertex.meets_new_mate |= vertex.new_mate == other;
        }
        if !vertices[a as usize].is_in_barrier && !vertices[b as usize].is_in_barrier {
            components.join(a, b);
        }
    }
    let mut odd_components = 0;
    for (vertex, number) in vertices.iter().zip(0..) {
        require!(
            (vertex.mate == NONE || vertex.meets_mate)
                && (vertex.new_mate == NONE || vertex.meets_new_mate),
            "vertex {number} is paired with one that is no neighbour"
        );
        odd_components += usize::from(!vertex.is_in_barrier && components.is_odd_root(number));
    }
    // The Tutte–Berge formula: no matching leaves fewer vertices uncovered.
    let uncovered = board.vertices - 2 * step.pairs.len();
    require!(
        uncovered + step.barrier.len() == odd_components,
        "the barrier does not show the matching to be a maximum one"
    );
    let can_be_freed = follow_exchanges(&vertices, &step.exchanges)?;
    let mover_wins = |&to: &u32| {
        let root = components.root(to);
        if vertices[to as usize].is_in_barrier || !components.is_odd_root(root) {
            return Some(true);
        }
        can_be_freed[to as usize].then_some(false)
    };
    Ok(targets.iter().map(mover_wins).collect())
}

fn lay_out(count: usize, step: &MatchingStep) -> Result<Vec<Vertex>> {
    let named = step.pairs.iter().chain(&step.exchanges).flatten();
    require_below(named.chain(&step.barrier), count, "vertex")?;
    let plain = Vertex {
        mate: NONE,
        new_mate: NONE,
        is_in_barrier: false,
        meets_mate: false,
        meets_new_mate: false,
    };
    let mut vertices = vec![plain; count];
    for &[a, b] in &step.pairs {
        for [own, other] in [[a, b], [b, a]] {
            require!(
                vertices[own as usize].mate == NONE,
                "vertex {own} is paired twice"
            );
            vertices[own as usize].mate = other;
        }
    }
    for &vertex in &step.barrier {
        require!(
            !vertices[vertex as usize].is_in_barrier,
            "vertex {vertex} stands twice"
        );
        vertices[vertex as usize].is_in_barrier = true;
    }
    for &[vertex, next] in &step.exchanges {
        let mate = vertices[vertex as usize].mate;
        require!(mate != NONE, "vertex {vertex} has no mate to give up");
        vertices[mate as usize].new_mate = next;
    }
    Ok(vertices)
}

/// The vertices that some maximum matching leaves uncovered. The exchanges make trees whose roots
/// are uncovered, and the way up from a vertex is an alternating path unless it holds two mates.
fn follow_exchanges(vertices: &[Vertex], exchanges: &[[u32; 2]]) -> Result<Vec<bool>> {
    let mut is_free: Vec<bool> = vertices.iter().map(|vertex| vertex.mate == NONE).collect();
    for &[vertex, next] in exchanges {
        require!(
            !is_free[vertex as usize] && is_free[next as usize],
            "the exchange of vertex {vertex} is out of order"
        );
        is_free[vertex as usize] = true;
    }
    // Each tree is numbered so that a vertex and those below it have a run of numbers.
    let mut sizes = vec![1; vertices.len()];
    for &[vertex, next] in exchanges.iter().rev() {
        sizes[next as usize] += sizes[vertex as usize];
    }
    let mut firsts = vec![NONE; vertices.len()];
    let mut given_out = vec![1; vertices.len()];
    let mut total = 0;
    for &[vertex, next] in exchanges {
        let [vertex, next] = [vertex as usize, next as usize];
        if firsts[next] == NONE {
            firsts[next] = total;
            total += sizes[next];
        }
        firsts[vertex] = firsts[next] + given_out[next];
        given_out[next] += sizes[vertex];
    }
    for &[vertex, _] in exchanges {
        let mate = vertices[vertex as usize].mate as usize;
        let is_below_mate = firsts[vertex as usize]
            .checked_sub(firsts[mate])
            .is_some_and(|offset| offset < sizes[mate]);
        require!(
            !is_below_mate,
            "the exchanges from vertex {vertex} come back to its mate"
        );
    }
    Ok(is_free)
}

/// Union-find, with the parity of each component's size.
struct Components {
    parents: Vec<u32>,
    is_odd: Vec<bool>,
}

impl Components {
    fn new(vertices: usize) -> Self {
        Self {
            parents: (0..vertices as u32).collect(),
            is_odd: vec![true; vertices],
        }
    }

    fn root(&mut self, mut vertex: u32) -> u32 {
        while self.parents[vertex as usize] != vertex {
            let above = self.parents[self.parents[vertex as usize] as usize];
            self.parents[vertex as usize] = above;
            vertex = above;
        }
        vertex
    }

    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [self.root(a), self.root(b)];
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            self.is_odd[a.min(b) as usize] ^= self.is_odd[a.max(b) as usize];
        }
    }

    fn is_odd_root(&self, vertex: u32) -> bool {
        self.parents[vertex as usize] == vertex && self.is_odd[vertex as usize]
    }
}
