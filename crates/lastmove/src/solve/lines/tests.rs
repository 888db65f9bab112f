//! Each static rule alone, and the searches, against brute force on random sets.

use fastrand::Rng;
use hashbrown::HashMap;

use super::free::game::FreeGame;
use super::{LineBoard, free, gravity};
use crate::collections::cells::Cells;
use crate::machine::cpu::Cpu;
use crate::question::{Budget, Meter};
use crate::solve::duel::{ATTACKER, DEFENDER, Duel};
use crate::solve::zones::{Glance, ZoneGame, ZoneNode, ZoneTeam};

struct Oracle {
    board: LineBoard,
    known: HashMap<([u128; 2], usize), Option<u32>>,
}

impl Oracle {
    fn random(rng: &mut Rng, has_gravity: bool) -> Self {
        let cells = rng.usize(6..=if has_gravity { 16 } else { 10 });
        let is_stacked = |_: &usize| has_gravity && rng.u8(..4) > 0;
        let stacked = (1..cells).filter(is_stacked).map(u128::only).sum();
        let size = rng.usize(2..=4);
        let mut set =
            |_| (0..rng.usize(size..=5)).fold(0, |set, _| set | u128::only(rng.usize(..cells)));
        let mut sets = Vec::from_iter((0..2 * size * size - 4).map(&mut set));
        sets.sort_unstable();
        sets.dedup();
        Self {
            board: LineBoard {
                cells,
                sets,
                stacked,
            },
            known: HashMap::new(),
        }
    }

    fn empty(&self, duel: Duel) -> u128 {
        self.board.all() & !(duel.stones[0] | duel.stones[1])
    }

    fn is_over(&self, duel: Duel) -> bool {
        self.empty(duel) == 0 || duel.stones.iter().any(|&own| self.board.has_set(own))
    }

    /// The positions of a random game.
    fn playout(&self, rng: &mut Rng) -> Vec<Duel> {
        let mut duel = Duel {
            stones: [0, 0],
            mover: rng.usize(..2),
        };
        let mut duels = Vec::new();
        while !self.is_over(duel) {
            duels.push(duel);
            let cells = Vec::from_iter(self.board.playable(self.empty(duel)).singles());
            duel = after(duel, rng.choice(cells).unwrap());
        }
        duels
    }

    /// How many plies the attacker needs, if the attacker wins.
    fn plies(&mut self, duel: Duel) -> Option<u32> {
        if self.is_over(duel) {
            return self.board.has_set(duel.stones[ATTACKER]).then_some(0);
        }
        if let Some(&known) = self.known.get(&(duel.stones, duel.mover)) {
            return known;
        }
        let cells = self.board.playable(self.empty(duel)).singles();
        let lengths = cells.map(|cell| self.plies(after(duel, cell)).unwrap_or(u32::MAX));
        let best = if duel.mover == ATTACKER {
            lengths.min()
        } else {
            lengths.max()
        };
        let plies = best.unwrap().checked_add(1);
        self.known.insert((duel.stones, duel.mover), plies);
        plies
    }

    fn mover_wins(&mut self, duel: Duel) -> bool {
        self.plies(duel).is_some() == (duel.mover == ATTACKER)
    }

    /// Whether a side still gets its way once the other has all empty cells outside the zone.
    fn holds_in_zone(&mut self, mut duel: Duel, side: usize, zone: u128) -> bool {
        duel.stones[1 - side] |= self.empty(duel) & !zone;
        !self.board.has_set(duel.stones[1 - side])
            && self.plies(duel).is_some() == (side == ATTACKER)
    }
}

fn after(mut duel: Duel, cell: u128) -> Duel {
    duel.stones[duel.mover] |= cell;
    duel.mover ^= 1;
    duel
}

#[test]
fn follow_ups_and_pairings_hold() {
    let rng = &mut Rng::with_seed(1);
    let mut refutations = [0; 2];
    for round in 0..1500 {
        let mut oracle = Oracle::random(rng, round % 3 > 0);
        let mut engine = super::engine(&oracle.board, Vec::new());
        for duel in oracle.playout(rng) {
            if engine.refutation(duel).is_some() {
                assert!(!oracle.mover_wins(duel), "{:?} {duel:?}", oracle.board);
                refutations[usize::from(round % 3 > 0)] += 1;
            }
        }
    }
    assert!(
        refutations.iter().all(|&count| count > 200),
        "{refutations:?}"
    );
}

#[test]
fn sequences_of_threats_win_and_no_defence_is_dropped() {
    let rng = &mut Rng::with_seed(2);
    let (mut decided, mut dropped) = (0, 0);
    for _ in 0..600 {
        let mut oracle = Oracle::random(rng, false);
        let mut game = FreeGame::<u64>::new(&oracle.board);
        for duel in oracle.playout(rng) {
            let mut node = ZoneNode::of(duel);
            let verdict = match game.glance(&mut node) {
                Glance::Forced(_) => continue,
                Glance::Decided(verdict) => Some(verdict),
                Glance::Open => game.decide(&node),
            };
            if let Some(verdict) = verdict {
                let winner = duel.mover ^ usize::from(!verdict.mover_wins);
                assert!(oracle.holds_in_zone(duel, winner, verdict.zone.wide()));
                decided += 1;
                continue;
            }
            let kept = game.defences(&node).wide();
            let has_good = |oracle: &mut Oracle, cells: u128| {
                cells
                    .singles()
                    .any(|cell| !oracle.mover_wins(after(duel, cell)))
            };
            assert_eq!(has_good(&mut oracle, kept), oracle.mover_wins(duel));
            dropped += u32::from(kept != oracle.empty(duel));
        }
    }
    assert!(decided > 500 && dropped > 50, "{decided} {dropped}");
}

#[test]
fn both_searches_without_gravity_are_right_and_so_are_their_zones() {
    let (rng, meter) = (&mut Rng::with_seed(3), &Meter::new(&Budget::default()));
    for _ in 0..300 {
        let mut oracle = Oracle::random(rng, false);
        let board = oracle.board.clone();
        let team = || {
            ZoneTeam::new(
                FreeGame::<u128>::new(&board),
                board.all(),
                board.symmetries(),
            )
        };
        let (mut by_zones, mut by_numbers) = (team(), team());
        let mut both = free::engine(&board, board.symmetries());
        for duel in oracle.playout(rng) {
            by_numbers
                .run(meter, |search| search.prove(ZoneNode::of(duel)))
                .unwrap();
            let found = [
                by_zones.good_move(duel, meter),
                by_numbers.good_move(duel, meter),
                both.good_move(duel, meter),
            ];
            for found in found.map(Result::unwrap) {
                assert_eq!(
                    found.is_some(),
                    oracle.mover_wins(duel),
                    "{board:?} {duel:?}"
                );
                if let Some(found) = found {
                    assert!(oracle.holds_in_zone(after(duel, found.cell), duel.mover, found.zone));
                }
            }
        }
    }
}

#[test]
fn the_search_with_gravity_counts_plies_on_every_processor() {
    let (rng, meter) = (&mut Rng::with_seed(4), &Meter::new(&Budget::default()));
    for cpu in Cpu::all().flat_map(|cpu| [cpu; 150]) {
        let mut oracle = Oracle::random(rng, true);
        let mut engine = gravity::engine(&oracle.board, oracle.board.symmetries(), cpu);
        for duel in oracle.playout(rng) {
            let found = engine.good_move(duel, meter).unwrap();
            assert_eq!(found.is_some(), oracle.mover_wins(duel));
            assert!(found.is_none_or(|found| !oracle.mover_wins(after(duel, found.cell))));
            if let Some(plies) = oracle.plies(duel) {
                let (counted, best) = engine.length(duel, meter).unwrap().unwrap();
                assert_eq!(
                    (counted, oracle.plies(after(duel, best))),
                    (plies, Some(plies - 1))
                );
                assert_eq!(plies % 2 == 0, duel.mover == DEFENDER);
            }
        }
    }
}
