//! Games in their simplest forms, each kept once, and how they compare.

use hashbrown::HashMap;

use super::number::{Number, PLACES};
use crate::answer::Stopped;
use crate::answer::error::Error;
use crate::collections::numbering::Numbering;
use crate::question::meter::Pacer;
use crate::rules::Seat;
use crate::solve::referee::Stop;

/// The deepest that work on forms may recurse.
const MOST_DEPTH: usize = 600;

/// About what an entry of a hash table costs that may be doubling.
const BYTES_PER_PAIR: usize = 40;

/// Names a form. Two canonical forms are the same game just if they have the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// It needs no options, since no one moves in a number while anything else is left.
    Number(Number),
    /// Left's and Right's, each in ascending order of their names.
    Options([Box<[Form]>; 2]),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Facts {
    /// The number that play stops at, if Left begins and if Right does.
    pub stops: [Number; 2],
    /// The form is its stop plus this nimber, which is 0 for a number.
    pub star: Option<u32>,
    /// Its simplest form, once that is known.
    pub canonical: Option<Form>,
}

#[derive(Debug, Default)]
pub(crate) struct Store {
    shapes: Numbering<Vec<Shape>>,
    facts: Vec<Facts>,
    options: usize,
    comparisons: HashMap<[Form; 2], bool>,
    pub(super) sums: HashMap<[Form; 2], Form>,
    pub(super) stars: HashMap<(Number, u32), Form>,
}

impl Store {
    pub fn bytes(&self) -> usize {
        let per_form = Numbering::<Vec<Shape>>::OVERHEAD + 2 * size_of::<Facts>() + 32;
        self.facts.len() * per_form
            + self.options * size_of::<Form>()
            + (self.comparisons.len() + self.sums.len() + 2 * self.stars.len()) * BYTES_PER_PAIR
    }

    /// Drops what can be worked out again.
    pub fn forget(&mut self) {
        self.comparisons = HashMap::new();
        self.sums = HashMap::new();
    }

    #[inline]
    pub(super) fn facts(&self, form: Form) -> &Facts {
        &self.facts[form.0 as usize]
    }

    pub(super) fn set_canonical(&mut self, form: Form, canonical: Form) {
        self.facts[form.0 as usize].canonical = Some(canonical);
    }

    #[inline]
    pub(super) fn options(&self, form: Form, side: Seat) -> &[Form] {
        match &self.shapes.items[form.0 as usize] {
            Shape::Number(_) => &[],
            Shape::Options(options) => &options[side.index()],
        }
    }

    #[inline]
    pub(super) fn as_number(&self, form: Form) -> Option<Number> {
        let facts = self.facts(form);
        (facts.star == Some(0)).then_some(facts.stops[0])
    }

    pub(super) fn number(&mut self, number: Number) -> Form {
        self.keep(Shape::Number(number), [number; 2], Some(0))
    }

    /// The form with these options, which are canonical and do not make a number.
    pub(super) fn with_options(&mut self, mut options: [Vec<Form>; 2], star: Option<u32>) -> Form {
        let stop = |form: &Form, side: Seat| self.facts(*form).stops[side.index()];
        let left = options[0].iter().map(|form| stop(form, Seat::Two)).max();
        let right = options[1].iter().map(|form| stop(form, Seat::One)).min();
        let stops = [left, right].map(|stop| stop.expect("a game without an option is a number"));
        for side in &mut options {
            side.sort_unstable();
        }
        self.keep(
            Shape::Options(options.map(Vec::into_boxed_slice)),
            stops,
            star,
        )
    }

    fn keep(&mut self, shape: Shape, stops: [Number; 2], star: Option<u32>) -> Form {
        let (index, is_new) = self.shapes.insert(shape);
        let form = Form(index);
        if is_new {
            self.facts.push(Facts {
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
    pub(super) store: &'a mut Store,
    pacer: &'a mut Pacer<'m>,
    most_bytes: usize,
    depth: usize,
}

impl<'a, 'm> Calculator<'a, 'm> {
    pub fn new(store: &'a mut Store, pacer: &'a mut Pacer<'m>, most_bytes: usize) -> Self {
        Self {
            store,
            pacer,
            most_bytes,
            depth: 0,
        }
    }

    /// Runs one level of a recursion.
    #[inline]
    pub(super) fn deeper<T>(
        &mut self,
        work: usize,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.depth == MOST_DEPTH {
            let cause = format!("values are nested deeper than the limit of {MOST_DEPTH}");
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
        let has_room = self.store.bytes() <= self.most_bytes / 4 * 3;
        if !has_room {
            self.pacer.meter().give_up(Stopped::Memory);
        }
        has_room
    }

    /// Whether `low` ≤ `high`: Right would take it for the other in any sum.
    pub(super) fn is_at_most(&mut self, low: Form, high: Form) -> Result<bool, Stop> {
        if low == high {
            return Ok(true);
        }
        let (a, b) = (self.store.facts(low), self.store.facts(high));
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
        let answer = self.deeper(8, |calculator| calculator.compare_options(low, high))?;
        self.store.comparisons.insert([low, high], answer);
        Ok(answer)
    }

    fn compare_options(&mut self, low: Form, high: Form) -> Result<bool, Stop> {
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
    pub(super) fn is_as_good(&mut self, side: Seat, form: Form, other: Form) -> Result<bool, Stop> {
        match side {
            Seat::One => self.is_at_most(other, form),
            Seat::Two => self.is_at_most(form, other),
        }
    }

    /// Whether the player in this seat wins by moving first.
    pub fn mover_wins(&mut self, form: Form, seat: Seat) -> Result<bool, Stop> {
        let zero = self.store.number(Number::ZERO);
        Ok(!self.is_as_good(seat, zero, form)?)
    }
}

pub(super) fn too_fine() -> Stop {
    Error::Limit(format!("a value needs a denominator beyond the limit of 2^{PLACES}").into())
        .into()
}
