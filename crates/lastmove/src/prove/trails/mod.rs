//! Proves the outcomes of moves in a network, in the checker's own numbers.
//!
//! Backward induction closes what it can. Each move that is left gets its reductions and a box; or,
//! where no board holds the positions, a proof position by position.

mod open_link;
mod openings;
mod reducer;
mod whole;

use std::collections::BTreeMap;

use lastmove_check::format::ProofStep;
use lastmove_check::trails::BareTrails;
use open_link::OpenLink;

use crate::answer::{Outcome, Result};
use crate::prove::claim::Sink;
use crate::question::Meter;

/// `needed` has the indices of legal moves, and their outcomes.
pub(crate) fn prove(
    mut trails: BareTrails,
    needed: &[(usize, Outcome)],
    sink: &mut Sink,
    meter: &Meter,
) -> Result<()> {
    let is_two_way = trails.stock.network.is_two_way;
    let full_counts = trails.stock.counts.clone();
    if !is_two_way {
        let closed = reducer::close_all(&mut trails.stock, None);
        if !closed.is_empty() {
            sink.step(&ProofStep::Closed(closed))?;
        }
    }
    let mut open = BTreeMap::new();
    for &(index, outcome) in needed {
        let link = trails.moves[index];
        if trails.plain_outcome(link).is_none() {
            let new = OpenLink {
                link,
                outcome,
                moves: 0,
            };
            open.entry(link).or_insert(new).moves += 1;
        }
    }
    let wanted: Vec<OpenLink> = open.into_values().collect();
    if wanted.is_empty() || (!is_two_way && openings::prove(&trails.core(), &wanted, sink, meter)?)
    {
        return Ok(());
    }
    whole::prove(trails, &wanted, full_counts, sink, meter)
}
