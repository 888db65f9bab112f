//! What the searches of a user's game have proved, by the names of its positions.

use super::Analyser;
use super::product::in_order;
use crate::answer::{Convention, Error, Result};
use crate::question::Meter;
use crate::rules::{Feature, Features, Rules};
use crate::saved::{Facts, Selection};
use crate::solve::depth_first::Naming;

/// A cycle ends every search, so a game that has shown one is not saved as such.
const FEATURES: [(Feature, &str); 5] = [
    (Feature::Points, "points"),
    (Feature::Tie, "tie"),
    (Feature::ExtraTurn, "extra turn"),
    (Feature::Win, "win"),
    (Feature::Sum, "sum"),
];

struct PositionNames<'a, R>(&'a R);

impl<R: Rules> Naming<R::Position> for PositionNames<'_, R> {
    fn names(&self, position: &R::Position) -> Vec<String> {
        vec![self.0.name(position)]
    }

    fn parse(&self, names: &[String]) -> Result<R::Position> {
        let name = names.concat();
        let position = self.0.parse(&name)?;
        if self.0.name(&position) != name {
            return Err(Error::Saved(
                "these rules do not read a position back from its name".into(),
            ));
        }
        Ok(position)
    }

    fn heap_bytes(&self, position: &R::Position) -> usize {
        self.0.heap_bytes(position)
    }
}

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
        let known = FEATURES
            .iter()
            .filter(|&&(feature, _)| self.pool.known.has(feature));
        let mut facts = vec![Facts::Features {
            features: known.map(|&(_, name)| name.to_owned()).collect(),
            is_large: self.is_large,
        }];
        let rules = &self.pool.rules;
        for convention in [Convention::Normal, Convention::Misere] {
            let misere = convention.is_misere();
            let single = &mut self.single.tables[convention as usize];
            let product = &mut self.product.tables[convention as usize];
            for (of_sums, nimbers, bounds) in [
                (
                    false,
                    single.nimbers.export(selection, &PositionNames(rules)),
                    single.alpha_beta.export(selection, &PositionNames(rules)),
                ),
                (
                    true,
                    product
                        .nimbers
                        .export(selection, &SumNames(PositionNames(rules))),
                    product
                        .alpha_beta
                        .export(selection, &SumNames(PositionNames(rules))),
                ),
            ] {
                facts.push(Facts::Nimbers {
                    misere,
                    of_sums,
                    positions: nimbers,
                });
                facts.push(Facts::Bounds {
                    misere,
                    of_sums,
                    positions: bounds,
                });
            }
        }
        facts.push(self.forms.export(selection, &PositionNames(rules)));
        facts
    }

    pub fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        let meter = &meter.without(self.single.bytes() + self.product.bytes() + self.forms.bytes());
        let singles = PositionNames(&self.pool.rules);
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
            Facts::Nimbers {
                misere,
                of_sums: false,
                positions,
            } => self.single.tables[usize::from(misere)]
                .nimbers
                .import(positions, &singles, meter),
            Facts::Nimbers {
                misere, positions, ..
            } => self.product.tables[usize::from(misere)].nimbers.import(
                positions,
                &SumNames(singles),
                meter,
            ),
            Facts::Bounds {
                misere,
                of_sums: false,
                positions,
            } => self.single.tables[usize::from(misere)]
                .alpha_beta
                .import(positions, &singles, meter),
            Facts::Bounds {
                misere, positions, ..
            } => self.product.tables[usize::from(misere)].alpha_beta.import(
                positions,
                &SumNames(singles),
                meter,
            ),
            Facts::Forms { forms, positions } => {
                self.forms.import(forms, positions, &singles, meter)
            }
            _ => Ok(()),
        }
    }
}
