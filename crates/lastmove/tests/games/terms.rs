//! The options that every game has.

use fastrand::Rng;
use lastmove::{Next, Solver};

const NEXTS: [Next; 3] = [Next::Loser, Next::Winner, Next::Alternate];

#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub misere: bool,
    pub rounds: u64,
    pub next: Next,
}

impl Terms {
    pub const NORMAL: Self = Self::one_round(false);
    pub const MISERE: Self = Self::one_round(true);

    pub const fn one_round(misere: bool) -> Self {
        Self {
            misere,
            rounds: 1,
            next: Next::Loser,
        }
    }

    pub fn random(rng: &mut Rng) -> Self {
        let rounds = if rng.bool() { 1 } else { rng.u64(2..=5) };
        Self {
            misere: rng.bool(),
            rounds,
            next: NEXTS[rng.usize(..3)],
        }
    }

    pub fn random_one_round(rng: &mut Rng) -> Self {
        Self {
            rounds: 1,
            ..Self::random(rng)
        }
    }

    /// All terms of up to four rounds.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for rounds in 1..=4 {
            for next in NEXTS {
                for misere in [false, true] {
                    all.push(Self {
                        misere,
                        rounds,
                        next,
                    });
                }
            }
        }
        all
    }

    pub fn apply(self, solver: Solver) -> Solver {
        solver
            .misere(self.misere)
            .rounds(self.rounds, self.next)
            .unwrap()
    }
}
