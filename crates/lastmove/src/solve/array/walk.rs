//! The depth-first walk that fills the array.

use super::cells::{ON_LINE, UNKNOWN};
use super::{ArraySearch, Frame, OpenPart, Valuation};
use crate::question::{Meter, Pacer};
use crate::rules::{Effect, Feature, MoveList, Rules, Seat};
use crate::solve::alpha_beta::{WorthBounds, margin};
use crate::solve::depth_first::RulesPool;
use crate::solve::expansion::{self, Stop};

impl<P: Clone> ArraySearch<P> {
    fn clear_line(&mut self) {
        for frame in self.frames.drain(..) {
            self.cells.set(frame.cell, UNKNOWN);
        }
        self.open.clear();
        self.reached.clear();
    }

    /// Values a cell, or goes on with that if the line begins there.
    #[inline]
    pub(super) fn search<R: Rules<Position = P>>(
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
