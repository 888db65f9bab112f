//! A line game as the searches see it: cells, winning sets and gravity.

use crate::collections::cells::Cells;
use crate::solve::isomorphisms::isomorphisms;

use super::tuning::MOST_SYMMETRIES;

/// Players claim cells in turn. Who first owns a whole set wins, and a full board ties.
#[derive(Debug, Clone)]
pub(crate) struct LineBoard {
    /// The cells are the first so many bits, up to 128.
    pub cells: usize,
    /// None is empty, and none stands twice.
    pub sets: Vec<u128>,
    /// Cell c of these can be claimed only once cell c − 1 is.
    pub stacked: u128,
}

impl LineBoard {
    pub fn all(&self) -> u128 {
        u128::MAX.unbounded_shr(128 - self.cells as u32)
    }

    pub fn playable(&self, empty: u128) -> u128 {
        empty & !(empty << 1 & self.stacked)
    }

    pub fn has_set(&self, stones: u128) -> bool {
        self.sets.iter().any(|set| set & !stones == 0)
    }

    /// Permutations of the cells that keep the sets and the gravity, but for the identity.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.cells];
        let mut colours = vec![1; self.cells];
        for cell in self.stacked.numbers() {
            neighbours[cell - 1].push(cell);
            neighbours[cell].push(cell - 1);
            colours[cell] = colours[cell - 1] + 1;
        }
        for &set in &self.sets {
            let vertex = neighbours.len();
            set.numbers().for_each(|cell| neighbours[cell].push(vertex));
            neighbours.push(set.numbers().collect());
            colours.push(0);
        }
        let mut found = isomorphisms(&neighbours, [&colours; 2], MOST_SYMMETRIES);
        found.iter_mut().for_each(|each| each.truncate(self.cells));
        found.retain(|images| !images.is_sorted());
        found
    }
}
