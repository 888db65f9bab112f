//! Proofs of heap games: the checker's rules, and tables of values.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::heaps::HeapsExaminer;
use lastmove_check::heaps::rules::{BareHeapGame, BareHeapRule, BareTake, BareTakes};

use super::game::HeapArena;
use super::rules::Rule;
use super::strategy::HeapGuide;
use crate::answer::{Convention, Result};
use crate::arena::{Proofs, Question, prove_by_positions};
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::question::Meter;
use crate::solve::octal::Sequence;

/// This many values stand on one line.
const VALUES_PER_STEP: usize = 1 << 16;

fn bare_game(rule: &Rule, convention: Convention) -> BareHeapGame {
    let rule = match rule {
        Rule::Nim => BareHeapRule::Nim,
        Rule::Wythoff => BareHeapRule::Wythoff,
        Rule::Staircase => BareHeapRule::Staircase,
        Rule::Range(range) => BareHeapRule::Range([range.least, range.most]),
        Rule::Takes(takes) => {
            let bare = takes.takes.iter().map(|&take| BareTake {
                stones: take.stones,
                period: takes.period_of(take),
                leaves: take.leaves,
            });
            BareHeapRule::Takes(BareTakes {
                takes: bare.collect(),
                unequal: takes.unequal,
            })
        }
    };
    BareHeapGame {
        rule,
        misere: convention.is_misere(),
    }
}

/// Writes the values up to this heap, or those that prove the period if they are fewer.
fn write_table(sequence: &Sequence, largest: u64, sink: &mut Sink) -> Result<()> {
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
        sink.step(&ProofStep::Table { values, mask })?;
    }
    if let Some(found) = sequence.period.filter(|_| by_period.is_some()) {
        sink.step(&ProofStep::Period {
            preperiod: found.preperiod,
            period: found.period,
        })?;
    }
    Ok(())
}

impl Proofs for HeapArena {
    fn version(&self) -> u64 {
        match &self.rule {
            Rule::Nim | Rule::Wythoff => 1,
            Rule::Takes(takes) if takes.is_octal() => 1,
            _ => 2,
        }
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let Rule::Takes(_) = self.rule else {
            return sink.step(&ProofStep::ClosedForm {});
        };
        let heaps = &self.here()?.clone();
        let meter = &self.meter_for(Question::new(claim.convention, meter));
        let theory = &mut self.theories[claim.convention as usize];
        // One move can show a win before all the values that its proof needs are known.
        if !theory.prepare(heaps, meter) {
            return Err(out_of_budget());
        }
        match theory.table_for(heaps) {
            Some(sequence) => write_table(sequence, heaps.last().copied().unwrap_or(0), sink),
            None => prove_by_positions(HeapGuide { game: self }, |_, _| None, claim, sink, meter),
        }
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let game = bare_game(&self.rule, question.convention);
        Ok(Box::new(HeapsExaminer::new(game, self.here()?.clone())))
    }
}
