//! Dynamic programming for positions that are a few small integers.
//!
//! Values live in an array, and each position is expanded once. Of the moves that are still open,
//! the one that goes farthest is followed first, which keeps the line short.

mod cells;
mod layout;
mod walk;

use cells::{Cells, ON_LINE};
pub(crate) use layout::Layout;

use super::depth_first::RulesPool;
use super::expansion::{self, Stop};
use crate::answer::Convention;
use crate::question::Meter;
use crate::rules::{Effect, Integers, MoveList, Rules, Seat, Terms};

/// The array may take 1/2 of the memory, since it is there twice while it grows.
const MEMORY_SHARE: usize = 2;

/// What the value of a position is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Valuation {
    Grundy,
    /// As in alpha-beta.
    Worth,
    /// The same, but the first win that is found will do.
    Outcome,
}

/// A position on the line.
#[derive(Debug)]
struct Frame {
    cell: usize,
    /// Where its own open parts and reached values begin.
    first_open: usize,
    first_reached: usize,
    /// The best worth so far, or the Nim sum of the move that is being valued.
    tally: i64,
}

/// A position after a move, or a part of it, that had no value yet.
#[derive(Debug, Clone, Copy)]
struct OpenPart {
    cell: usize,
    effect: Effect,
    /// For the last part of a move: the Nim sum of the parts that had values.
    closes_with: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct ArraySearch<P> {
    pub valuation: Valuation,
    /// A position has turned out not to fit, so that this search cannot go on.
    pub is_unfit: bool,
    terms: Terms,
    convention: Convention,
    cells: Cells,
    most_cells: usize,
    frames: Vec<Frame>,
    open: Vec<OpenPart>,
    /// The Grundy values of the moves of all frames.
    reached: Vec<u32>,
    /// Scratch space.
    listed: MoveList<P>,
    parts: Vec<P>,
    is_reached: Vec<bool>,
}

impl<P: Clone> ArraySearch<P> {
    pub fn new(
        terms: &Terms,
        convention: Convention,
        valuation: Valuation,
        like: Integers,
    ) -> Self {
        Self {
            valuation,
            is_unfit: false,
            terms: terms.clone(),
            convention,
            cells: Cells::new(Layout::empty(like, terms.has_sides())),
            most_cells: 0,
            frames: Vec::new(),
            open: Vec::new(),
            reached: Vec::new(),
            listed: MoveList::new(),
            parts: Vec::new(),
            is_reached: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let line = size_of_val(&self.frames[..]) + size_of_val(&self.open[..]);
        self.cells.bytes() + 2 * (line + size_of_val(&self.reached[..]))
    }

    pub fn layout(&self) -> Layout {
        self.cells.layout
    }

    /// Each cell that has a value, with that value, in the order of their names.
    pub fn values(&self) -> impl Iterator<Item = (usize, i64)> {
        let all = self
            .cells
            .layout
            .cells_by_name()
            .map(|cell| (cell, self.cells.get(cell)));
        all.filter(|&(_, value)| value > ON_LINE)
    }

    /// The value of a sum, if it is known. Only for Grundy values may it have several parts.
    pub fn known<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        sum: &[P],
        seat: Seat,
    ) -> Result<Option<i64>, Stop> {
        let mut total = 0;
        for part in self.split(rules, sum)? {
            let cell = R::integers(&part).and_then(|part| self.cells.layout.cell(part, seat));
            match cell.map(|cell| self.cells.get(cell)) {
                Some(value) if value > ON_LINE => total ^= value,
                _ => return Ok(None),
            }
        }
        Ok(Some(total))
    }

    /// Values each of some sums, and hands the values to `take`. A search that the budget has
    /// stopped goes on where it was, if it is asked the same again.
    pub fn value_each<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        sums: impl Iterator<Item = impl AsRef<[P]>>,
        seat: Seat,
        meter: &Meter,
        mut take: impl FnMut(i64),
    ) -> Result<(), Stop> {
        self.most_cells = meter.memory() / MEMORY_SHARE / size_of::<i64>();
        let mut pacer = meter.pacer();
        let mut roots = Vec::new();
        for sum in sums {
            for position in sum.as_ref() {
                self.add_parts(&mut pool.rules, position.clone(), &mut roots)?;
            }
            let mut total = 0;
            for root in roots.drain(..) {
                let cell = self.cell_of::<R>(&root, seat)?;
                if self.cells.get(cell) <= ON_LINE {
                    self.search(pool, cell, &mut pacer)?;
                }
                // The search may have moved the cells.
                let cell = self.cell_of::<R>(&root, seat)?;
                total ^= self.cells.get(cell);
            }
            take(total);
        }
        Ok(())
    }

    fn split(&self, rules: &mut impl Rules<Position = P>, sum: &[P]) -> Result<Vec<P>, Stop> {
        let mut parts = Vec::new();
        for position in sum {
            self.add_parts(rules, position.clone(), &mut parts)?;
        }
        Ok(parts)
    }

    #[inline(always)]
    fn add_parts(
        &self,
        rules: &mut impl Rules<Position = P>,
        position: P,
        parts: &mut Vec<P>,
    ) -> Result<(), Stop> {
        let has_parts = self.terms.has_parts && self.valuation == Valuation::Grundy;
        Ok(expansion::split(rules, position, has_parts, parts)?)
    }

    #[inline(always)]
    fn cell_of<R: Rules<Position = P>>(&mut self, position: &P, seat: Seat) -> Result<usize, Stop> {
        let integers = R::integers(position);
        match integers.and_then(|integers| self.cells.layout.cell(integers, seat)) {
            Some(cell) => Ok(cell),
            None => self.make_room::<R>(position, seat),
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room<R: Rules<Position = P>>(
        &mut self,
        position: &P,
        seat: Seat,
    ) -> Result<usize, Stop> {
        let narrower = self.cells.layout;
        let widened = |integers| narrower.widened(integers, self.most_cells);
        let Some(layout) = R::integers(position).and_then(widened) else {
            self.is_unfit = true;
            return Err(Stop::Budget);
        };
        self.cells.widen(layout);
        let on_line = self.frames.iter_mut().map(|frame| &mut frame.cell);
        for cell in on_line.chain(self.open.iter_mut().map(|part| &mut part.cell)) {
            *cell = layout.moved(*cell, &narrower);
        }
        self.cell_of::<R>(position, seat)
    }
}
