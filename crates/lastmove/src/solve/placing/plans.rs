//! The cuts that a search begins with: parts are merged greedily in many orders, and the best cuts kept.

use fastrand::Rng;

use super::conflicts::Conflicts;
use super::cuts::{Cut, Cutter, Part};
use super::tuning::{CUTS_KEPT, ORDERS_TRIED};
use crate::collections::bits::Bits;
use crate::solve::expansion::Stop;

#[derive(Debug, Default)]
pub(super) struct Plans<const W: usize> {
    /// They serve each position within this one.
    pub live: Bits<W>,
    pub most_in_part: u32,
    /// For each side, the best so far.
    pub cuts: [Vec<Cut<W>>; 2],
    orders_tried: u64,
}

impl<const W: usize> Plans<W> {
    pub fn new(live: Bits<W>, most_in_part: u32) -> Self {
        Self {
            live,
            most_in_part,
            ..Self::default()
        }
    }

    /// Goes on from where the budget last ran out.
    pub fn complete(&mut self, cutter: &mut Cutter<W>) -> Result<(), Stop> {
        while self.orders_tried < ORDERS_TRIED {
            for side in 0..2 {
                // Each thread begins elsewhere, and later finds the others' parts valued.
                let order = (self.orders_tried + 37 * cutter.values.thread as u64) % ORDERS_TRIED;
                let mut cut = self.greedy_cut(cutter.conflicts, side, order);
                cut.score = cutter.value(&mut cut, side)?.0;
                let cuts = &mut self.cuts[side];
                if cuts.iter().all(|other| other.seam != cut.seam) {
                    cuts.insert(cuts.partition_point(|other| other.score >= cut.score), cut);
                    cuts.truncate(CUTS_KEPT);
                }
            }
            self.orders_tried += 1;
        }
        Ok(())
    }

    fn greedy_cut(&self, conflicts: &Conflicts<W>, side: usize, seed: u64) -> Cut<W> {
        let own = self.live & conflicts.owners[side];
        let mut order = Vec::from_iter(own);
        if seed > 0 {
            Rng::with_seed(seed).shuffle(&mut order);
        }
        let mut placed = self.live - own;
        let mut parts = self.opposed_parts(conflicts, placed);
        // Smaller parts first, so that all grow alike.
        for most in [self.most_in_part * 2 / 3, self.most_in_part] {
            for &piece in &order {
                if placed.has(piece) {
                    continue;
                }
                let touched = parts
                    .iter()
                    .filter(|part| part.meets(conflicts.kills[piece]));
                let mut joined = touched.fold(Bits::only(piece), |all, &part| all | part);
                if joined.size() > most {
                    continue;
                }
                // Other pieces that touch no further part come along.
                (own - placed).visit(|other| {
                    let kills = conflicts.kills[other];
                    if kills.meets(joined) && (kills & placed) - joined == Bits::EMPTY {
                        joined |= Bits::only(other);
                    }
                });
                if joined.size() <= most {
                    parts.retain(|part| !part.meets(joined));
                    parts.push(joined);
                    placed |= joined;
                }
            }
        }
        let mut seam = own - placed;
        for &part in &parts {
            let has_ignored = |&piece: &usize| conflicts.kills[piece].meets(placed - part);
            seam |= part.filter(has_ignored).collect();
        }
        let parts = parts.into_iter().map(|pieces| Part { pieces, form: None });
        Cut {
            parts: parts.collect(),
            seam,
            score: 0.0,
        }
    }

    /// The opponent's pieces by their own conflicts. Those of a large part each stand alone.
    fn opposed_parts(&self, conflicts: &Conflicts<W>, mut rest: Bits<W>) -> Vec<Bits<W>> {
        let mut parts = Vec::new();
        while !rest.is_empty() {
            let part = conflicts.first_part(rest);
            if 2 * part.size() <= self.most_in_part {
                parts.push(part);
            } else {
                parts.extend(part.map(Bits::only));
            }
            rest -= part;
        }
        parts
    }
}
