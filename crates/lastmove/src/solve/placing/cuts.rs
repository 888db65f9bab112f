//! Cuts a position into small parts, at the cost of one side.
//!
//! Giving up pieces of one's own never helps a side, and nor does ignoring a conflict between two of the
//! opponent's. So a side that wins even the sum of such parts wins the position.

use super::conflicts::Conflicts;
use super::tuning::{MOST_GROWN, MOST_MERGED, WORTH_OF_SEAM};
use super::values::PartValues;
use crate::collections::bits::Bits;
use crate::machine::cpu::Cpu;
use crate::question::Pacer;
use crate::saved::stored_seat;
use crate::solve::expansion::Stop;
use crate::solve::forms::{Calculator, FormId};

#[derive(Debug, Clone, Copy)]
pub(super) struct Part<const W: usize> {
    pub pieces: Bits<W>,
    pub form: Option<FormId>,
}

/// The parts have all the opponent's pieces and some of the side's. None of the side's pieces in a part
/// is in conflict with a piece in another.
#[derive(Debug, Clone, Default)]
pub(super) struct Cut<const W: usize> {
    pub parts: Vec<Part<W>>,
    /// The pieces that are given up, and those that have a conflict ignored.
    pub seam: Bits<W>,
    /// How near the side comes to winning the sum.
    pub score: f32,
}

pub(super) struct Cutter<'a, 'm, const W: usize> {
    pub conflicts: &'a Conflicts<W>,
    pub values: &'a mut PartValues<W>,
    pub pacer: &'a mut Pacer<'m>,
    pub cpu: Cpu,
}

/// A position, and the side whose cuts are looked at.
#[derive(Debug, Clone, Copy)]
pub(super) struct CutQuestion<const W: usize> {
    pub live: Bits<W>,
    pub mover: usize,
    pub side: usize,
}

impl<const W: usize> Cutter<'_, '_, W> {
    /// Fits the cut of an earlier position to this one. Returns whether the side wins its sum.
    pub fn fit(
        &mut self,
        earlier: &Cut<W>,
        to: CutQuestion<W>,
        cut: &mut Cut<W>,
    ) -> Result<bool, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let changed = self.drop_dead(earlier, to.live, cut);
                self.take_back(changed, cut);
                self.judge(cut, to)
            },
        )
    }

    /// Returns the pieces around which there may be more room now.
    #[inline(always)]
    fn drop_dead(&self, earlier: &Cut<W>, live: Bits<W>, cut: &mut Cut<W>) -> Bits<W> {
        let mut changed = earlier.seam - live;
        cut.seam = earlier.seam & live;
        cut.parts.clear();
        for &part in &earlier.parts {
            let mut rest = part.pieces & live;
            if rest == part.pieces {
                cut.parts.push(part);
                continue;
            }
            changed |= part.pieces;
            while !rest.is_empty() {
                let pieces = self.conflicts.first_part(rest);
                cut.parts.push(Part { pieces, form: None });
                rest -= pieces;
            }
        }
        changed
    }

    /// Takes back each piece of the seam that joins only parts that are small enough.
    #[inline(always)]
    fn take_back(&self, changed: Bits<W>, cut: &mut Cut<W>) {
        cut.seam.visit(
            #[inline(always)]
            |piece| {
                let kills = self.conflicts.kills[piece];
                if !kills.meets(changed) {
                    return;
                }
                let (mut pieces, mut touched) = (Bits::only(piece), 0);
                for part in &cut.parts {
                    let is_touched = part.pieces.meets(kills);
                    pieces |= part.pieces.only_if(is_touched);
                    touched += u32::from(is_touched);
                }
                if pieces.size() <= if touched > 1 { MOST_MERGED } else { MOST_GROWN } {
                    cut.parts.retain(|part| !part.pieces.meets(pieces));
                    cut.parts.push(Part { pieces, form: None });
                    cut.seam -= Bits::only(piece);
                }
            },
        );
    }

    /// Values the parts, and gives the mean of their sum for this side, and its temperature.
    #[inline(always)]
    pub fn value(&mut self, cut: &mut Cut<W>, side: usize) -> Result<(f32, f32), Stop> {
        for part in cut.parts.iter_mut().filter(|part| part.form.is_none()) {
            part.form = Some(
                self.values
                    .of_part(self.conflicts, part.pieces, self.pacer)?,
            );
        }
        let calculator = &mut Calculator::new(&mut self.values.store, self.pacer);
        let outlook = self.values.judge.outlook(cut.forms(), calculator)?;
        let mean = if side == 0 {
            outlook.mean
        } else {
            -outlook.mean
        };
        Ok((mean, outlook.temperature))
    }

    #[inline(always)]
    fn judge(&mut self, cut: &mut Cut<W>, asked: CutQuestion<W>) -> Result<bool, Stop> {
        let (mean, temperature) = self.value(cut, asked.side)?;
        let is_own_move = asked.mover == asked.side;
        let initiative = if is_own_move {
            temperature
        } else {
            -temperature
        } / 2.0;
        cut.score = mean + initiative + WORTH_OF_SEAM * cut.seam.size() as f32;
        let calculator = &mut Calculator::new(&mut self.values.store, self.pacer);
        let mover = stored_seat(asked.mover == 1);
        Ok(self
            .values
            .judge
            .mover_wins(cut.forms(), mover, calculator)?
            == is_own_move)
    }
}

impl<const W: usize> Cut<W> {
    #[inline(always)]
    fn forms(&self) -> impl Iterator<Item = FormId> {
        self.parts.iter().filter_map(|part| part.form)
    }
}
