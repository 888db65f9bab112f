//! A token on a graph with costs. The first player wants play to end at the least total, and the second
//! wants the most, or no end.
//!
//! This is Dijkstra's algorithm from the ends backwards (Khachiyan and others, 2008). The first player's
//! position is settled by its first settled successor, and the second's only once all are settled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::answer::{Cost, Player};
use crate::collections::lists::Lists;

/// What is left of a game that ends. The first player wants less of both, the cost before the plies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Remaining {
    pub cost: Cost,
    pub plies: u64,
}

impl Remaining {
    /// Before a move of this cost.
    pub fn before(self, cost: Cost) -> Self {
        Self {
            cost: self.cost + cost,
            plies: self.plies + 1,
        }
    }
}

/// By the player to move, and by the vertex.
pub(crate) struct CheapestEnd([Vec<Option<Remaining>>; 2]);

impl CheapestEnd {
    pub fn new(vertices: usize, edges: &[[u32; 2]], costs: &[Cost]) -> Self {
        let arriving = edges.iter().zip(0u32..).map(|(&[_, to], edge)| (to, edge));
        let arriving = Lists::group(vertices, arriving);
        let mut open_moves = vec![0u32; vertices];
        for &[from, _] in edges {
            open_moves[from as usize] += 1;
        }
        // The best so far, which for the second player counts only once no move is open.
        let mut best = [vec![None; vertices], vec![None; vertices]];
        let mut ends = Vec::new();
        for vertex in (0..vertices).filter(|&vertex| open_moves[vertex] == 0) {
            for (mover, best) in best.iter_mut().enumerate() {
                best[vertex] = Some(Remaining::default());
                ends.push(Reverse((Remaining::default(), mover, vertex)));
            }
        }
        let mut queue = BinaryHeap::new();
        while let Some(Reverse((remaining, mover, vertex))) = ends.pop().or_else(|| queue.pop()) {
            if best[mover][vertex] != Some(remaining) {
                continue;
            }
            let maker = 1 - mover;
            for &edge in &arriving[vertex as u32] {
                let from = edges[edge as usize][0] as usize;
                let (offer, own) = (
                    remaining.before(costs[edge as usize]),
                    &mut best[maker][from],
                );
                if maker == Player::Second as usize {
                    *own = (*own).max(Some(offer));
                    open_moves[from] -= 1;
                    let settled = own.filter(|_| open_moves[from] == 0);
                    queue.extend(settled.map(|most| Reverse((most, maker, from))));
                } else if own.is_none_or(|least| offer < least) {
                    *own = Some(offer);
                    queue.push(Reverse((offer, maker, from)));
                }
            }
        }
        for (own, open) in best[Player::Second as usize].iter_mut().zip(open_moves) {
            *own = own.filter(|_| open == 0);
        }
        Self(best)
    }

    /// `None` if the second player can keep play going for ever.
    pub fn remaining(&self, vertex: u32, mover: Player) -> Option<Remaining> {
        self.0[mover as usize][vertex as usize]
    }
}
