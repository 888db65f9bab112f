//! Makes the canonical form of a game from those of its options, and of a sum from its terms'.
//!
//! The theory is that of Siegel's Combinatorial Game Theory (2013), chapter II.

use std::ops::Bound;

use super::number::Dyadic;
use super::store::{Calculator, FormId, SIDES, too_fine};
use super::tuning;
use crate::rules::Seat;
use crate::solve::expansion::Stop;
use crate::solve::grundy::mex;

impl Calculator<'_, '_> {
    /// The game in which Left and Right can move to these.
    pub fn game(&mut self, mut options: [Vec<FormId>; 2]) -> Result<FormId, Stop> {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        if let Some(form) = self.as_star(&options)? {
            return Ok(form);
        }
        for side in SIDES {
            self.drop_dominated(side, &mut options[side.index()])?;
        }
        if let Some(number) = self.number_between(&options)? {
            return Ok(self.store.number(number));
        }
        if let Some(form) = self.as_star(&options)? {
            return Ok(form);
        }
        let form = self.store.with_options(options, None);
        if let Some(canonical) = self.store.info(form).canonical {
            return Ok(canonical);
        }
        let canonical = match self.bypass_reversible(form)? {
            Some(options) => self.recurse(tuning::WORK_OF_COMPARISON, |calculator| {
                calculator.game(options)
            })?,
            None => form,
        };
        self.store.set_canonical(form, canonical);
        Ok(canonical)
    }

    /// If both sides have the same options, each one number plus a nimber, the mex rule applies.
    fn as_star(&mut self, options: &[Vec<FormId>; 2]) -> Result<Option<FormId>, Stop> {
        let [left, right] = options;
        let Some(&first) = left.first().filter(|_| left == right) else {
            return Ok(None);
        };
        let number = self.store.info(first).stops[0];
        let stars = left.iter().map(|&form| self.store.star_of(form, number));
        let Some(stars) = stars.collect::<Option<Vec<u32>>>() else {
            return Ok(None);
        };
        let star = mex(stars.into_iter(), &mut Vec::new());
        self.star(number, star).map(Some)
    }

    /// A number plus a nimber.
    pub(super) fn star(&mut self, number: Dyadic, star: u32) -> Result<FormId, Stop> {
        if let Some(&known) = self.store.stars.get(&(number, star)) {
            return Ok(known);
        }
        let mut lower = vec![self.store.number(number)];
        for next in 1..=star {
            let form = match self.store.stars.get(&(number, next)) {
                Some(&known) => known,
                None => self.recurse(lower.len(), |calculator| {
                    let options = [lower.clone(), lower.clone()];
                    Ok(calculator.store.with_options(options, Some(next)))
                })?,
            };
            self.store.stars.insert((number, next), form);
            lower.push(form);
        }
        Ok(lower[star as usize])
    }

    /// Keeps only the options that no other is as good as.
    fn drop_dominated(&mut self, side: Seat, options: &mut Vec<FormId>) -> Result<(), Stop> {
        let mut kept = 0;
        'options: for index in 0..options.len() {
            let form = options[index];
            for &other in &options[..kept] {
                if self.is_as_good(side, other, form)? {
                    continue 'options;
                }
            }
            let earlier = std::mem::take(&mut kept);
            for other in 0..earlier {
                if !self.is_as_good(side, form, options[other])? {
                    options[kept] = options[other];
                    kept += 1;
                }
            }
            options[kept] = form;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// The simplicity theorem: if numbers lie between the options, the game is the simplest one.
    fn number_between(&mut self, options: &[Vec<FormId>; 2]) -> Result<Option<Dyadic>, Stop> {
        let [low, high] = self.store.best_stops(options);
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return Ok(None);
        }
        let ends = [
            self.end(Seat::One, low, &options[0])?,
            self.end(Seat::Two, high, &options[1])?,
        ];
        let has_ends = matches!(ends, [Bound::Included(_), Bound::Included(_)]);
        if low.is_some() && low == high && !has_ends {
            return Ok(None);
        }
        Dyadic::simplest(ends[0], ends[1])
            .ok_or_else(too_fine)
            .map(Some)
    }

    /// One end of that range. It is a side's best stop, which is left out if an option is as good.
    fn end(
        &mut self,
        side: Seat,
        stop: Option<Dyadic>,
        options: &[FormId],
    ) -> Result<Bound<Dyadic>, Stop> {
        let Some(stop) = stop else {
            return Ok(Bound::Unbounded);
        };
        let number = self.store.number(stop);
        for &form in options {
            if self.is_as_good(side, form, number)? {
                return Ok(Bound::Excluded(stop));
            }
        }
        Ok(Bound::Included(stop))
    }

    /// Bypasses reversible moves. A move that the opponent can answer so as to stand as well as
    /// before is replaced by the moves after that answer. Returns the new options, if there was
    /// such a move.
    ///
    /// The moves of a number may be left out here: in a game that is no number, they are dominated.
    fn bypass_reversible(&mut self, form: FormId) -> Result<Option<[Vec<FormId>; 2]>, Stop> {
        let mut options = [Vec::new(), Vec::new()];
        let mut has_changed = false;
        for side in SIDES {
            for index in 0..self.store.options(form, side).len() {
                let option = self.store.options(form, side)[index];
                match self.reversing_answer(form, side, option)? {
                    Some(answer) => {
                        options[side.index()].extend(self.store.options(answer, side));
                        has_changed = true;
                    }
                    None => options[side.index()].push(option),
                }
            }
        }
        Ok(has_changed.then_some(options))
    }

    fn reversing_answer(
        &mut self,
        form: FormId,
        side: Seat,
        option: FormId,
    ) -> Result<Option<FormId>, Stop> {
        for index in 0..self.store.options(option, side.other()).len() {
            let answer = self.store.options(option, side.other())[index];
            if self.is_as_good(side.other(), answer, form)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    pub fn sum(&mut self, terms: &[FormId]) -> Result<FormId, Stop> {
        let Some((&first, rest)) = terms.split_first() else {
            return Ok(self.store.number(Dyadic::ZERO));
        };
        rest.iter()
            .try_fold(first, |sum, &term| self.add(sum, term))
    }

    /// The same game with the sides swapped.
    pub fn negative(&mut self, form: FormId) -> Result<FormId, Stop> {
        if let Some(&known) = self.store.negatives.get(&form) {
            return Ok(known);
        }
        let info = *self.store.info(form);
        let negative = match info.star {
            Some(star) => self.star(-info.stops[0], star)?,
            None => self.recurse(tuning::WORK_OF_SUM, |calculator| {
                let mut options = [Vec::new(), Vec::new()];
                for side in SIDES {
                    for option in calculator.store.options(form, side).to_vec() {
                        options[side.other().index()].push(calculator.negative(option)?);
                    }
                }
                Ok(calculator.store.with_options(options, None))
            })?,
        };
        self.store.set_canonical(negative, negative);
        self.store.negatives.insert(form, negative);
        Ok(negative)
    }

    pub fn add(&mut self, a: FormId, b: FormId) -> Result<FormId, Stop> {
        let pair = [a.min(b), a.max(b)];
        if let Some(&known) = self.store.sums.get(&pair) {
            return Ok(known);
        }
        let sum = self.recurse(tuning::WORK_OF_SUM, |calculator| {
            calculator.add_afresh(a, b)
        })?;
        self.store.sums.insert(pair, sum);
        Ok(sum)
    }

    fn add_afresh(&mut self, a: FormId, b: FormId) -> Result<FormId, Stop> {
        let info = [*self.store.info(a), *self.store.info(b)];
        if let [Some(star), Some(other_star)] = info.map(|info| info.star) {
            return self.star(info[0].stops[0] + info[1].stops[0], star ^ other_star);
        }
        let mut options = [Vec::new(), Vec::new()];
        for (moved, kept) in [(a, b), (b, a)] {
            if self.store.as_number(kept) == Some(Dyadic::ZERO) {
                return Ok(moved);
            }
            for side in SIDES {
                for index in 0..self.store.options(moved, side).len() {
                    let option = self.store.options(moved, side)[index];
                    options[side.index()].push(self.add(option, kept)?);
                }
            }
        }
        self.game(options)
    }
}
