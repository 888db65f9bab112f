//! Green limbs, by the colon and fusion principles (Berlekamp, Conway and Guy, 1982).
//!
//! The vertices of a cycle may be fused, which makes each of its edges a loop that is worth *1. What
//! stands on a bridge is worth one more with it.

use super::drawing::{GROUND, Step, Walk};
use crate::machine::cpu::Cpu;
use crate::question::{Meter, Pacer};
use crate::solve::expansion::Stop;

pub(super) struct GreenLimbs {
    /// For each vertex, the nimber of all that the walk has met from it on, once that is fused.
    fused: Vec<u32>,
    /// For each edge, the XOR of a random number for each cycle of the walk that it lies on. So a
    /// bridge has 0, and two edges have the same just if cutting both makes something fall.
    cycles: Vec<u128>,
}

impl GreenLimbs {
    pub fn new(walk: &Walk) -> Self {
        let vertices = walk.drawing.incident.len();
        let (mut fused, mut cycles) = (vec![0; vertices], vec![0; walk.drawing.len()]);
        let mut passing = vec![0; vertices];
        let mut rng = fastrand::Rng::with_seed(0);
        for step in &walk.back {
            cycles[step.edge] = rng.u128(1..);
            passing[step.upper] ^= cycles[step.edge];
            passing[step.lower] ^= cycles[step.edge];
            fused[step.upper] ^= 1;
        }
        for step in walk.tree.iter().rev().filter(|step| walk.is_green(step)) {
            cycles[step.edge] = passing[step.upper];
            passing[step.lower] ^= passing[step.upper];
            fused[step.lower] ^= match cycles[step.edge] {
                0 => fused[step.upper] + 1,
                _ => fused[step.upper] ^ 1,
            };
        }
        Self { fused, cycles }
    }

    /// `base` is where the walk has begun.
    pub fn nimber_on(&self, base: usize) -> u32 {
        self.fused[base]
    }

    /// For each green edge, whether cutting it leaves the nimber 0.
    pub fn cuts_to_zero(&self, walk: &Walk, meter: &Meter) -> Result<Vec<bool>, Stop> {
        let mut wins = vec![false; walk.drawing.len()];
        // For each vertex: the XOR by which a cut must change the nimber there, if any would do.
        let mut changes = vec![None; self.fused.len()];
        changes[GROUND] = Some(self.nimber_on(GROUND)).filter(|&nimber| nimber != 0);
        for step in walk.tree.iter().filter(|step| walk.is_green(step)) {
            changes[step.upper] = changes[step.lower];
            if let (Some(change), 0) = (changes[step.lower], self.cycles[step.edge]) {
                let wanted = (self.fused[step.upper] + 1) ^ change;
                wins[step.edge] = wanted == 0;
                changes[step.upper] = wanted
                    .checked_sub(1)
                    .map(|upper| upper ^ self.fused[step.upper]);
            }
        }
        let steps = walk.tree.iter().map(|step| (step, false));
        let steps = steps.chain(walk.back.iter().map(|step| (step, true)));
        let mut in_cycles = Vec::from_iter(
            steps.filter(|(step, _)| self.cycles[step.edge] != 0 && changes[step.upper].is_some()),
        );
        in_cycles.sort_by_key(|(step, _)| self.cycles[step.edge]);
        let pacer = &mut meter.pacer();
        for ring in in_cycles.chunk_by(|a, b| self.cycles[a.0.edge] == self.cycles[b.0.edge]) {
            for ((step, _), change) in ring.iter().zip(self.changes_in_ring(ring, pacer)?) {
                wins[step.edge] = Some(change) == changes[step.upper];
            }
        }
        Ok(wins)
    }

    /// Edges that lie on the same cycles form a ring, with a fused piece between each two. A cut makes
    /// it two stalks. This gives the XOR by which each cut changes the nimber.
    ///
    /// The edges are in the order of the walk, each with whether it closes a cycle.
    fn changes_in_ring(&self, ring: &[(&Step, bool)], pacer: &mut Pacer) -> Result<Vec<u32>, Stop> {
        let piece = |pair: &[(&Step, bool)]| {
            let (next, closes) = pair[1];
            let beyond = if closes { 0 } else { self.fused[next.upper] };
            self.fused[pair[0].0.upper] ^ beyond ^ 1
        };
        let mut pieces = Vec::from_iter(ring.windows(2).map(piece));
        let whole = pieces
            .iter()
            .fold(ring.len() as u32 % 2, |sum, piece| sum ^ piece);
        let before = stalks(&pieces, pacer)?;
        pieces.reverse();
        let after = stalks(&pieces, pacer)?;
        let both = before.iter().zip(after.iter().rev());
        Ok(both.map(|(before, after)| whole ^ before ^ after).collect())
    }
}

/// For each count from 0, the nimber of so many of the first pieces, each on an edge over the last.
fn stalks(pieces: &[u32], pacer: &mut Pacer) -> Result<Vec<u32>, Stop> {
    let (mut nimbers, cpu) = (vec![0; pieces.len() + 1], Cpu::best());
    for (index, &piece) in pieces.iter().enumerate().rev() {
        let reaching = &mut nimbers[index + 1..];
        if pacer.is_spent_after(1 + reaching.len() / 64) {
            return Err(Stop::Budget);
        }
        cpu.run(
            #[inline(always)]
            |_| {
                reaching
                    .iter_mut()
                    .for_each(|nimber| *nimber = (*nimber ^ piece) + 1)
            },
        );
    }
    Ok(nimbers)
}
