//! Heap games: by a closed form, by a table of values, or by whole positions.

pub mod rules;
mod table;

use rules::{BareHeapGame, BareHeapRule, tidy};
use table::ValueTable;

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place, require};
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
    /// The heaps only stand in for far more, so only the closed form applies.
    is_reduced: bool,
}

impl HeapsExaminer {
    pub fn new(game: BareHeapGame, heaps: Vec<u64>) -> Self {
        let heaps = match game.rule {
            BareHeapRule::Staircase => heaps,
            _ => tidy(heaps),
        };
        Self {
            positions: PositionsExaminer::new(game.clone(), heaps.clone(), 0),
            game,
            heaps,
            method: HeapMethod::Positions,
            has_begun: false,
            is_reduced: false,
        }
    }

    /// For Nim with one heap of each size in each run. Four heaps from a multiple of 4 on have an XOR
    /// of 0, so Bouton's theorem sees no difference if only the ends of a long run are kept.
    pub fn of_nim_runs(runs: &[[u64; 2]], misere: bool) -> Self {
        let mut heaps = Vec::new();
        for &[first, last] in runs {
            let head_end = (first.next_multiple_of(4) + 4).min(last + 1);
            heaps.extend((first..head_end).chain(head_end.max(last / 4 * 4)..=last));
        }
        let rule = BareHeapRule::Nim;
        Self {
            is_reduced: true,
            ..Self::new(BareHeapGame { rule, misere }, heaps)
        }
    }

    fn outcome(&self, heaps: &[u64]) -> Option<ProofOutcome> {
        let misere = self.game.misere;
        let wins = match (&self.method, &self.game.rule) {
            (HeapMethod::ClosedForm, BareHeapRule::Nim) => wins_nim(heaps, misere),
            (HeapMethod::ClosedForm, BareHeapRule::Wythoff) => wins_wythoff(heaps, misere)?,
            (HeapMethod::ClosedForm, BareHeapRule::Staircase) => {
                wins_nim(&Vec::from_iter(heaps.iter().copied().step_by(2)), misere)
            }
            (HeapMethod::ClosedForm, &BareHeapRule::Range([least, most])) => {
                let values = heaps.iter().map(|heap| heap % (least + most) / least);
                wins_nim(&Vec::from_iter(values), misere)
            }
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
        let has_closed_form = !matches!(self.game.rule, BareHeapRule::Takes(_));
        match step {
            ProofStep::ClosedForm {} if is_first && has_closed_form => {
                self.method = HeapMethod::ClosedForm;
                return Ok(());
            }
            _ if self.is_reduced => return out_of_place(),
            ProofStep::Table { .. } if is_first => {
                if let Some(takes) = self.game.rule.takes() {
                    self.method = HeapMethod::Table(ValueTable::new(takes, self.game.misere));
                }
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
        if self.is_reduced {
            require!(
                scope == ProofScope::Position,
                "the moves are too many to list"
            );
            return Ok(Finding::of_outcome(self.outcome(&self.heaps)));
        }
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
