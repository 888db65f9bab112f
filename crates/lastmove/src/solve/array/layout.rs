//! Where in an array each position of a box has its cell.
//!
//! Cells are in the order of their positions' integers, and then of the seats.

use std::rc::Rc;

use crate::rules::{Integers, Seat};

/// Rules often mark an empty range with -1.
const LEAST: i64 = -1;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    /// As [`Integers::len`].
    len: usize,
    /// How many values each integer can have.
    extents: [usize; Integers::MOST],
    strides: [usize; Integers::MOST],
    seats: usize,
    pub cells: usize,
}

impl Layout {
    /// A box of no cells, for positions like this one.
    pub fn empty(like: Integers, has_sides: bool) -> Self {
        Self {
            len: like.len,
            extents: [0; _],
            strides: [0; _],
            seats: 1 + usize::from(has_sides),
            cells: 0,
        }
    }

    /// `None` if it is outside the box.
    #[inline(always)]
    pub fn cell(&self, position: Integers, seat: Seat) -> Option<usize> {
        let mut cell = seat.index();
        let mut is_inside = position.len == self.len;
        for axis in 0..position.len.clamp(1, Integers::MOST) {
            let offset = position.items[axis].wrapping_sub(LEAST) as u64;
            is_inside &= offset < self.extents[axis] as u64;
            cell = cell.wrapping_add((offset as usize).wrapping_mul(self.strides[axis]));
        }
        is_inside.then_some(cell)
    }

    #[inline]
    pub fn position(&self, mut cell: usize) -> (Integers, Seat) {
        let mut items = [0; Integers::MOST];
        for (item, stride) in items.iter_mut().zip(self.strides).take(self.len.max(1)) {
            *item = (cell / stride) as i64 + LEAST;
            cell %= stride;
        }
        let seat = if cell == 0 { Seat::One } else { Seat::Two };
        (
            Integers {
                len: self.len,
                items,
            },
            seat,
        )
    }

    /// A box that holds this position too, if there is one of so few cells. A side that grows
    /// doubles, so that it seldom does.
    pub fn widened(&self, position: Integers, most_cells: usize) -> Option<Self> {
        if position.len != self.len {
            return None;
        }
        let mut wider = Self {
            cells: self.seats,
            ..*self
        };
        for (axis, item) in position.as_slice().iter().enumerate().rev() {
            let offset = usize::try_from(item.checked_sub(LEAST)?).ok()?;
            if offset >= self.extents[axis] {
                wider.extents[axis] = offset.checked_add(1)?.max(2 * self.extents[axis]);
            }
            wider.strides[axis] = wider.cells;
            wider.cells = wider.cells.checked_mul(wider.extents[axis])?;
        }
        (wider.cells <= most_cells).then_some(wider)
    }

    /// All cells, in the natural order of their positions' names.
    pub fn cells_by_name(&self) -> impl Iterator<Item = usize> + use<> {
        let steps = |axis: usize| {
            let numbers = LEAST..self.extents[axis] as i64 + LEAST;
            let sorted = Integers::in_order_of_names(numbers, axis, self.len).into_iter();
            Vec::from_iter(sorted.map(|number| (number - LEAST) as usize * self.strides[axis]))
        };
        let last = self.len.max(1) - 1;
        let mut rows = vec![0];
        for steps in (0..last).map(steps) {
            let longer = |row: usize| steps.iter().map(move |step| row + step);
            rows = rows.into_iter().flat_map(longer).collect();
        }
        let in_row = steps(last)
            .into_iter()
            .flat_map(|step| step..step + self.seats);
        let in_row: Rc<[usize]> = in_row.collect();
        rows.into_iter().flat_map(move |row| {
            let in_row = Rc::clone(&in_row);
            (0..in_row.len()).map(move |index| row + in_row[index])
        })
    }

    /// How many cells lie side by side in this box and in any wider one.
    pub fn row_len(&self) -> usize {
        self.seats * self.extents[self.len.max(1) - 1]
    }

    /// Where a cell of a narrower box is in this one.
    pub fn moved(&self, cell: usize, narrower: &Self) -> usize {
        let (position, seat) = narrower.position(cell);
        self.cell(position, seat).expect("this box holds the other")
    }
}
