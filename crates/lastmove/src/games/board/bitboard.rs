//! A rectangle of up to 128 cells, with a bit for each.

use std::fmt::{self, Display};

use super::grid::{Diagram, Mark};
use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::rules::Seat;
use crate::solve::symmetries::Symmetries;

pub(super) const MOST_CELLS: usize = 128;

/// Player 1's, and player 2's.
pub(super) type Stones = [u128; 2];

/// Columns to the right, and rows down.
pub(super) type Direction = [isize; 2];

pub(super) const SIDEWAYS: [Direction; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];

#[derive(Debug, Clone)]
pub(super) struct Bitboard {
    /// Its size and its holes.
    pub grid: Diagram,
    pub all: u128,
    /// The cells of the first column, and of the last.
    margins: [u128; 2],
    symmetries: Symmetries<u128>,
}

pub(super) fn bits(cells: impl Iterator<Item = usize>) -> u128 {
    cells.fold(0, |all, cell| all | 1 << cell)
}

pub(super) fn stones_of(diagram: &Diagram) -> Stones {
    [0, 1].map(|side| bits(diagram.cells(Mark::Stone(side))))
}

/// Those of the player in this seat, and then the other's. Doing it twice changes nothing.
pub(super) fn own_first(stones: &Stones, seat: Seat) -> Stones {
    [seat, seat.other()].map(|seat| stones[seat.index()])
}

impl Bitboard {
    pub fn new(diagram: &Diagram) -> Self {
        let grid = diagram.with(|_| Mark::Empty);
        let (width, height) = (grid.width, grid.height());
        let column = |column| bits((0..height).map(|row| row * width + column));
        // Its bits say whether it flips the columns, flips the rows, and swaps the two.
        let images_under = |kind: usize| {
            let image = |cell: usize| {
                let x = if kind & 1 == 0 {
                    cell % width
                } else {
                    width - 1 - cell % width
                };
                let y = if kind & 2 == 0 {
                    cell / width
                } else {
                    height - 1 - cell / width
                };
                if kind & 4 == 0 {
                    y * width + x
                } else {
                    x * width + y
                }
            };
            Vec::from_iter((0..width * height).map(image))
        };
        let keeps_holes = |images: &Vec<usize>| {
            grid.cells(Mark::Hole)
                .all(|cell| grid.marks[images[cell]] == Mark::Hole)
        };
        let kinds = 1..if width == height { 8 } else { 4 };
        Self {
            all: bits(grid.cells(Mark::Empty)),
            margins: [column(0), column(width - 1)],
            symmetries: Symmetries::new(kinds.map(images_under).filter(keeps_holes).collect()),
            grid,
        }
    }

    #[inline]
    pub fn empty(&self, stones: &Stones) -> u128 {
        self.all & !(stones[0] | stones[1])
    }

    /// The cells that lie one step from these.
    #[inline(always)]
    pub fn step(&self, cells: u128, [across, down]: Direction) -> u128 {
        let moved = match across {
            ..0 => (cells & !self.margins[0]) >> 1,
            0 => cells,
            1.. => (cells & !self.margins[1]) << 1,
        };
        let moved = match down {
            ..0 => moved.unbounded_shr(self.grid.width as u32),
            0 => moved,
            1.. => moved.unbounded_shl(self.grid.width as u32),
        };
        moved & self.all
    }

    #[inline(always)]
    pub fn beside(&self, cells: u128) -> u128 {
        let [a, b, c, d] = SIDEWAYS;
        self.step(cells, a) | self.step(cells, b) | self.step(cells, c) | self.step(cells, d)
    }

    /// Those of the cells that are joined to the seeds.
    #[inline]
    pub fn region(&self, seeds: u128, cells: u128) -> u128 {
        let (mut region, mut before) = (seeds & cells, 0);
        while region != before {
            before = region;
            region |= self.beside(region) & cells;
        }
        region
    }

    /// The regions that these cells fall into.
    #[inline]
    pub fn regions(&self, mut cells: u128) -> impl Iterator<Item = u128> {
        std::iter::from_fn(move || {
            let region = self.region(cells.lowest(), cells);
            cells ^= region;
            region.any().then_some(region)
        })
    }

    /// The least of a position's turns and mirror images.
    #[inline]
    pub fn least(&self, stones: Stones) -> Stones {
        self.symmetries.least(stones).0
    }

    /// The same stones, moved up and to the left as far as they go. The board must have no hole.
    #[inline]
    pub fn in_corner(&self, stones: Stones) -> Stones {
        let cells = stones[0] | stones[1];
        let width = self.grid.width;
        let Some(columns) = (0..width).find(|column| cells & self.margins[0] << column != 0) else {
            return stones;
        };
        let shift = cells.first() / width * width + columns;
        stones.map(|own| own >> shift)
    }

    pub fn diagram(&self, stones: &Stones) -> Diagram {
        self.grid
            .with(|cell| Mark::of(stones.map(|own| own >> cell & 1 == 1)))
    }

    pub fn name(&self, stones: &Stones) -> String {
        self.diagram(stones).text()
    }

    pub fn parse(&self, text: &str) -> Result<Stones> {
        Ok(stones_of(&self.grid.read_position(text)?))
    }

    pub fn picture(&self, stones: &Stones) -> BoardView {
        self.diagram(stones).view()
    }

    /// A cell's name, which costs nothing until it is shown.
    #[inline]
    pub fn cell(&self, cell: u128) -> impl Display {
        fmt::from_fn(move |formatter| formatter.write_str(&self.grid.cell_name(cell.first())))
    }
}

/// Where each move adds a stone for good, the player with fewer is to move.
pub(super) fn seat_by_count([x, o]: &Stones) -> Seat {
    if x.count_ones() > o.count_ones() {
        Seat::Two
    } else {
        Seat::One
    }
}
