//! Grundy values beyond an entry's window, against the mex rule.

use fastrand::Rng;

use super::{NimberQuestion, NimberSearch};
use crate::answer::{Convention, Result};
use crate::question::{Budget, Meter};
use crate::rules::{MoveList, Rules, Seat};
use crate::solve::depth_first::{RulesPool, WhenFull};

const HEAPS: usize = 48;

/// Each position's moves, which lead to earlier ones.
struct Game(Vec<Vec<usize>>);

impl Rules for Game {
    type Position = usize;

    fn moves(&mut self, &at: &usize, _: Seat, moves: &mut MoveList<usize>) -> Result<()> {
        for &next in &self.0[at] {
            moves.push(next);
        }
        Ok(())
    }
}

/// Nim heaps, which give large values, and random positions above them.
fn random_game(rng: &mut Rng) -> Game {
    let mut moves = Vec::from_iter((0..HEAPS).map(|heap| Vec::from_iter(0..heap)));
    for position in HEAPS..2 * HEAPS {
        moves.push(
            (0..rng.usize(1..40))
                .map(|_| rng.usize(..position))
                .collect(),
        );
    }
    Game(moves)
}

fn by_mex(game: &Game) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for moves in &game.0 {
        let is_reached = |value| moves.iter().any(|&next| values[next] == value);
        let mex = (0..).find(|&value| !is_reached(value)).unwrap();
        values.push(mex);
    }
    values
}

#[test]
fn asking_about_a_large_value_leaves_no_wrong_one_behind() {
    let meter = Meter::new(&Budget::default().threads(1));
    for seed in 0..50 {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng);
        let values = by_mex(&game);
        let mut search = NimberSearch::new(&game.terms(), Convention::Normal, WhenFull::Forget);
        let pool = &mut RulesPool::new(game);
        for (position, &value) in values.iter().enumerate() {
            if position >= HEAPS {
                let heap = rng.usize(..HEAPS);
                let question = NimberQuestion::whether(heap as u32);
                let entry = search.ask(pool, position, question, &meter).unwrap();
                assert_eq!(
                    entry.equals(heap as u32),
                    Some(value == heap as u32),
                    "seed {seed}"
                );
            }
            let found = search.value(pool, &[position], &meter).unwrap();
            assert_eq!(found, value, "seed {seed}, position {position}");
        }
    }
}
