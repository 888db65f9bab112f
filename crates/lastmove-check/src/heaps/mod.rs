//! Heap games: by a closed form, by a table of values, or by whole positions.

pub mod rules;
mod table;

use rules::{BareHeapGame, BareHeapRule, tidy};
use table::ValueTable;

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place};
use crate::format::{ProofOutcome, ProofStep};
use crate::positions::PositionsExaminer;

/// What the steps so far rest on.
enum HeapMethod {
    /// Until the first step says otherwise.
    Positions,
    ClosedForm,
    Table(ValueTable),
}

pub struct HeapsExaminer {
    game: BareHeapGame,
    heaps: Vec<u64>,
    method: HeapMethod,
    positions: PositionsExaminer<BareHeapGame>,
    has_begun: bool,
}

impl HeapsExaminer {
    pub fn new(game: BareHeapGame, heaps: Vec<u64>) -> Self {
        let heaps = tidy(heaps);
        Self {
            positions: PositionsExaminer::new(game.clone(), heaps.clone(), 0),
            game,
            heaps,
            method: HeapMethod::Positions,
            has_begun: false,
        }
    }

    fn outcome(&self, heaps: &[u64]) -> Option<ProofOutcome> {
        let misere = self.game.misere;
        let wins = match (&self.method, &self.game.rule) {
            (HeapMethod::ClosedForm, BareHeapRule::Nim) => wins_nim(heaps, misere),
            (HeapMethod::ClosedForm, BareHeapRule::Wythoff) => wins_wythoff(heaps, misere)?,
            (HeapMethod::Table(table), _) if !misere => {
                let mut sum = 0;
                for &heap in heaps {
                    sum ^= table.value(heap)?;
                }
                sum != 0
            }
            (HeapMethod::Table(table), _) if heaps.len() < 2 => {
                table.value(heaps.iter().sum())? == 1
            }
            _ => return None,
        };
        Some(ProofOutcome::win_if(wins))
    }
}

/// Bouton's theorem.
fn wins_nim(heaps: &[u64], misere: bool) -> bool {
    let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    let is_reversed = misere && heaps.iter().all(|&heap| heap <= 1);
    (sum != 0) != is_reversed
}

/// Wythoff's theorem: the pair (a, a + k) loses if a is the whole part of kφ. That is where
/// x² − kx − k², whose positive root is kφ, changes its sign.
fn wins_wythoff(heaps: &[u64], misere: bool) -> Option<bool> {
    let [small, large] = match *heaps {
        [] => [0, 0],
        [only] => [0, only],
        [small, large] => [small, large],
        _ => return None,
    };
    if misere && large <= 2 {
        return Some(![[0, 1], [2, 2]].contains(&[small, large]));
    }
    let a = i128::from(i64::try_from(small).ok()?);
    let k = i128::from(i64::try_from(large).ok()?) - a;
    let is_past_root = |x: i128| x * x - k * x - k * k > 0;
    Some(is_past_root(a) || !is_past_root(a + 1))
}

impl Examiner for HeapsExaminer {
    fn size(&self) -> usize {
        self.positions.size()
    }

    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match (&step, &self.game.rule) {
            (ProofStep::ClosedForm {}, BareHeapRule::Nim | BareHeapRule::Wythoff) if is_first => {
                self.method = HeapMethod::ClosedForm;
                return Ok(());
            }
            (ProofStep::Table { .. }, BareHeapRule::Takes(takes)) if is_first => {
                self.method = HeapMethod::Table(ValueTable::new(takes.clone(), self.game.misere));
            }
            _ => {}
        }
        match (step, &mut self.method) {
            (ProofStep::Table { values, mask }, HeapMethod::Table(table)) => {
                table.extend(&values, mask, budget)
            }
            (ProofStep::Period { preperiod, period }, HeapMethod::Table(table)) => {
                table.set_period(preperiod, period)
            }
            (step, HeapMethod::Positions) => self.positions.step(step, line, budget),
            _ => out_of_place(),
        }
    }

    fn conclude(&mut self, scope: ProofScope, budget: &CheckBudget) -> Result<Finding> {
        if let HeapMethod::Positions = self.method {
            // Without steps there is nothing to check, and the moves may be too many to list.
            if !self.has_begun
                && scope == ProofScope::Position
                && self.game.moves(&self.heaps).is_err()
            {
                return Ok(Finding::default());
            }
            return self.positions.conclude(scope, budget);
        }
        if scope == ProofScope::Position {
            return Ok(Finding::of_outcome(self.outcome(&self.heaps)));
        }
        let outcome = |after: Vec<u64>| self.outcome(&after).map(ProofOutcome::for_opponent);
        let moves = self.game.moves(&self.heaps)?.into_iter().map(outcome);
        let if_stuck = ProofOutcome::win_if(self.game.misere);
        Ok(Finding::of_moves(moves.collect(), if_stuck))
    }
}
