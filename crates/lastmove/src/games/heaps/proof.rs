//! Proofs of heap games: the checker's rules, and tables of values.

use lastmove_check::format::Step;
use lastmove_check::heaps::rules as bare;

use super::rules::Rule;
use crate::answer::{Convention, Result};
use crate::prove::claim::Sink;
use crate::solve::octal::{Sequence, Takes};

/// So many values stand on one line.
const VALUES_PER_STEP: usize = 1 << 16;

pub(super) fn bare_game(rule: &Rule, convention: Convention) -> bare::Game {
    let rule = match rule {
        Rule::Nim => bare::Rule::Nim,
        Rule::Wythoff => bare::Rule::Wythoff,
        Rule::Takes(Takes { takes, unequal, .. }) => {
            let takes = takes.iter().map(|take| bare::Take {
                stones: take.stones,
                leaves: take.leaves,
            });
            bare::Rule::Takes(bare::Takes {
                takes: takes.collect(),
                unequal: *unequal,
            })
        }
    };
    bare::Game {
        rule,
        misere: convention.is_misere(),
    }
}

/// Writes the values up to this heap, or those that prove the period if they are fewer.
pub(super) fn write_table(sequence: &Sequence, largest: u64, sink: &mut Sink) -> Result<()> {
    let by_period = sequence
        .values_for_period()
        .filter(|&needed| needed <= largest);
    let heaps = 0..by_period.unwrap_or(largest + 1);
    let values: Vec<u16> = heaps
        .map_while(|heap| Some(sequence.get(heap)? as u16))
        .collect();
    let mask = Sequence::mask_for(&values);
    for values in values.chunks(VALUES_PER_STEP) {
        let values = values.to_vec();
        sink.step(&Step::Table { values, mask })?;
    }
    if let Some(found) = sequence.period.filter(|_| by_period.is_some()) {
        sink.step(&Step::Period {
            preperiod: found.preperiod,
            period: found.period,
        })?;
    }
    Ok(())
}
