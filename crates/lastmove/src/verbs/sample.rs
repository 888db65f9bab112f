//! Random rows of a table, as tests for another program.

use fastrand::Rng;

use crate::answer::{Outcome, Table};

impl Table {
    /// Keeps so many random rows in their order, split between wins, losses and draws as evenly as
    /// the table allows. Unknown rows are left out. One seed always picks the same rows.
    #[must_use]
    pub fn sample(mut self, rows: usize, seed: Option<u64>) -> Self {
        let mut rng = seed.map_or_else(Rng::new, Rng::with_seed);
        let mut outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw];
        // What a rare outcome cannot give goes to the commoner ones.
        outcomes.sort_by_cached_key(|&outcome| self.rows.count(outcome));
        let mut picked = Vec::new();
        for (done, outcome) in outcomes.into_iter().enumerate() {
            let share = (rows - picked.len()) / (outcomes.len() - done);
            let mut left = self.rows.count(outcome) as u64;
            let mut wanted = left.min(share as u64);
            let places = (0..).zip(&self.rows.outcomes);
            for (place, _) in places.filter(|&(_, &other)| other == outcome) {
                if rng.u64(..left) < wanted {
                    picked.push(place);
                    wanted -= 1;
                }
                left -= 1;
            }
        }
        picked.sort_unstable();
        self.rows = self.rows.picked(picked);
        self
    }
}
