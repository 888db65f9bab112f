//! Line games under normal play: who first owns a whole set wins, and a full board ties.

use super::follow_up::{self, cells_of};
use super::strategy::{BareBoard, require_permutation};
use crate::examiner::{CheckBudget, Result, out_of_place, require};
use crate::format::{ProofOutcome, ProofStep};

/// Cell c is bit c. Each column is a run of cells, from the bottom up.
#[derive(Debug, Clone)]
pub struct BareLines {
    pub cells: usize,
    pub sets: Vec<u128>,
    /// The cells that can be claimed only once the cell before them is.
    pub stacked: u128,
}

/// The stones of the player to move, and the other's. In a key, a stone of both is nobody's.
pub type Stones = [u128; 2];

impl BareLines {
    fn empty(&self, [movers, others]: &Stones) -> u128 {
        u128::MAX.unbounded_shr(128 - self.cells as u32) & !(movers | others)
    }

    fn playable(&self, empty: u128) -> u128 {
        empty & !(empty << 1 & self.stacked)
    }

    /// The cells that these stones lack for a whole set, where that is just one.
    fn threats(&self, stones: u128) -> u128 {
        let lacking = self.sets.iter().map(|set| set & !stones);
        let single = lacking.filter(|cells| cells & cells.wrapping_sub(1) == 0);
        single.fold(0, |all, cell| all | cell)
    }

    /// Each must be empty, and none may stand twice.
    fn empty_cells<'a>(
        &self,
        stones: &Stones,
        cells: impl IntoIterator<Item = &'a usize>,
    ) -> Result<u128> {
        let mut all = 0;
        for &cell in cells {
            let is_free = cell < self.cells && (self.empty(stones) & !all) >> cell & 1 == 1;
            require!(is_free, "the cell {cell} is not empty, or stands twice");
            all |= 1 << cell;
        }
        Ok(all)
    }

    fn check_pairing(&self, stones: &Stones, pairs: &[[usize; 2]]) -> Result<()> {
        require!(self.stacked == 0, "a pairing needs a board without gravity");
        self.empty_cells(stones, pairs.as_flattened())?;
        for &set in self.sets.iter().filter(|&set| set & stones[1] == 0) {
            let is_inside = |pair: &[usize; 2]| pair.iter().all(|cell| set >> cell & 1 == 1);
            require!(
                pairs.iter().any(is_inside),
                "a set that the mover can complete has no pair"
            );
        }
        Ok(())
    }
}

pub(super) fn image_of(cells: u128, images: &[usize]) -> u128 {
    cells_of(cells).fold(0, |image, cell| image | 1 << images[cell])
}

impl BareBoard for BareLines {
    type Position = Stones;

    fn result(&self, stones: &Stones) -> Option<ProofOutcome> {
        let has_set = |stones: u128| self.sets.iter().any(|set| set & !stones == 0);
        if has_set(stones[1]) {
            Some(ProofOutcome::Loss)
        } else if has_set(stones[0]) {
            Some(ProofOutcome::Win)
        } else {
            (self.empty(stones) == 0).then_some(ProofOutcome::Draw)
        }
    }

    fn moves(&self, stones: &Stones) -> Vec<usize> {
        cells_of(self.playable(self.empty(stones))).collect()
    }

    fn after(&self, &[movers, others]: &Stones, cell: usize) -> Stones {
        [others, movers | 1 << cell]
    }

    fn serious_moves(&self, stones: &Stones) -> Vec<usize> {
        let [own, opposed] = stones.map(|stones| self.threats(stones));
        let mut moves = self.moves(stones);
        moves.retain(|&cell| {
            let playable = self.playable(self.empty(stones) & !(1 << cell));
            own >> cell & 1 == 1 || playable & opposed == 0
        });
        moves
    }

    /// A stone that is in no set that its owner can still complete may as well be nobody's.
    fn key(&self, &[movers, others]: &Stones) -> Stones {
        let live = |blockers: u128| {
            let sets = self.sets.iter().filter(|&set| set & blockers == 0);
            sets.fold(0, |all, set| all | set)
        };
        [
            movers | others & !live(movers),
            others | movers & !live(others),
        ]
    }

    fn with_gift(&self, stones: &Stones, cell: usize) -> Result<Stones> {
        require!(
            self.stacked == 0,
            "with gravity, a further stone could hurt its owner"
        );
        Ok([stones[0], stones[1] | self.empty_cells(stones, &[cell])?])
    }

    fn check_symmetry(&self, images: &[usize]) -> Result<()> {
        require_permutation(images, self.cells)?;
        let mut sets = self.sets.clone();
        sets.sort_unstable();
        let is_kept = |&set: &u128| sets.binary_search(&image_of(set, images)).is_ok();
        require!(self.sets.iter().all(is_kept), "it does not keep the sets");
        let stays_on_top = |cell: usize| images[cell] == images[cell - 1] + 1;
        require!(
            image_of(self.stacked, images) == self.stacked
                && cells_of(self.stacked).all(stays_on_top),
            "it does not keep the columns"
        );
        Ok(())
    }

    fn image(&self, stones: &Stones, images: &[usize]) -> Stones {
        stones.map(|cells| image_of(cells, images))
    }

    fn least_by(
        &mut self,
        stones: &Stones,
        step: &ProofStep,
        _: &[Vec<usize>],
        _: &CheckBudget,
    ) -> Result<ProofOutcome> {
        match step {
            ProofStep::Pairing(pairs) => self
                .check_pairing(stones, pairs)
                .map(|()| ProofOutcome::Draw),
            ProofStep::FollowUp(ends) => {
                let (ends, empty) = (self.empty_cells(stones, ends)?, self.empty(stones));
                let threats = self.threats(stones[1]) & !self.playable(empty);
                require!(
                    ends & !threats == 0,
                    "an end is no threat, or is playable now"
                );
                follow_up::least(&self.sets, self.stacked, empty, stones[1], ends)
            }
            _ => out_of_place(),
        }
    }
}
