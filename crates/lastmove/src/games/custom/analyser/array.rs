//! When the values of positions are kept in an array, and what they say.

use super::choice::{Method, needs_values};
use super::{Analyser, ArrayReading, ArrayUse, Place, Query, Verdict};
use crate::answer::{Convention, Error, Result};
use crate::games::custom::situation::{NamedMove, Situation};
use crate::games::custom::tuning::LONG_LINE;
use crate::rules::{Feature, Integers, MoveList, Rules, Seat};
use crate::solve::alpha_beta::WorthBounds;
use crate::solve::array::{ArraySearch, Layout, Valuation};
use crate::solve::expansion::{self, Stop};

impl<R: Rules> Analyser<R> {
    /// What the array holds is not saved, so a search that is saved does without it.
    pub fn uses_array(&self) -> bool {
        matches!(self.array_use, ArrayUse::Yes(_)) && !self.pool.must_be_stateless
    }

    /// For a table of all positions up to this one.
    pub fn prefer_array(&mut self, last: Integers) {
        self.array_use = ArrayUse::Yes(last);
    }

    /// Decides once, for a large game, whether an array suits it.
    pub(super) fn consider_array(&mut self, query: &Query<R>) -> Result<()> {
        if self.array_use != ArrayUse::Undecided || !self.is_large {
            return Ok(());
        }
        let of_root = |root: &Situation<_>| {
            let parts = root.parts.iter().filter_map(R::integers);
            let largest = parts.max_by_key(|part| part.items)?;
            Some((largest, root.seat))
        };
        let roots = query.roots.iter().filter_map(of_root);
        let Some((largest, seat)) = roots.max_by_key(|(part, _)| part.items) else {
            return Ok(());
        };
        self.array_use = match self.suits_array(largest, seat, query.convention) {
            Ok(true) => ArrayUse::Yes(largest),
            Ok(false) => ArrayUse::No,
            Err(Error::Budget(_)) => ArrayUse::Undecided,
            Err(error) => return Err(error),
        };
        Ok(())
    }

    /// Follows the smallest moves, to see whether play is long and does not come back.
    fn suits_array(
        &mut self,
        start: Integers,
        mut seat: Seat,
        convention: Convention,
    ) -> Result<bool> {
        let needs_all = self.wants_figures(convention);
        let rules = &mut self.pool.rules;
        let mut line = vec![start];
        let mut listed = MoveList::new();
        while let Some(&here) = line.last().filter(|_| line.len() <= LONG_LINE) {
            let position = R::of_integers(here).expect("the rules have had such a position");
            // The array takes no hints, with which a search may skip most positions.
            if self.terms.has_bounds || (!needs_all && rules.effort(&position, seat)?.is_some()) {
                return Ok(false);
            }
            expansion::expand(rules, &position, seat, &mut listed)?;
            let mut nexts = Vec::new();
            for (sum, effect) in listed.iter() {
                nexts.extend(
                    sum.iter()
                        .filter_map(R::integers)
                        .map(|next| (next, effect)),
                );
            }
            nexts.retain(|&(next, _)| next != here);
            let nearest = nexts
                .into_iter()
                .min_by_key(|&(next, _)| distance(here, next));
            let Some((next, effect)) = nearest.filter(|(next, _)| !line.contains(next)) else {
                return Ok(false);
            };
            if !effect.again {
                seat = self.terms.opposite(seat);
            }
            line.push(next);
        }
        Ok(true)
    }

    /// `None` unless the array is in use, and can answer what is asked of the game as it is known.
    fn reading(&self, convention: Convention) -> Option<ArrayReading> {
        let has_sums = self.pool.known.has(Feature::Sum);
        let adds_values = needs_values(&self.terms, self.pool.known, self.wants);
        let valuation = match self.method(convention) {
            Method::Nimbers if adds_values && !convention.is_misere() => Valuation::Grundy,
            Method::Nimbers | Method::AlphaBeta if !has_sums && self.terms.is_scored => {
                Valuation::Worth
            }
            Method::Nimbers | Method::AlphaBeta if !has_sums => Valuation::Outcome,
            _ => return None,
        };
        self.uses_array().then_some(ArrayReading {
            valuation,
            wants: self.wants,
            is_scored: self.terms.is_scored,
        })
    }

    /// The value that the array has for a situation.
    fn array_value(
        &mut self,
        situation: &Situation<R::Position>,
        reading: ArrayReading,
        convention: Convention,
    ) -> Result<Option<i64>, Stop> {
        match &mut self.single.tables[convention as usize].array {
            Some(array) if array.valuation == reading.valuation => {
                array.known(&mut self.pool.rules, &situation.parts, situation.seat)
            }
            _ => Ok(None),
        }
    }

    /// `None` if another search must judge it. Only the first situation's turn fills the array.
    pub(super) fn by_array(
        &mut self,
        situation: &Situation<R::Position>,
        place: Place,
        query: &Query<R>,
    ) -> Result<Option<Verdict>, Stop> {
        let Some(reading) = self.reading(query.convention) else {
            return Ok(None);
        };
        let mut value = None;
        if place == Place::First {
            let sums = std::iter::once(&situation.parts);
            self.fill_array(reading.valuation, sums, situation.seat, query, |found| {
                value = Some(found)
            })?;
        } else {
            value = self.array_value(situation, reading, query.convention)?;
        }
        let lead = query.convention.count(situation.lead);
        Ok(value.map(|value| reading.verdict(value, lead)))
    }

    /// Hands on the value of each sum, until one does not fit. The array is then no longer used.
    fn fill_array(
        &mut self,
        valuation: Valuation,
        sums: impl Iterator<Item = impl AsRef<[R::Position]>>,
        seat: Seat,
        query: &Query<R>,
        take: impl FnMut(i64),
    ) -> Result<(), Stop> {
        let (convention, ArrayUse::Yes(like)) = (query.convention, self.array_use) else {
            return Ok(());
        };
        let kept = self.single.tables[convention as usize].array.take();
        let kept = kept.filter(|array| array.valuation == valuation);
        let mut array =
            kept.unwrap_or_else(|| ArraySearch::new(&self.terms, convention, valuation, like));
        let meter = query.meter.without(self.bytes());
        let filled = array.value_each(&mut self.pool, sums, seat, &meter, take);
        if array.is_unfit {
            self.array_use = ArrayUse::No;
            return Ok(());
        }
        meter.report_memory(array.bytes());
        self.single.tables[convention as usize].array = Some(array);
        filled
    }

    /// The values of these positions, as far as the budget goes. `None` if the array cannot give them.
    pub fn array_values(
        &mut self,
        positions: impl Iterator<Item = R::Position> + Clone,
        seat: Seat,
        query: &Query<R>,
    ) -> Result<Option<(ArrayReading, Vec<i64>)>> {
        while let Some(reading) = self.reading(query.convention) {
            let mut values = Vec::new();
            let sums = positions.clone().map(|position| [position]);
            let filled = self.fill_array(reading.valuation, sums, seat, query, |value| {
                values.push(value)
            });
            if self.has_ended(filled, query)? && self.uses_array() {
                return Ok(Some((reading, values)));
            }
        }
        Ok(None)
    }

    /// Each cell that play can reach from the query's situation, with its value, and whether those
    /// are all. `None` if the array cannot list them.
    pub fn reachable_values(&mut self, query: &Query<R>) -> Result<Option<ReachableValues>> {
        let (here, index) = (&query.roots[0], query.convention as usize);
        let is_listed_as_played = self.terms.lacks_canonical && !self.terms.has_parts;
        while let Some(reading) = self
            .reading(query.convention)
            .filter(|_| is_listed_as_played)
        {
            let valuation = match reading.valuation {
                Valuation::Outcome => Valuation::Worth,
                exact => exact,
            };
            // Earlier questions may have left other positions in it.
            self.single.tables[index].array = None;
            let sums = std::iter::once(&here.parts);
            let filled = self.fill_array(valuation, sums, here.seat, query, |_| {});
            let is_complete = filled.is_ok();
            if self.has_ended(filled, query)?
                && let Some(array) = &self.single.tables[index].array
            {
                return Ok(Some((
                    reading,
                    array.layout(),
                    array.values().collect(),
                    is_complete,
                )));
            }
        }
        Ok(None)
    }

    /// False if a new feature has stopped the search.
    fn has_ended(&mut self, filled: Result<(), Stop>, query: &Query<R>) -> Result<bool> {
        match filled {
            Ok(()) | Err(Stop::Budget) => Ok(true),
            Err(Stop::Found(features)) => self.meet_features(features, query).map(|()| false),
            Err(Stop::Failed(error)) => Err(*error),
        }
    }

    /// The index of a move that keeps the value that the array has, and so comes nearer to the end.
    pub(super) fn best_in_array(
        &mut self,
        here: &Situation<R::Position>,
        moves: &[NamedMove<R::Position>],
        convention: Convention,
    ) -> Result<Option<usize>, Stop> {
        let Some(reading) = self.reading(convention) else {
            return Ok(None);
        };
        let Some(own) = self.array_value(here, reading, convention)? else {
            return Ok(None);
        };
        for (index, next) in moves.iter().enumerate() {
            let effect = next.effect_under(convention);
            let is_best = |value| match reading.valuation {
                Valuation::Grundy => value == 0,
                _ => WorthBounds::exactly(value).before(effect).lower >= own,
            };
            if self
                .array_value(&next.after, reading, convention)?
                .is_some_and(is_best)
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

type ReachableValues = (ArrayReading, Layout, Vec<(usize, i64)>, bool);

fn distance(one: Integers, other: Integers) -> u64 {
    let gaps = one
        .items
        .into_iter()
        .zip(other.items)
        .map(|(a, b)| a.abs_diff(b));
    gaps.fold(0, u64::saturating_add)
}
