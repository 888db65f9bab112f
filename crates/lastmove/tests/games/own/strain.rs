//! Random games of every mix, in short runs with little memory.

use fastrand::Rng;
use lastmove::Contest;

use super::brute::{Brute, verdict};
use super::random::{Mix, Random, Size};
use super::verdicts::any_mix;
use crate::strain::{Tally, Truth, check_under_strain};

fn check(game: &Random, misere: bool, least_memory: usize, seed: u64, tally: &mut Tally) {
    let brute = Brute::new(game, (vec![game.last()], 0), misere);
    let outcome = |worth| verdict(worth, 0, game.mix.points).0;
    let steps = brute.steps[0].iter();
    let truth = Truth {
        outcome: outcome(brute.worths[0]),
        rows: steps
            .map(|step| (step.name.clone(), outcome(brute.worth_of(step))))
            .collect(),
    };
    let solver = || {
        Contest::new(game.clone(), game.last())
            .solver()
            .unwrap()
            .misere(misere)
    };
    check_under_strain(solver, &truth, least_memory, seed, tally);
}

#[test]
fn games_of_which_a_few_dozen_positions_fit() {
    let mut tally = Tally::default();
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (mix, positions) = match seed % 4 {
            0 => (
                Mix {
                    sides: rng.bool(),
                    sums: true,
                    ..Mix::default()
                },
                12,
            ),
            _ => (any_mix(&mut rng), 120),
        };
        let game = Random::new(&mut rng, mix, positions, Size::Cramped);
        check(&game, rng.usize(..3) == 0, 100 << 20, seed, &mut tally);
    }
    tally.assert_both_are_common();
}

#[test]
fn games_that_are_large_enough_for_threads() {
    let mut tally = Tally::default();
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let mix = Mix {
            cycles: false,
            wins: false,
            ..any_mix(&mut rng)
        };
        let game = Random::new(&mut rng, mix, 6000, Size::Small);
        check(&game, rng.usize(..3) == 0, 100 << 10, seed, &mut tally);
    }
    tally.assert_both_are_common();
}
