//! A guess at how easily the attacker wins, by which moves are ordered.
//!
//! It is linear in each side's threats and unfinished sets. A side's good cells are those that it
//! gets if every move is answered in the cell over it.

use super::columns::{Columns, Position};
use super::lanes::Lanes;
use crate::collections::cells::Cells;

/// Fitted to the effort of searches on three boards. They are indexed by who fills the last cell,
/// who is to move, and whose features they weigh.
#[rustfmt::skip]
const WEIGHTS: [[[[i32; 16]; 2]; 2]; 2] = [
    [[[277, 246, 115, 3, 184, 142, 40, 14, 10, 52, 9, 27, 42, 0, 10, 1],
      [-243, -141, -91, -71, 1, -158, -27, -2, -8, -36, -6, -2, -22, -12, 12, 16]],
     [[210, 83, 159, 32, 154, 157, 30, 13, 12, 8, 3, 25, 3, 13, -8, -1],
      [-294, -227, -112, -110, -130, -151, -20, -10, -9, -54, -27, -40, 12, -5, -10, -16]]],
    [[[291, 250, 168, 80, -61, 109, 18, 9, 11, 47, 37, 50, -14, 21, 8, 2],
      [-150, -134, -120, 3, -88, -178, -27, -10, -10, -13, 11, 8, -11, -20, 12, 34]],
     [[214, 223, 41, -23, 206, 161, 14, 6, 11, 28, 22, 31, 29, 19, -10, -1],
      [-226, -143, -152, -99, 8, -57, -31, -8, -5, -55, 3, -37, -12, 13, -13, -34]]],
];

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> Columns<L, SIZE> {
    /// `moves` are those that do not lose at once.
    #[inline(always)]
    pub fn guess(&self, position: &Position<C>, moves: C) -> i32 {
        let empties = position.empty.count();
        let last = (position.mover + empties as usize + 1) % 2;
        let weights = &WEIGHTS[last][position.mover & 1];
        let playable = self.playable(position.empty);
        let attackers = self.worth(position, 0, last, &weights[0])
            + weights[0][14] * playable.count() as i32
            + weights[0][15] * empties as i32;
        let defenders = self.worth(position, 1, last, &weights[1])
            + weights[1][14] * moves.count() as i32
            + weights[1][15];
        attackers + defenders
    }

    #[inline(always)]
    fn worth(&self, position: &Position<C>, side: usize, last: usize, weights: &[i32; 16]) -> i32 {
        let Position { empty, .. } = *position;
        let (threats, opposed) = (position.threats[side], position.threats[1 - side]);
        let playable = self.playable(empty);
        let good = if side == last { self.even } else { !self.even };
        // Play is likely to end under these cells.
        let remote = self.over(opposed & !good | threats & good);
        let near = threats & !remote;
        let blocked = position.stones[1 - side] | threats | self.just_over(opposed) | remote;
        let mut of_sets = 0;
        let mut in_pairs = C::NONE;
        for shapes in self.shapes() {
            let live = shapes.avoiding(blocked);
            let easy = live & shapes.avoiding(empty & !good & !playable);
            let [_, lacks_two, lacks_three] = shapes.with_few(empty);
            in_pairs |= shapes.cells(live & lacks_two) & empty;
            let kinds = [
                live & lacks_two,
                live & lacks_three,
                live,
                easy & lacks_two,
                easy,
            ];
            let mut sums = shapes.none();
            for kind in 0..kinds.len() {
                sums = sums.plus_times(kinds[kind].counts(), weights[6 + kind]);
            }
            let [a, b, c, d] = sums.lanes();
            of_sets += a.plus(b).plus(c.plus(d)).wide() as i32;
        }
        let count = |cells: C| cells.count() as i32;
        weights[0] * i32::from(near.meets(good))
            + weights[1] * count(near & good)
            + weights[2] * count(near & !good)
            + weights[3] * count(threats & remote)
            + weights[4] * i32::from(near.meets(self.just_under(threats)))
            + weights[5] * count(threats & self.just_over(playable))
            + of_sets
            + weights[11] * count(in_pairs & playable)
            + weights[12] * count(in_pairs & good & !playable)
            + weights[13] * count(in_pairs & self.just_over(playable))
    }
}
