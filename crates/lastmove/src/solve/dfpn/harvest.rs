//! Finds in the table the proofs that took most work, by walking to them.

use hashbrown::HashSet;

use super::space::{Probe, Space};
use super::transpositions::Transpositions;

/// The walk enters the positions that had at least one part in two to this power of all the work.
const DEPTH_OF_INTEREST: u8 = 13;

/// A proof that took only a few positions is quicker to find again than to keep.
const LEAST_WORTH: u8 = 5;

/// `found` gets the space at a position, a step from there, and whether the mover after it wins.
pub(super) fn harvest<S: Space>(
    table: &Transpositions,
    space: &mut S,
    steps: &[u32],
    work: u64,
    mut found: impl FnMut(&S, u32, bool),
) {
    let least_entered = ((work + 1).ilog2() as u8)
        .saturating_sub(DEPTH_OF_INTEREST)
        .max(LEAST_WORTH);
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
        let Probe::Open { key, flipped, .. } = space.probe(step) else {
            continue;
        };
        let Some((numbers, worth)) = table.get_with_worth(key).filter(|_| seen.insert(key)) else {
            continue;
        };
        if numbers.is_proved() && worth >= LEAST_WORTH {
            found(space, step, (numbers.win == 0.0) != flipped);
        }
        if worth >= least_entered && worth < Transpositions::WORTH_FROM_ELSEWHERE {
            space.make(step);
            let mut moves = Vec::new();
            space.moves(&mut moves);
            line.push(moves);
        }
    }
}
