//! Makes the canonical form of a game from those of its options, and of a sum from its terms'.
//!
//! The theory is that of Siegel's Combinatorial Game Theory (2013), chapter II.

use super::number::{End, Number};
use super::store::{Calculator, Form, too_fine};
use crate::rules::Seat;
use crate::solve::grundy::mex;
use crate::solve::referee::Stop;

const SIDES: [Seat; 2] = [Seat::One, Seat::Two];

impl Calculator<'_, '_> {
    /// The game in which Left and Right can move to these.
    pub fn game(&mut self, mut options: [Vec<Form>; 2]) -> Result<Form, Stop> {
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
        if let Some(canonical) = self.store.facts(form).canonical {
            return Ok(canonical);
        }
        let canonical = match self.bypass_reversible(form)? {
            Some(options) => self.deeper(8, |calculator| calculator.game(options))?,
            None => form,
        };
        self.store.set_canonical(form, canonical);
        Ok(canonical)
    }

    /// Where both sides have the same nimbers beside one number, the rule of the least missing holds.
    fn as_star(&mut self, options: &[Vec<Form>; 2]) -> Result<Option<Form>, Stop> {
        let [left, right] = options;
        let Some(&first) = left.first().filter(|_| left == right) else {
            return Ok(None);
        };
        let number = self.store.facts(first).stops[0];
        let mut stars = Vec::new();
        for &form in left {
            let facts = self.store.facts(form);
            match facts.star {
                Some(star) if facts.stops[0] == number => stars.push(star),
                _ => return Ok(None),
            }
        }
        self.star(number, mex(stars.into_iter(), &mut Vec::new()))
            .map(Some)
    }

    /// A number plus a nimber.
    pub(super) fn star(&mut self, number: Number, star: u32) -> Result<Form, Stop> {
        if let Some(&known) = self.store.stars.get(&(number, star)) {
            return Ok(known);
        }
        let mut lower = vec![self.store.number(number)];
        for next in 1..=star {
            let form = match self.store.stars.get(&(number, next)) {
                Some(&known) => known,
                None => self.deeper(lower.len(), |calculator| {
                    Ok(calculator
                        .store
                        .with_options([lower.clone(), lower.clone()], Some(next)))
                })?,
            };
            self.store.stars.insert((number, next), form);
            lower.push(form);
        }
        Ok(lower[star as usize])
    }

    /// Keeps only the options that no other is as good as.
    fn drop_dominated(&mut self, side: Seat, options: &mut Vec<Form>) -> Result<(), Stop> {
        let mut kept = 0;
        'options: for index in 0..options.len() {
            let form = options[index];
            for &other in &options[..kept] {
                if self.is_as_good(side, other, form)? {
                    continue 'options;
                }
            }
            let rivals = std::mem::take(&mut kept);
            for rival in 0..rivals {
                if !self.is_as_good(side, form, options[rival])? {
                    options[kept] = options[rival];
                    kept += 1;
                }
            }
            options[kept] = form;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// If there are numbers that no option of either side is as good as, the game is the simplest.
    fn number_between(&mut self, options: &[Vec<Form>; 2]) -> Result<Option<Number>, Stop> {
        let stop = |form: &Form, side: Seat| self.store.facts(*form).stops[side.index()];
        let low = options[0].iter().map(|form| stop(form, Seat::Two)).max();
        let high = options[1].iter().map(|form| stop(form, Seat::One)).min();
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return Ok(None);
        }
        let ends = [
            self.end(Seat::One, low, &options[0])?,
            self.end(Seat::Two, high, &options[1])?,
        ];
        if low.is_some() && low == high && !matches!(ends, [End::With(_), End::With(_)]) {
            return Ok(None);
        }
        Number::simplest(ends[0], ends[1])
            .ok_or_else(too_fine)
            .map(Some)
    }

    /// Whether the best stop of a side's options is itself such a number.
    fn end(&mut self, side: Seat, stop: Option<Number>, options: &[Form]) -> Result<End, Stop> {
        let Some(stop) = stop else {
            return Ok(End::Open);
        };
        let number = self.store.number(stop);
        for &form in options {
            if self.is_as_good(side, form, number)? {
                return Ok(End::Without(stop));
            }
        }
        Ok(End::With(stop))
    }

    /// A move that the opponent can answer so as to stand as well as before is replaced by the moves
    /// after that answer. Returns the new options, if there was such a move.
    ///
    /// The moves of a number may be left out here: in a game that is no number, they are dominated.
    fn bypass_reversible(&mut self, form: Form) -> Result<Option<[Vec<Form>; 2]>, Stop> {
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
        form: Form,
        side: Seat,
        option: Form,
    ) -> Result<Option<Form>, Stop> {
        for index in 0..self.store.options(option, side.other()).len() {
            let answer = self.store.options(option, side.other())[index];
            if self.is_as_good(side.other(), answer, form)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    pub fn sum(&mut self, terms: &[Form]) -> Result<Form, Stop> {
        let Some((&first, rest)) = terms.split_first() else {
            return Ok(self.store.number(Number::ZERO));
        };
        let mut sum = first;
        for &term in rest {
            sum = self.add(sum, term)?;
        }
        Ok(sum)
    }

    fn add(&mut self, a: Form, b: Form) -> Result<Form, Stop> {
        let pair = [a.min(b), a.max(b)];
        if let Some(&known) = self.store.sums.get(&pair) {
            return Ok(known);
        }
        let sum = self.deeper(16, |calculator| calculator.add_afresh(a, b))?;
        self.store.sums.insert(pair, sum);
        Ok(sum)
    }

    fn add_afresh(&mut self, a: Form, b: Form) -> Result<Form, Stop> {
        let facts = [*self.store.facts(a), *self.store.facts(b)];
        if let [Some(star), Some(other_star)] = facts.map(|facts| facts.star) {
            return self.star(facts[0].stops[0] + facts[1].stops[0], star ^ other_star);
        }
        let mut options = [Vec::new(), Vec::new()];
        for (moved, kept) in [(a, b), (b, a)] {
            if self.store.as_number(kept) == Some(Number::ZERO) {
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
