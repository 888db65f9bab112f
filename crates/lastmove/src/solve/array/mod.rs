//! Dynamic programming for positions that are a few small integers.
//!
//! Values live in an array, and each position is expanded once. Of the moves that are still open,
//! the one that goes farthest is followed first, which keeps the line short.

mod cells;
mod layout;

use cells::{Cells, ON_LINE, UNKNOWN};
pub(crate) use layout::Layout;

use super::alpha_beta::{WorthBounds, margin};
use super::depth_first::RulesPool;
use super::expansion::{self, Stop};
use crate::answer::Convention;
use crate::question::{Meter, Pacer};
use crate::rules::{Effect, Feature, Integers, MoveList, Rules, Seat, Terms};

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

    fn clear_line(&mut self) {
        for frame in self.frames.drain(..) {
            self.cells.set(frame.cell, UNKNOWN);
        }
        self.open.clear();
        self.reached.clear();
    }

    #[inline]
    fn search<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        root: usize,
        pacer: &mut Pacer,
    ) -> Result<(), Stop> {
        if self
            .frames
            .first()
            .is_some_and(|paused| paused.cell != root)
        {
            self.clear_line();
        }
        let mut next = if self.frames.is_empty() {
            Some(root)
        } else {
            self.advance()?
        };
        while let Some(cell) = next {
            if pacer.is_spent_after(1 + self.listed.positions.len()) {
                return Err(Stop::Budget);
            }
            pacer.count_node();
            let stepped = self
                .enter(pool, cell, pacer.meter())
                .and_then(|()| self.advance());
            next = stepped.inspect_err(|_| self.clear_line())?;
        }
        Ok(())
    }

    /// Puts a position on the line, with those of its moves that have no value yet.
    #[inline]
    fn enter<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        cell: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (integers, seat) = self.cells.layout.position(cell);
        let position = R::of_integers(integers).expect("the rules have had such a position");
        let finish = expansion::expand(&mut pool.rules, &position, seat, &mut self.listed)?;
        if !pool.known.has_all(self.listed.features) {
            return Err(Stop::Found(self.listed.features));
        }
        let first_open = self.open.len();
        self.cells.set(cell, ON_LINE);
        self.frames.push(Frame {
            cell,
            first_open,
            first_reached: self.reached.len(),
            tally: 0,
        });
        let listed = std::mem::replace(&mut self.listed, MoveList::new());
        let tally = match self.valuation {
            Valuation::Grundy => self.add_sums(&mut pool.rules, &listed).map(|()| 0),
            _ if listed.is_empty() => {
                let is_misere = self.convention.is_misere();
                Ok(WorthBounds::at_end(finish, self.terms.is_scored, is_misere).lower)
            }
            _ => self.add_moves(&mut pool.rules, &listed, seat),
        };
        self.listed = listed;
        let frame = self.frames.last_mut().expect("it was pushed");
        frame.tally = tally?;
        let open = &mut self.open[first_open..];
        if open.len() > 1 && open.iter().all(|part| part.closes_with.is_some()) {
            open.sort_unstable_by_key(|part| part.cell.abs_diff(frame.cell));
        }
        if !open.is_empty() && self.bytes() + pool.bytes() > meter.memory() {
            self.is_unfit = true;
            return Err(Stop::Budget);
        }
        Ok(())
    }

    /// Returns the worth of the best move that has one.
    #[inline]
    fn add_moves<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        listed: &MoveList<P>,
        seat: Seat,
    ) -> Result<i64, Stop> {
        let mut best = WorthBounds::ANY.lower;
        let opponent = self.terms.opposite(seat);
        for (position, mut effect) in listed.positions.iter().zip(listed.effects()) {
            effect.points = self.convention.count(expansion::points(effect)?);
            let image = if self.terms.lacks_canonical {
                None
            } else {
                rules.canonical(position)?
            };
            let seat = if effect.again { seat } else { opponent };
            let cell = self.cell_of::<R>(image.as_ref().unwrap_or(position), seat)?;
            let value = self.cells.get(cell);
            if value <= ON_LINE {
                let closes_with = Some(0);
                self.open.push(OpenPart {
                    cell,
                    effect,
                    closes_with,
                });
                continue;
            }
            best = best.max(WorthBounds::exactly(value).before(effect).lower);
            if self.is_enough(best) {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn is_enough(&self, worth: i64) -> bool {
        self.valuation == Valuation::Outcome && worth > 0 && margin(worth).is_none()
    }

    #[inline]
    fn add_sums<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        listed: &MoveList<P>,
    ) -> Result<(), Stop> {
        // Most games have no sums, and a loop over single positions is much quicker.
        if listed.features.has(Feature::Sum) {
            self.add_each_sum(rules, listed.iter().map(|(sum, _)| sum))
        } else {
            self.add_each_sum(rules, listed.positions.iter().map(std::slice::from_ref))
        }
    }

    #[inline(always)]
    fn add_each_sum<'a, R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        mut sums: impl Iterator<Item = &'a [P]>,
    ) -> Result<(), Stop>
    where
        P: 'a,
    {
        if !self.terms.has_parts && self.terms.lacks_canonical {
            return sums.try_for_each(|sum| self.add_sum::<R>(sum));
        }
        let mut parts = std::mem::take(&mut self.parts);
        for sum in sums {
            parts.clear();
            for position in sum {
                self.add_parts(rules, position.clone(), &mut parts)?;
            }
            self.add_sum::<R>(&parts)?;
        }
        self.parts = parts;
        Ok(())
    }

    #[inline(always)]
    fn add_sum<R: Rules<Position = P>>(&mut self, sum: &[P]) -> Result<(), Stop> {
        let first = self.open.len();
        let mut valued = 0;
        for part in sum {
            let cell = self.cell_of::<R>(part, Seat::One)?;
            match self.cells.get(cell) {
                ..=ON_LINE => self.open.push(OpenPart {
                    cell,
                    effect: Effect::default(),
                    closes_with: None,
                }),
                value => valued ^= value as u32,
            }
        }
        match self.open.get_mut(first) {
            Some(last_to_close) => last_to_close.closes_with = Some(valued),
            None => self.reached.push(valued),
        }
        Ok(())
    }

    /// Closes what has a value by now, and leaves the positions that are done. Returns the cell that
    /// must be entered next, unless the root is done.
    #[inline]
    fn advance(&mut self) -> Result<Option<usize>, Stop> {
        while let Some(frame) = self.frames.last() {
            let is_open = self.open.len() > frame.first_open && !self.is_enough(frame.tally);
            let Some(&part) = self.open.last().filter(|_| is_open) else {
                self.leave()?;
                continue;
            };
            match self.cells.get(part.cell) {
                UNKNOWN => return Ok(Some(part.cell)),
                ON_LINE => return Err(Stop::Found(Feature::Cycle.into())),
                value => self.close(part, value),
            }
        }
        Ok(None)
    }

    #[inline]
    fn close(&mut self, part: OpenPart, value: i64) {
        self.open.pop();
        let tally = &mut self.frames.last_mut().expect("the part has a frame").tally;
        if self.valuation != Valuation::Grundy {
            *tally = WorthBounds::exactly(value)
                .before(part.effect)
                .lower
                .max(*tally);
            return;
        }
        *tally ^= value;
        if let Some(valued) = part.closes_with {
            self.reached.push(std::mem::take(tally) as u32 ^ valued);
        }
    }

    #[inline]
    fn leave(&mut self) -> Result<(), Stop> {
        let frame = self.frames.last().expect("a position was entered");
        let value = match self.valuation {
            Valuation::Grundy => mex(&self.reached[frame.first_reached..], &mut self.is_reached),
            Valuation::Worth | Valuation::Outcome => frame.tally,
        };
        if self.terms.is_scored {
            WorthBounds::exactly(value).check_range()?;
        }
        self.cells.set(frame.cell, value);
        self.open.truncate(frame.first_open);
        self.reached.truncate(frame.first_reached);
        self.frames.pop();
        Ok(())
    }
}

/// The least number that is not among the values. `is_reached` is scratch space.
#[inline]
fn mex(values: &[u32], is_reached: &mut Vec<bool>) -> i64 {
    if values.len() < u64::BITS as usize {
        let bits = values
            .iter()
            .fold(0, |bits, &value| bits | 1u64.unbounded_shl(value));
        return bits.trailing_ones().into();
    }
    is_reached.clear();
    is_reached.resize(values.len() + 1, false);
    for &value in values {
        is_reached[values.len().min(value as usize)] = true;
    }
    let missing = is_reached.iter().position(|&is_reached| !is_reached);
    missing.unwrap_or(values.len()) as i64
}
