//! Hex under normal play. Cells are numbered row by row.

use super::follow_up::cells_of;
use super::lines::image_of;
use super::strategy::BareBoard;
use crate::examiner::{Result, require};
use crate::format::ProofOutcome;

#[derive(Debug, Clone)]
pub struct BareHex {
    neighbours: Vec<u128>,
    /// The top and the bottom, which player 1 joins; and the left and the right.
    edges: [[u128; 2]; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HexPosition {
    pub stones: [u128; 2],
    pub mover: usize,
}

impl BareHex {
    pub fn new(width: usize, height: usize) -> Self {
        let cells = |is_in: &dyn Fn(isize, isize) -> bool| {
            let is_in = |&cell: &usize| is_in((cell % width) as isize, (cell / width) as isize);
            (0..width * height)
                .filter(is_in)
                .fold(0, |all, cell| all | 1 << cell)
        };
        let around = |cell: usize| {
            let (column, row) = ((cell % width) as isize, (cell / width) as isize);
            cells(&|x, y| {
                matches!(
                    (x - column, y - row),
                    (0 | 1, -1) | (-1 | 1, 0) | (-1 | 0, 1)
                )
            })
        };
        let rows = [0, height - 1].map(|row| cells(&|_, y| y == row as isize));
        let columns = [0, width - 1].map(|column| cells(&|x, _| x == column as isize));
        Self {
            neighbours: (0..width * height).map(around).collect(),
            edges: [rows, columns],
        }
    }

    fn has_won(&self, position: &HexPosition, player: usize) -> bool {
        let ([from, to], stones) = (self.edges[player], position.stones[player]);
        let (mut reached, mut fresh) = (0, from & stones);
        while fresh != 0 {
            reached |= fresh;
            let around = cells_of(fresh).fold(0, |all, cell| all | self.neighbours[cell]);
            fresh = around & stones & !reached;
        }
        reached & to != 0
    }

    fn is_empty(&self, position: &HexPosition, cell: usize) -> bool {
        cell < self.neighbours.len() && (position.stones[0] | position.stones[1]) >> cell & 1 == 0
    }
}

impl BareBoard for BareHex {
    type Position = HexPosition;

    fn result(&self, position: &HexPosition) -> Option<ProofOutcome> {
        let winner = (0..2).find(|&player| self.has_won(position, player))?;
        Some(ProofOutcome::win_if(winner == position.mover))
    }

    fn moves(&self, position: &HexPosition) -> Vec<usize> {
        let cells = 0..self.neighbours.len();
        cells
            .filter(|&cell| self.is_empty(position, cell))
            .collect()
    }

    fn after(&self, position: &HexPosition, cell: usize) -> HexPosition {
        let mut next = *position;
        next.stones[next.mover] |= 1 << cell;
        next.mover = 1 - next.mover;
        next
    }

    fn with_gift(&self, position: &HexPosition, cell: usize) -> Result<HexPosition> {
        require!(
            self.is_empty(position, cell),
            "the cell {cell} is not empty"
        );
        let mut next = *position;
        next.stones[1 - next.mover] |= 1 << cell;
        Ok(next)
    }

    fn check_symmetry(&self, images: &[usize]) -> Result<()> {
        let is_half_turn = images.iter().copied().eq((0..self.neighbours.len()).rev());
        require!(is_half_turn, "the only symmetry of Hex is the half turn");
        Ok(())
    }

    fn image(&self, position: &HexPosition, images: &[usize]) -> HexPosition {
        HexPosition {
            stones: position.stones.map(|cells| image_of(cells, images)),
            ..*position
        }
    }
}
