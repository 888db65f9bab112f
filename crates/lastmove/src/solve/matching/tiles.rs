//! Vertices that wait for their tile's turn. A tile is a run of numbers that stays in the cache.

use std::collections::VecDeque;

pub(super) struct Tiles {
    /// A tile has 2 to this power vertices.
    bits: u32,
    waiting: Vec<Vec<u32>>,
    /// The tiles in which any wait.
    turns: VecDeque<u32>,
    current: Option<u32>,
}

impl Tiles {
    pub fn new(vertices: usize, bits: u32) -> Self {
        Self {
            bits,
            waiting: vec![Vec::new(); (vertices >> bits) + 1],
            turns: VecDeque::new(),
            current: None,
        }
    }

    /// Goes to the next tile in which any vertices wait, and gives those.
    pub fn next_turn(&mut self) -> Option<Vec<u32>> {
        self.current = self.turns.pop_front();
        Some(std::mem::take(&mut self.waiting[self.current? as usize]))
    }

    /// Takes over those of these vertices that are not in the current tile.
    #[inline(always)]
    pub fn hold_back(&mut self, vertices: &mut Vec<u32>) {
        vertices.retain(|&vertex| {
            let tile = vertex >> self.bits;
            if Some(tile) == self.current {
                return true;
            }
            let waiting = &mut self.waiting[tile as usize];
            if waiting.is_empty() {
                self.turns.push_back(tile);
            }
            waiting.push(vertex);
            false
        });
    }
}
