//! A board with gravity, and play on it.

use super::lanes::Lanes;
use super::shapes::Shapes;
use crate::collections::cells::Cells;
use crate::solve::lines::board::LineBoard;

#[derive(Debug, Clone, Copy)]
pub(super) struct Position<C> {
    /// By side.
    pub stones: [C; 2],
    /// For each side, the empty cells that would complete a set.
    pub threats: [C; 2],
    pub empty: C,
    pub mover: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Columns<L: Lanes, const SIZE: usize> {
    shapes: Vec<Shapes<L, SIZE>>,
    pub all: L::Cells,
    stacked: L::Cells,
    /// The cells that have an even number of cells over them.
    pub even: L::Cells,
    /// For each cell, all of its column.
    pub column_of: Vec<L::Cells>,
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> Columns<L, SIZE> {
    pub fn new(board: &LineBoard, kind: L) -> Self {
        let mut columns = Self {
            shapes: Shapes::of(&board.sets, kind),
            all: C::narrow(board.all()),
            stacked: C::narrow(board.stacked),
            even: C::NONE,
            column_of: Vec::new(),
        };
        for bottom in (columns.all & !columns.stacked).singles() {
            let column = bottom | columns.over(bottom);
            for cell in column.singles() {
                columns.column_of.push(column);
                columns.even |= cell.only_if(columns.over(cell).count().is_multiple_of(2));
            }
        }
        columns
    }

    #[inline(always)]
    pub fn shapes(&self) -> &[Shapes<L, SIZE>] {
        match SIZE {
            0 => &self.shapes,
            _ => &self.shapes[..1],
        }
    }

    #[inline(always)]
    pub fn just_over(&self, cells: C) -> C {
        cells << C::ONE & self.stacked
    }

    #[inline(always)]
    pub fn just_under(&self, cells: C) -> C {
        (cells & self.stacked) >> C::ONE
    }

    /// Every cell that is higher in its column than one of these.
    #[inline(always)]
    pub fn over(&self, cells: C) -> C {
        let next = self.just_over(cells);
        (self.stacked.plus(next) ^ self.stacked | next) & self.stacked
    }

    #[inline(always)]
    pub fn playable(&self, empty: C) -> C {
        empty & !self.just_over(empty)
    }

    #[inline(always)]
    fn threats_against(&self, stones: C, empty: C) -> C {
        let mut cells = C::NONE;
        for shapes in self.shapes() {
            cells |= shapes.cells(shapes.avoiding(stones) & shapes.with_few(empty)[0]);
        }
        cells & empty
    }

    pub fn position(&self, stones: [C; 2], mover: usize) -> Position<C> {
        let empty = self.all & !(stones[0] | stones[1]);
        Position {
            stones,
            threats: [1, 0].map(|other| self.threats_against(stones[other], empty)),
            empty,
            mover,
        }
    }

    #[inline(always)]
    pub fn play(&self, position: &mut Position<C>, cell: C) {
        let (mover, other) = (position.mover & 1, !position.mover & 1);
        position.stones[mover] |= cell;
        position.empty ^= cell;
        position.threats[other] &= !cell;
        position.threats[mover] = self.threats_against(position.stones[other], position.empty);
        position.mover = other;
    }
}
