//! Dominated moves, mirrors, values and cuts, each against brute force on random conflicts.

use fastrand::Rng;
use hashbrown::HashMap;

use super::board::{PieceBoard, Pieces};
use super::conflicts::Conflicts;
use super::cuts::{Cut, CutQuestion, Cutter};
use super::mirror::Mirror;
use super::plans::Plans;
use super::values::PartValues;
use crate::collections::bits::Bits;
use crate::machine::cpu::Cpu;
use crate::question::{Budget, Meter};
use crate::saved::stored_seat;
use crate::solve::forms::Calculator;

struct Oracle {
    conflicts: Conflicts<1>,
    known: HashMap<(Bits<1>, usize), bool>,
}

impl Oracle {
    /// Even pieces are Left's. In half of the games, each conflict has its twin with the sides swapped.
    fn random(rng: &mut Rng) -> Self {
        let (count, has_twins) = (2 * rng.usize(2..=8), rng.bool());
        let mut kills = Vec::from_iter((0..count).map(Pieces::only));
        for _ in 0..rng.usize(..=count * 3 / 2) {
            let (one, other) = (rng.usize(..count), rng.usize(..count));
            for swap in 0..=usize::from(has_twins) {
                kills[one ^ swap].set(other ^ swap, true);
                kills[other ^ swap].set(one ^ swap, true);
            }
        }
        let owners = [0, 1].map(|side| (side..count).step_by(2).collect());
        let grid = None;
        Self {
            conflicts: Conflicts::new(&PieceBoard {
                kills,
                owners,
                grid,
            }),
            known: HashMap::new(),
        }
    }

    fn all(&self) -> Bits<1> {
        self.conflicts.owners[0] | self.conflicts.owners[1]
    }

    /// All pieces, and those that are left after each of some random moves.
    fn playout(&self, rng: &mut Rng) -> Vec<Bits<1>> {
        let next =
            |&live: &Bits<1>| Some(live - self.conflicts.kills[rng.choice(Vec::from_iter(live))?]);
        std::iter::successors(Some(self.all()), next).collect()
    }

    fn wins_by(&mut self, live: Bits<1>, mover: usize, mut pieces: Bits<1>) -> bool {
        pieces.any(|piece| !self.mover_wins(live - self.conflicts.kills[piece], 1 - mover))
    }

    fn mover_wins(&mut self, live: Bits<1>, mover: usize) -> bool {
        if let Some(&known) = self.known.get(&(live, mover)) {
            return known;
        }
        let wins = self.wins_by(live, mover, live & self.conflicts.owners[mover]);
        self.known.insert((live, mover), wins);
        wins
    }
}

#[test]
fn no_needed_move_is_dominated_and_a_mirror_wins() {
    let (rng, mut mirrored) = (&mut Rng::with_seed(1), 0);
    for round in 0..500 {
        let (mut oracle, mover) = (Oracle::random(rng), round % 2);
        for live in oracle.playout(rng) {
            let own = oracle.conflicts.owners[mover];
            let kept =
                (live & own).filter(|&piece| !oracle.conflicts.is_dominated(live, mover, piece));
            let (kept, wins) = (kept.collect(), oracle.mover_wins(live, mover));
            assert_eq!(oracle.wins_by(live, mover, kept), wins);
            for mirror in Mirror::all(&oracle.conflicts) {
                let images = &oracle.conflicts.symmetries[mirror.symmetry].images;
                if mirror.beats(live, live.map(|piece| images[piece]).collect(), own) {
                    assert!(!wins);
                    mirrored += u32::from(live.meets(own));
                }
            }
        }
    }
    assert!(mirrored > 100);
}

#[test]
fn values_are_right_and_a_side_that_wins_its_cut_wins() {
    let (rng, meter) = (&mut Rng::with_seed(2), Meter::new(&Budget::default()));
    let (pacer, mut cut, mut won_cuts) = (&mut meter.pacer(), Cut::default(), 0);
    for round in 0..200 {
        let (mut oracle, mover) = (Oracle::random(rng), round % 2);
        let mut values = PartValues::default();
        values.most_bytes = usize::MAX;
        let mut plans = Plans::new(oracle.all(), rng.u32(2..8));
        for live in oracle.playout(rng) {
            let wins = oracle.mover_wins(live, mover);
            let form = values.of_sum(&oracle.conflicts, live, pacer).unwrap();
            let by_form =
                Calculator::new(&mut values.store, pacer).mover_wins(form, stored_seat(mover == 1));
            assert_eq!(by_form.unwrap(), wins);
            let mut cutter = Cutter {
                conflicts: &oracle.conflicts,
                values: &mut values,
                pacer,
                cpu: Cpu::best(),
            };
            plans.complete(&mut cutter).unwrap();
            for (side, plan) in
                (0..2).flat_map(|side| plans.cuts[side].iter().map(move |plan| (side, plan)))
            {
                let side_wins = cutter
                    .fit(plan, CutQuestion { live, mover, side }, &mut cut)
                    .unwrap();
                let is_right = side_wins == (wins == (side == mover));
                assert!(is_right || !side_wins && !cut.seam.is_empty());
                won_cuts += u32::from(side_wins && !cut.seam.is_empty());
            }
        }
    }
    assert!(won_cuts > 50);
}
