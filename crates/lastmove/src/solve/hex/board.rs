//! The rhombus of Hex. Side 0 joins the top to the bottom, and side 1 the left to the right.

use crate::collections::cells::Cells;

/// The steps to a cell's neighbours, in columns and rows, once round the cell.
pub(super) const DIRECTIONS: [(isize, isize); 6] =
    [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

/// Its cells are numbered row by row.
#[derive(Debug, Clone)]
pub(crate) struct HexBoard<C> {
    pub width: usize,
    pub height: usize,
    pub all: C,
    /// For each side, the cells along each of its two edges.
    pub edges: [[C; 2]; 2],
}

impl<C: Cells> HexBoard<C> {
    pub fn new(width: usize, height: usize) -> Self {
        let cells = |is_in: &dyn Fn(usize) -> bool| {
            let singles = (0..width * height).filter(|&cell| is_in(cell)).map(C::only);
            singles.fold(C::NONE, C::bitor)
        };
        let row = |row| cells(&|cell| cell / width == row);
        let column = |column| cells(&|cell| cell % width == column);
        Self {
            width,
            height,
            all: cells(&|_| true),
            edges: [[row(0), row(height - 1)], [column(0), column(width - 1)]],
        }
    }

    /// For each direction, the cells that have one of these next to them there.
    #[inline(always)]
    pub fn facing(&self, cells: C) -> [C; 6] {
        let [left, right] = self.edges[1];
        // Two shifts, since one by the whole word would overflow.
        let rest_of_row = C::narrow(self.width as u128 - 1);
        let down = |cells: C| cells << rest_of_row << C::ONE & self.all;
        let up = |cells: C| cells >> rest_of_row >> C::ONE;
        let (leftward, rightward) = ((cells & !left) >> C::ONE, (cells & !right) << C::ONE);
        [
            down(cells),
            down(leftward),
            leftward,
            up(cells),
            up(rightward),
            rightward,
        ]
    }

    #[inline(always)]
    pub fn around(&self, cells: C) -> C {
        self.facing(cells).into_iter().fold(C::NONE, C::bitor)
    }

    /// The stones that are joined to those among the seeds.
    #[inline(always)]
    pub fn group(&self, seeds: C, stones: C) -> C {
        let (mut group, mut before) = (seeds & stones, C::NONE);
        while group != before {
            before = group;
            group |= self.around(group) & stones;
        }
        group
    }

    #[inline(always)]
    pub fn joins_edges(&self, side: usize, stones: C) -> bool {
        let [one, other] = self.edges[side];
        self.group(one, stones).meets(other)
    }

    #[inline(always)]
    pub fn winner(&self, stones: &[C; 2]) -> Option<usize> {
        (0..2).find(|&side| self.joins_edges(side, stones[side]))
    }

    /// Where each cell goes when the board is turned by half a circle.
    pub fn half_turn(&self) -> Vec<usize> {
        (0..self.width * self.height).rev().collect()
    }
}
