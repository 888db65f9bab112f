//! Finds the proofs that took most work, for saving. The table has only hashes, so it is searched
//! by playing the moves that lead to its positions.

use hashbrown::HashSet;

use super::shared_table::DfpnSearch;
use super::space::{Probed, SearchSpace};
use super::table::ProofTable;
use super::tuning;
use crate::question::Meter;

impl DfpnSearch {
    /// Calls `found` for the costliest proofs after these steps. It gets the space at a position,
    /// a step from there, and whether the player to move after that wins.
    pub fn for_costly_proofs<S: SearchSpace>(
        &self,
        space: &mut S,
        steps: &[u32],
        meter: &Meter,
        mut found: impl FnMut(&S, u32, bool),
    ) {
        let table = self.table(meter);
        let least_entered = ((meter.nodes() + 1).ilog2() as u8)
            .saturating_sub(tuning::SAVED_PRIORITY_RANGE)
            .max(tuning::LEAST_SAVED_PRIORITY);
        let mut seen = HashSet::new();
        let mut line = vec![steps.to_vec()];
        while let Some(untried) = line.last_mut() {
            let Some(step) = untried.pop() else {
                line.pop();
                if !line.is_empty() {
                    space.unmake();
                }
                continue;
            };
            let Probed::Open { key, flipped, .. } = space.probe(step) else {
                continue;
            };
            let Some((numbers, priority)) =
                table.get_with_priority(key).filter(|_| seen.insert(key))
            else {
                continue;
            };
            if numbers.is_proved() && priority >= tuning::LEAST_SAVED_PRIORITY {
                found(space, step, (numbers.win == 0.0) != flipped);
            }
            if priority >= least_entered && priority < ProofTable::IMPORTED_PRIORITY {
                space.make(step);
                let mut moves = Vec::new();
                space.moves(&mut moves);
                line.push(moves);
            }
        }
    }
}
