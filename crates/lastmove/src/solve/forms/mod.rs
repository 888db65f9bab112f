//! Canonical forms of games with sides (Conway, 1976). A sum's form follows from its parts'.

mod evaluation;
mod exchange;
mod expression;
mod notation;
mod number;
mod ordinal;
mod simplify;
mod store;
mod sums;
mod temperature;
mod transfer;
mod tuning;
mod walk;

use std::hash::Hash;

pub(crate) use exchange::{FormLinks, SharedForms};
pub(crate) use ordinal::OrdinalSums;
pub(crate) use store::{Calculator, FormId, FormStore};
pub(crate) use sums::SumJudge;
use walk::FormWalk;

use crate::answer::{Error, Value};
use crate::question::Meter;
use crate::rules::{Rules, Seat, Terms};
use crate::saved::{Facts, FormFact, Named, Selection};
use crate::solve::depth_first::{DepthFirstSearch, Naming, RulesPool, WhenFull};
use crate::solve::expansion::{Stop, split};

pub(crate) struct FormSearch<P: Clone + Eq + Hash + Send>(DepthFirstSearch<P, FormWalk<P>>);

impl<P: Clone + Eq + Hash + Send> FormSearch<P> {
    pub fn new(terms: &Terms) -> Self {
        let walk = FormWalk::new(terms.has_parts);
        Self(DepthFirstSearch::with_walk(walk, terms, WhenFull::Forget))
    }

    pub fn is_empty(&mut self) -> bool {
        self.0.is_empty()
    }

    /// The memory that it holds between questions.
    pub fn bytes(&mut self) -> usize {
        self.0.bytes() + self.0.walk().store.bytes()
    }

    pub fn export(&mut self, selection: Selection, naming: &impl Naming<P>) -> Facts {
        let saved: Vec<(Named, FormId)> = self.0.export(selection, naming);
        let wanted = saved.iter().map(|&(_, form)| form);
        let (forms, indices) = transfer::list(&self.0.walk().store, wanted);
        let with_index = |(named, form)| (named, indices[&form]);
        let positions = saved.into_iter().map(with_index).collect();
        Facts::Forms { forms, positions }
    }

    pub fn import(
        &mut self,
        forms: Vec<FormFact>,
        positions: Vec<(Named, u32)>,
        naming: &impl Naming<P>,
        meter: &Meter,
    ) -> Result<(), Error> {
        let forms = transfer::restore(&mut self.0.walk().store, forms).unwrap_or_default();
        let knowledge = |(named, index): (Named, u32)| Some((named, *forms.get(index as usize)?));
        let saved = positions.into_iter().filter_map(knowledge);
        self.0.import_knowledge(saved, naming, meter)
    }

    /// The form of a sum of positions.
    pub fn form<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        sum: &[P],
        meter: &Meter,
    ) -> Result<FormId, Stop> {
        let has_parts = self.0.walk().has_parts;
        let mut parts = Vec::new();
        for position in sum {
            split(&mut pool.rules, position.clone(), has_parts, &mut parts)?;
        }
        let mut forms = Vec::new();
        for part in &parts {
            forms.push(self.form_unreduced(pool, part, meter)?);
        }
        self.calculate(meter, |calculator| calculator.sum(&forms))
    }

    /// By the position's own moves, whatever its parts and its canonical image are.
    pub fn form_unreduced<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: &P,
        meter: &Meter,
    ) -> Result<FormId, Stop> {
        self.0.search(pool, position.clone(), Seat::One, (), meter)
    }

    pub fn mover_wins(&mut self, form: FormId, seat: Seat, meter: &Meter) -> Result<bool, Stop> {
        self.calculate(meter, |calculator| calculator.mover_wins(form, seat))
    }

    pub fn value(&mut self, form: FormId, meter: &Meter) -> Result<Value, Stop> {
        self.calculate(meter, |calculator| calculator.value(form))
    }

    fn calculate<T>(
        &mut self,
        meter: &Meter,
        work: impl FnOnce(&mut Calculator) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let store = &mut self.0.walk().store;
        work(&mut Calculator::new(store, &mut meter.pacer()))
    }
}
