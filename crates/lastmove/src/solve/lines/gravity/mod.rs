//! Line games with gravity, such as Connect Four.

mod columns;
mod follow_up;
mod lanes;
mod order;
mod search;
mod shapes;

use columns::Columns;
use lanes::{LANES, Lanes, PlainLanes};
use search::{GravitySearch, earliness_at};

use super::board::LineBoard;
use crate::collections::cells::Cells;
use crate::machine::cpu::Cpu;
use crate::question::Meter;
use crate::solve::duel::{ATTACKER, Duel, DuelEngine, GoodMove, Refutation};
use crate::solve::expansion::Stop;
use crate::solve::symmetries::Symmetries;
use crate::solve::team::{KeptTable, Team, threads_for};

pub(super) fn engine(
    board: &LineBoard,
    symmetries: Vec<Vec<usize>>,
    cpu: Cpu,
) -> Box<dyn DuelEngine> {
    if board.cells > 64 {
        return GravityEngine::<_, 0>::boxed(board, symmetries, PlainLanes([0u128; LANES]), cpu);
    }
    let shapes = shapes::shapes_of(&board.sets);
    let are_fours = shapes.iter().all(|((size, _), _)| *size == 4);
    let is_one_group = are_fours && (1..=LANES).contains(&shapes.len());
    #[cfg(target_arch = "x86_64")]
    match lanes::avx2::Avx2Lanes::new(cpu) {
        Some(kind) if is_one_group => {
            return GravityEngine::<_, 4>::boxed(board, symmetries, kind, cpu);
        }
        Some(kind) => return GravityEngine::<_, 0>::boxed(board, symmetries, kind, cpu),
        None => {}
    }
    // Hardly any x86 processor lacks AVX2, so those do without a version of their own.
    if is_one_group && !cfg!(target_arch = "x86_64") {
        return GravityEngine::<_, 4>::boxed(board, symmetries, PlainLanes([0u64; LANES]), cpu);
    }
    GravityEngine::<_, 0>::boxed(board, symmetries, PlainLanes([0u64; LANES]), cpu)
}

struct GravityEngine<L: Lanes, const SIZE: usize> {
    columns: Columns<L, SIZE>,
    symmetries: Symmetries<L::Cells>,
    team: Team<[L::Cells; 2], ()>,
    cpu: Cpu,
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> GravityEngine<L, SIZE> {
    fn boxed(
        board: &LineBoard,
        symmetries: Vec<Vec<usize>>,
        kind: L,
        cpu: Cpu,
    ) -> Box<dyn DuelEngine> {
        Box::new(Self {
            columns: Columns::new(board, kind),
            symmetries: Symmetries::new(symmetries),
            team: Team::new(),
            cpu,
        })
    }

    /// A move by which the attacker wins at least so early, or by which the defender prevents that.
    fn move_for(
        &mut self,
        duel: Duel,
        earliness: u32,
        meter: &Meter,
    ) -> Result<Option<u128>, Stop> {
        let (columns, symmetries, cpu) = (&self.columns, &self.symmetries, self.cpu);
        let position = columns.position(duel.stones.map(C::narrow), duel.mover);
        let mut threads = vec![(); threads_for(meter)];
        let found = self.team.run(&mut threads, meter, |(), member| {
            let mut search = GravitySearch {
                columns,
                symmetries,
                member,
                earliness,
                cpu,
                children: Vec::new(),
                order: Vec::new(),
            };
            search.good_move(&position)
        })?;
        Ok(found.map(C::wide))
    }
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> DuelEngine for GravityEngine<L, SIZE> {
    fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop> {
        let found = self.move_for(duel, 1, meter)?;
        Ok(found.map(|cell| GoodMove { cell, zone: !0 }))
    }

    /// It narrows the range of the earliness, from the early end, where searches are shallow.
    fn length(&mut self, duel: Duel, meter: &Meter) -> Result<Option<(u32, u128)>, Stop> {
        let empty = self.columns.all.wide() & !(duel.stones[0] | duel.stones[1]);
        let waits = u32::from(duel.mover != ATTACKER);
        let earliest = earliness_at(empty.count() - waits);
        let (mut proved, mut refuted) = (1, earliest + 1);
        while proved + 1 < refuted {
            let middle = (proved + 2 * refuted) / 3;
            if self.move_for(duel, middle, meter)?.is_some() == (duel.mover == ATTACKER) {
                proved = middle;
            } else {
                refuted = middle;
            }
        }
        let best = self.move_for(duel, proved + waits, meter)?;
        Ok(best.map(|cell| (1 + waits + 2 * (earliest - proved), cell)))
    }

    fn refutation(&mut self, duel: Duel) -> Option<Refutation> {
        let position = self
            .columns
            .position(duel.stones.map(C::narrow), duel.mover);
        let playable = self.columns.playable(position.empty);
        if playable.meets(position.threats[1 - duel.mover]) {
            return None;
        }
        let follow_up = self.columns.follow_up(&position)?;
        let is_enough = duel.mover == ATTACKER || follow_up.empties_at_win > 0;
        is_enough.then_some(Refutation::FollowUp(follow_up.ends.wide()))
    }

    fn bytes(&self) -> usize {
        self.team.bytes()
    }

    fn table(&mut self) -> &mut dyn KeptTable {
        &mut self.team
    }
}
