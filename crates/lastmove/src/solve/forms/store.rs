//! Games in their simplest forms, each kept once, and how they compare.

use hashbrown::HashMap;

use super::number::{Dyadic, PLACES};
use super::tuning;
use crate::answer::{Error, Stopped};
use crate::collections::numbering::Numbering;
use crate::question::Pacer;
use crate::rules::Seat;
use crate::solve::expansion::Stop;

/// About what an entry of a hash table costs that may be doubling.
const BYTES_PER_PAIR: usize = 40;

/// Left and Right.
pub(super) const SIDES: [Seat; 2] = [Seat::One, Seat::Two];

/// Identifies a form. Two canonical forms are the same game exactly if they have the same id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FormId(pub(super) u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum FormDefinition {
    /// It needs no options, since no one moves in a number while anything else is left.
    Number(Dyadic),
    /// Left's and Right's, each in ascending order of their ids.
    Options([Box<[FormId]>; 2]),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FormInfo {
    /// The number that play stops at, if Left begins and if Right does.
    pub stops: [Dyadic; 2],
    /// The form is its stop plus this nimber, which is 0 for a number.
    pub star: Option<u32>,
    /// Its simplest form, once that is known.
    pub canonical: Option<FormId>,
}

#[derive(Debug, Default)]
pub(crate) struct FormStore {
    definitions: Numbering<Vec<FormDefinition>>,
    info: Vec<FormInfo>,
    options: usize,
    comparisons: HashMap<[FormId; 2], bool>,
    pub(super) sums: HashMap<[FormId; 2], FormId>,
    pub(super) negatives: HashMap<FormId, FormId>,
    pub(super) stars: HashMap<(Dyadic, u32), FormId>,
}

impl FormStore {
    pub fn bytes(&self) -> usize {
        let per_form = Numbering::<Vec<FormDefinition>>::OVERHEAD + 2 * size_of::<FormInfo>() + 32;
        self.info.len() * per_form
            + self.options * size_of::<FormId>()
            + (self.comparisons.len() + self.sums.len() + self.negatives.len()) * BYTES_PER_PAIR
            + 2 * self.stars.len() * BYTES_PER_PAIR
    }

    /// Drops what can be worked out again.
    pub fn forget(&mut self) {
        self.comparisons = HashMap::new();
        self.sums = HashMap::new();
    }

    #[inline]
    pub(super) fn info(&self, form: FormId) -> &FormInfo {
        &self.info[form.0 as usize]
    }

    pub(super) fn set_canonical(&mut self, form: FormId, canonical: FormId) {
        self.info[form.0 as usize].canonical = Some(canonical);
    }

    #[inline]
    pub(super) fn options(&self, form: FormId, side: Seat) -> &[FormId] {
        match &self.definitions.items[form.0 as usize] {
            FormDefinition::Number(_) => &[],
            FormDefinition::Options(options) => &options[side.index()],
        }
    }

    #[inline]
    pub(super) fn as_number(&self, form: FormId) -> Option<Dyadic> {
        let info = self.info(form);
        (info.star == Some(0)).then_some(info.stops[0])
    }

    /// The nimber that a form is, beside this number, if it is one.
    pub(super) fn star_of(&self, form: FormId, number: Dyadic) -> Option<u32> {
        let info = self.info(form);
        info.star.filter(|_| info.stops[0] == number)
    }

    pub(super) fn number(&mut self, number: Dyadic) -> FormId {
        self.intern(FormDefinition::Number(number), [number; 2], Some(0))
    }

    /// The stop that each side gets by moving first to one of these options, if it has any.
    pub(super) fn best_stops(&self, options: &[Vec<FormId>; 2]) -> [Option<Dyadic>; 2] {
        let stop = |form: &FormId, side: Seat| self.info(*form).stops[side.index()];
        let left = options[0].iter().map(|form| stop(form, Seat::Two)).max();
        let right = options[1].iter().map(|form| stop(form, Seat::One)).min();
        [left, right]
    }

    /// The form with these options, which are canonical and do not make a number.
    pub(super) fn with_options(
        &mut self,
        mut options: [Vec<FormId>; 2],
        star: Option<u32>,
    ) -> FormId {
        let stops = self
            .best_stops(&options)
            .map(|stop| stop.expect("a game without an option is a number"));
        for side in &mut options {
            side.sort_unstable();
        }
        let definition = FormDefinition::Options(options.map(Vec::into_boxed_slice));
        self.intern(definition, stops, star)
    }

    fn intern(
        &mut self,
        definition: FormDefinition,
        stops: [Dyadic; 2],
        star: Option<u32>,
    ) -> FormId {
        let (index, is_new) = self.definitions.insert(definition);
        let form = FormId(index);
        if is_new {
            self.info.push(FormInfo {
                stops,
                star,
                canonical: star.map(|_| form),
            });
            self.options +=
                self.options(form, Seat::One).len() + self.options(form, Seat::Two).len();
        }
        form
    }
}

/// The store while it is worked on, within a budget.
pub(crate) struct Calculator<'a, 'm> {
    pub(super) store: &'a mut FormStore,
    pacer: &'a mut Pacer<'m>,
    /// How large the store may grow.
    most_bytes: usize,
    depth: usize,
}

impl<'a, 'm> Calculator<'a, 'm> {
    pub fn new(store: &'a mut FormStore, pacer: &'a mut Pacer<'m>) -> Self {
        Self {
            most_bytes: pacer.meter().memory() / tuning::STORE_SHARE,
            store,
            pacer,
            depth: 0,
        }
    }

    /// Runs one level of a recursion.
    #[inline]
    pub(super) fn recurse<T>(
        &mut self,
        work: usize,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.depth == tuning::MOST_DEPTH {
            let cause = format!("values are nested deeper than the limit of {}", self.depth);
            return Err(Error::Limit(cause.into()).into());
        }
        if self.pacer.is_spent_after(work) || !self.has_room() {
            return Err(Stop::Budget);
        }
        self.depth += 1;
        let result = level(self);
        self.depth -= 1;
        result
    }

    #[inline]
    fn has_room(&mut self) -> bool {
        if self.store.bytes() <= self.most_bytes {
            return true;
        }
        self.store.forget();
        // With little room for comparisons, each would be worked out over and over.
        let has_room =
            self.store.bytes() <= self.most_bytes - self.most_bytes / tuning::CACHE_SHARE;
        if !has_room {
            self.pacer.meter().give_up(Stopped::Memory);
        }
        has_room
    }

    /// Whether `low` ≤ `high`: Right would take it for the other in any sum.
    pub(super) fn is_at_most(&mut self, low: FormId, high: FormId) -> Result<bool, Stop> {
        if low == high {
            return Ok(true);
        }
        let (a, b) = (self.store.info(low), self.store.info(high));
        if a.stops[0] < b.stops[1] {
            return Ok(true);
        }
        // Equal numbers with different nimbers are confused with each other.
        let are_confused = a.star.is_some() && b.star.is_some();
        if a.stops[0] > b.stops[0] || a.stops[1] > b.stops[1] || are_confused {
            return Ok(false);
        }
        if let Some(&known) = self.store.comparisons.get(&[low, high]) {
            return Ok(known);
        }
        let answer = self.recurse(tuning::WORK_OF_COMPARISON, |calculator| {
            calculator.compare_options(low, high)
        })?;
        self.store.comparisons.insert([low, high], answer);
        Ok(answer)
    }

    fn compare_options(&mut self, low: FormId, high: FormId) -> Result<bool, Stop> {
        for index in 0..self.store.options(low, Seat::One).len() {
            if self.is_at_most(high, self.store.options(low, Seat::One)[index])? {
                return Ok(false);
            }
        }
        for index in 0..self.store.options(high, Seat::Two).len() {
            if self.is_at_most(self.store.options(high, Seat::Two)[index], low)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether this side likes `form` at least as well as `other`.
    #[inline]
    pub(super) fn is_as_good(
        &mut self,
        side: Seat,
        form: FormId,
        other: FormId,
    ) -> Result<bool, Stop> {
        match side {
            Seat::One => self.is_at_most(other, form),
            Seat::Two => self.is_at_most(form, other),
        }
    }

    /// Whether the player in this seat wins by moving first.
    pub fn mover_wins(&mut self, form: FormId, seat: Seat) -> Result<bool, Stop> {
        let zero = self.store.number(Dyadic::ZERO);
        Ok(!self.is_as_good(seat, zero, form)?)
    }
}

pub(super) fn too_fine() -> Stop {
    let cause = format!("a value needs a denominator beyond the limit of 2^{PLACES}");
    Error::Limit(cause.into()).into()
}
