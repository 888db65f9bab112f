//! What the searches of a user's game have proved, by the names of its positions.

use std::hash::Hash;

use super::Analyser;
use super::product::in_order;
use super::searches::Searches;
use crate::answer::Result;
use crate::games::custom::position_names::PositionNames;
use crate::question::Meter;
use crate::rules::{Feature, Features, Rules};
use crate::saved::{Facts, Selection, has_large_values};
use crate::solve::depth_first::Naming;

/// A cycle ends every search, so a game that has shown one is not saved as such.
const FEATURES: [(Feature, &str); 5] = [
    (Feature::Points, "points"),
    (Feature::Tie, "tie"),
    (Feature::ExtraTurn, "extra turn"),
    (Feature::Win, "win"),
    (Feature::Sum, "sum"),
];

struct SumNames<'a, R>(PositionNames<'a, R>);

impl<R: Rules> Naming<Vec<R::Position>> for SumNames<'_, R> {
    fn names(&self, sum: &Vec<R::Position>) -> Vec<String> {
        sum.iter().flat_map(|part| self.0.names(part)).collect()
    }

    fn parse(&self, names: &[String]) -> Result<Vec<R::Position>> {
        let parts = names.chunks(1).map(|name| self.0.parse(name));
        Ok(in_order(parts.collect::<Result<_>>()?))
    }

    fn heap_bytes(&self, sum: &Vec<R::Position>) -> usize {
        let owned: usize = sum.iter().map(|part| self.0.heap_bytes(part)).sum();
        owned + size_of_val(&sum[..])
    }
}

impl<R: Rules> Analyser<R> {
    pub fn export_facts(&mut self, selection: Selection) -> Vec<Facts> {
        let mut known = FEATURES.to_vec();
        known.retain(|&(feature, _)| self.pool.known.has(feature));
        let mut facts = vec![Facts::Features {
            features: known.iter().map(|&(_, name)| name.to_owned()).collect(),
            is_large: self.is_large,
        }];
        let positions = PositionNames(&self.pool.rules);
        let sums = SumNames(PositionNames(&self.pool.rules));
        for misere in [false, true] {
            facts.extend(self.single.export(misere, false, selection, &positions));
            facts.extend(self.product.export(misere, true, selection, &sums));
        }
        facts.push(self.forms.export(selection, &positions));
        if let Some(specialist) = &mut self.specialist {
            facts.push(Facts::OfEngine(specialist.export(selection)));
        }
        if facts.iter().any(has_large_values) {
            let has_parts = self.terms.has_parts;
            facts.push(Facts::LargeValues { has_parts });
        }
        facts
    }

    pub fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        let meter = &meter.without(self.bytes());
        let names = PositionNames(&self.pool.rules);
        match facts {
            Facts::Features { features, is_large } => {
                let mut found = Features::default();
                for (feature, name) in FEATURES {
                    if features.iter().any(|other| other == name) {
                        found.add(feature);
                    }
                }
                self.is_large |= is_large;
                self.note(found)
            }
            Facts::OfEngine(facts) => match &mut self.specialist {
                Some(specialist) => specialist.import(facts, meter),
                None => Ok(()),
            },
            Facts::Forms { forms, positions } => self.forms.import(forms, positions, &names, meter),
            Facts::Nimbers { of_sums: true, .. } | Facts::Bounds { of_sums: true, .. } => {
                self.product.import(facts, &SumNames(names), meter)
            }
            _ => self.single.import(facts, &names, meter),
        }
    }
}

impl<P: Clone + Eq + Hash + Send> Searches<P> {
    fn export(
        &mut self,
        misere: bool,
        of_sums: bool,
        selection: Selection,
        names: &impl Naming<P>,
    ) -> [Facts; 2] {
        let tables = &mut self.tables[usize::from(misere)];
        [
            Facts::Nimbers {
                misere,
                of_sums,
                positions: tables.nimbers.export(selection, names),
            },
            Facts::Bounds {
                misere,
                of_sums,
                positions: tables.alpha_beta.export(selection, names),
            },
        ]
    }

    fn import(&mut self, facts: Facts, names: &impl Naming<P>, meter: &Meter) -> Result<()> {
        let (Facts::Nimbers { misere, .. } | Facts::Bounds { misere, .. }) = facts else {
            return Ok(());
        };
        let tables = &mut self.tables[usize::from(misere)];
        match facts {
            Facts::Nimbers { positions, .. } => tables.nimbers.import(positions, names, meter),
            Facts::Bounds { positions, .. } => tables.alpha_beta.import(positions, names, meter),
            _ => Ok(()),
        }
    }
}
