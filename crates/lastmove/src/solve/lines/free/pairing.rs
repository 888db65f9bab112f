//! Looks for disjoint pairs of cells, with one pair inside each of a side's sets (Hales and Jewett,
//! 1963). The opponent answers each cell of a pair with the other, and so no set is completed.

use crate::collections::cells::Cells;
use crate::solve::lines::board::LineBoard;

/// The most sets that any two cells are both in.
pub(super) fn most_sets_per_pair(board: &LineBoard) -> usize {
    let mut counts = vec![0; board.cells * board.cells];
    for set in &board.sets {
        for one in set.numbers() {
            let later = set.numbers().filter(|&other| other > one);
            later.for_each(|other| counts[one * board.cells + other] += 1);
        }
    }
    counts.into_iter().max().unwrap_or(0)
}

/// It is greedy: the set with the fewest free cells chooses first. It gives up on more than 128 sets.
#[inline(always)]
pub(super) fn find<C: Cells>(parts: &[C], add_pair: impl FnMut(C)) -> bool {
    match parts.len() {
        ..=64 => find_among::<C, u64>(parts, add_pair),
        65..=128 => find_among::<C, u128>(parts, add_pair),
        _ => false,
    }
}

/// An `S` is some of the parts, with a bit for each.
#[inline(always)]
fn find_among<C: Cells, S: Cells>(parts: &[C], mut add_pair: impl FnMut(C)) -> bool {
    let (mut through, mut room, mut open) = ([S::NONE; 128], Room([S::NONE; 8]), S::NONE);
    for (index, part) in parts.iter().enumerate() {
        let bit = S::only(index);
        part.numbers().for_each(|cell| through[cell % 128] |= bit);
        room.add(bit, part.count());
        open |= bit;
    }
    let mut used = C::NONE;
    while open.any() {
        if open.meets(room.exactly(0) | room.exactly(1)) {
            return false;
        }
        let (have_two, have_three) = (room.exactly(2), room.exactly(3));
        let mut free = parts[room.tightest(open).first()] & !used;
        let mut best = (i32::MIN, C::NONE);
        while free.are_several() {
            let one = free.lowest();
            free ^= one;
            let ones = through[one.first() % 128] & open;
            for other in free.singles() {
                let others = through[other.first() % 128] & open;
                let harmed = ones ^ others;
                let gain = 4 * (ones & others).count() as i32;
                let loss = harmed.count()
                    + (harmed & have_three).count()
                    + 50 * (harmed & have_two).count();
                if gain - loss as i32 > best.0 {
                    best = (gain - loss as i32, one | other);
                }
            }
        }
        let pair = best.1;
        let [ones, others] = [pair, pair.without_lowest()].map(|cell| through[cell.first() % 128]);
        room.take_one(ones);
        room.take_one(others);
        open &= !(ones & others);
        used |= pair;
        add_pair(pair);
    }
    true
}

/// How many free cells each part has, in binary: one word for each digit, and one bit for each part.
struct Room<S>([S; 8]);

impl<S: Cells> Room<S> {
    #[inline(always)]
    fn add(&mut self, part: S, cells: u32) {
        for (digit, parts) in self.0.iter_mut().enumerate() {
            *parts |= part.only_if(cells >> digit & 1 == 1);
        }
    }

    #[inline(always)]
    fn take_one(&mut self, mut borrowing: S) {
        for parts in &mut self.0 {
            *parts ^= borrowing;
            borrowing &= *parts;
        }
    }

    #[inline(always)]
    fn exactly(&self, cells: u32) -> S {
        let mut fitting = !S::NONE;
        for (digit, &parts) in self.0.iter().enumerate() {
            fitting &= if cells >> digit & 1 == 1 {
                parts
            } else {
                !parts
            };
        }
        fitting
    }

    /// Those of these parts that have the least room.
    #[inline(always)]
    fn tightest(&self, mut among: S) -> S {
        for &parts in self.0.iter().rev() {
            if among.meets(!parts) {
                among &= !parts;
            }
        }
        among
    }
}
