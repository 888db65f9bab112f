//! Every fragment that play can reach.

use std::sync::Arc;

use super::growth::Growth;
use super::{Fragments, METHOD, row};
use crate::answer::{Rows, Table};
use crate::collections::numbering::Numbering;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::symbols::Symbol;

impl<S: Symbol, G: Growth<S>> Fragments<S, G> {
    /// Walks all lines depth first. If the budget ends, the rows so far are given, and the
    /// fragments of the unfinished line are unknown.
    pub(super) fn table(&mut self, convention: Convention, meter: &Meter) -> Table {
        let (base, when_over) = (self.stages.len(), Outcome::win_if(!convention.is_misere()));
        let mut fragments: Numbering<Vec<Box<[S]>>> = Numbering::default();
        fragments.insert(self.stage().fragment[..].into());
        let mut examples = vec![
            self.stage()
                .fits
                .iter()
                .find(|fit| !fit.is_reversed())
                .map(|fit| fit.word())
                .unwrap_or_default(),
        ];
        let mut outcomes = vec![if self.stage().completed().is_some() {
            when_over
        } else {
            Outcome::Loss
        }];
        // Each fragment of the line, and how many of its moves have been followed.
        let (mut line, mut bytes) = (vec![(0, 0)], 0);
        while let Some((number, followed)) = line.last_mut() {
            let (number, moves) = (*number, self.moves());
            let Some(next) = moves.get(*followed) else {
                line.pop();
                self.stages
                    .truncate((base + line.len()).saturating_sub(1).max(base));
                if let Some(&(parent, _)) =
                    line.last().filter(|_| outcomes[number] == Outcome::Loss)
                {
                    outcomes[parent] = Outcome::Win;
                }
                continue;
            };
            if !meter.allows_memory(bytes)
                || (outcomes.len().is_multiple_of(256) && meter.is_spent())
            {
                break;
            }
            *followed += 1;
            let (child, is_new) = fragments.insert(next.fragment[..].into());
            if is_new {
                meter.count_nodes(1);
                bytes +=
                    Numbering::<Vec<Box<[S]>>>::OVERHEAD + size_of_val(&next.fragment[..]) + 48;
                examples.push(next.example);
                outcomes.push(if next.completes() {
                    when_over
                } else {
                    Outcome::Loss
                });
            }
            if is_new && !next.completes() {
                self.stages
                    .push(self.grow(self.stage(), next.addition, next.reversed));
                line.push((child as usize, 0));
            } else if outcomes[child as usize] == Outcome::Loss {
                outcomes[number] = Outcome::Win;
            }
        }
        self.stages.truncate(base);
        line.iter()
            .for_each(|&(number, _)| outcomes[number] = Outcome::Unknown);

        let (fragments, lexicon) = (fragments.items, Arc::clone(&self.lexicon));
        let mut order: Vec<u32> = (0..fragments.len() as u32).collect();
        order.sort_unstable_by_key(|&number| &fragments[number as usize]);
        let outcomes = order
            .iter()
            .map(|&number| outcomes[number as usize])
            .collect();
        let rows = Rows::new(outcomes, move |index| {
            row(
                &lexicon,
                &fragments[order[index] as usize],
                examples[order[index] as usize],
            )
        });
        Table {
            is_complete: line.is_empty(),
            ..Table::new(self.lexicon.in_natural_order(rows), METHOD)
        }
    }
}
