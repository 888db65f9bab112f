//! Cells whose owner is plain from their neighbours (Hayward and van Rijswijck, 2006).
//!
//! A cell is *dead* if no winning chain could ever need it. Two cells are *captured* by a side if a stone
//! of that side in either would leave the other dead.

use super::board::{DIRECTIONS, HexBoard};
use crate::collections::cells::Cells;

#[derive(Debug, Clone)]
pub(super) struct Filler<C> {
    /// For each side and direction, the cells that have an edge of that side next to them there.
    edges: [[C; 6]; 2],
}

impl<C: Cells> Filler<C> {
    pub fn new(board: &HexBoard<C>) -> Self {
        let [[top, bottom], [left, right]] = board.edges;
        let beyond =
            |step: isize, [low, high]: [C; 2]| low.only_if(step < 0) | high.only_if(step > 0);
        let upright = DIRECTIONS.map(|(_, down)| beyond(down, [top, bottom]));
        // What lies beyond a corner may count for either side, but not for both.
        let across =
            std::array::from_fn(|way| beyond(DIRECTIONS[way].0, [left, right]) & !upright[way]);
        Self {
            edges: [upright, across],
        }
    }

    /// Fills in dead and captured cells, and returns those that each side has captured.
    #[inline(always)]
    pub fn fill(&self, board: &HexBoard<C>, stones: &mut [C; 2]) -> [C; 2] {
        let mut captured = [C::NONE; 2];
        loop {
            let empty = board.all & !(stones[0] | stones[1]);
            let mut rings = [board.facing(stones[0]), board.facing(stones[1])];
            for (ring, edges) in rings.iter_mut().zip(&self.edges) {
                ring.iter_mut()
                    .zip(edges)
                    .for_each(|(cells, &edge)| *cells |= edge);
            }
            let dead = dead_among(&rings) & empty;
            if dead.any() {
                stones[0] |= dead;
                continue;
            }
            let Some((side, pair)) = captured_pair(board, &rings, empty) else {
                return captured;
            };
            stones[side] |= pair;
            captured[side] |= pair;
        }
    }
}

/// `rings` has for each side and direction the cells with a stone of that side next to them there. A
/// cell is dead beside four like stones in a row, three with an unlike one opposite, or two opposite two.
#[inline(always)]
fn dead_among<C: Cells>(rings: &[[C; 6]; 2]) -> C {
    let mut dead = C::NONE;
    for side in 0..2 {
        for first in 0..6 {
            let own = |step: usize| rings[side][(first + step) % 6];
            let other = |step: usize| rings[1 - side][(first + step) % 6];
            dead |= own(0) & own(1) & (own(2) & (own(3) | other(4)) | other(3) & other(4));
        }
    }
    dead
}

#[inline(always)]
fn captured_pair<C: Cells>(
    board: &HexBoard<C>,
    rings: &[[C; 6]; 2],
    empty: C,
) -> Option<(usize, C)> {
    for side in 0..2 {
        // The cells that a stone of this side in that direction would leave dead.
        let killed_from = |way: usize| {
            let mut rings = *rings;
            rings[side][way] = !C::NONE;
            dead_among(&rings) & empty
        };
        for way in 0..3 {
            let firsts = killed_from(way) & board.facing(killed_from(way + 3))[way];
            if firsts.any() {
                let first = firsts.lowest();
                return Some((side, first | board.facing(first)[way + 3]));
            }
        }
    }
    None
}
