//! The Grundy value of Cram: `cargo run --release --example cram 5 7`.
//!
//! Players put dominoes on a board, either way round. The free squares soon fall into regions,
//! which are searched apart.

use std::hint::select_unpredictable;

use lastmove::{Budget, Custom, Game};

/// The free squares: a byte for each row.
struct Cram;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// These squares, moved one step in each direction.
fn steps(squares: u64) -> [u64; 4] {
    [(squares & !LEFT_COLUMN) >> 1, squares << 1 & !LEFT_COLUMN, squares >> 8, squares << 8]
}

fn beside(squares: u64) -> u64 {
    steps(squares).into_iter().fold(0, |all, step| all | step)
}

/// The squares that can still matter. Of the dead ends at one square, only one can ever be used.
fn useful(free: u64) -> u64 {
    let [a, b, c, d] = steps(free);
    let dead_ends = free & !(a & b | c & d | (a | b) & (c | d));
    let [w, x, y, z] = steps(dead_ends).map(|step| step & free);
    free & (a | b | c | d) & !((x & w) >> 1 | (y & (w | x)) << 8 | (z & (w | x | y)) >> 8)
}

fn transposed(mut squares: u64) -> u64 {
    for (mask, shift) in
        [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)]
    {
        let swapped = (squares ^ squares >> shift) & mask;
        squares ^= swapped | swapped << shift;
    }
    squares
}

/// The least of a region's turns and mirror images, each pushed into the corner. `None` if the
/// second player wins it by copying each move on the far side of its centre.
fn canonical(region: u64) -> Option<u64> {
    let columns = [32, 16, 8].into_iter().fold(region, |rows, shift| rows | rows >> shift) as u8;
    let (left, top) = (columns.trailing_zeros(), region.trailing_zeros() / 8);
    let (width, height) = (columns.ilog2() + 1 - left, region.ilog2() / 8 + 1 - top);
    let upright = region >> (8 * top + left);
    let flat = select_unpredictable(width < height, transposed(upright), upright);
    let (width, height) = (width.max(height), width.min(height));
    let turn = |squares: u64| squares.reverse_bits() >> (72 - 8 * height - width);
    let least = |squares: u64, turned: u64| {
        let flipped = squares.swap_bytes().min(turned.swap_bytes()) >> (64 - 8 * height);
        squares.min(turned).min(flipped)
    };
    let turned = turn(flat);
    if turned == flat && ((width | height) % 2 == 0 || flat >> (height / 2 * 8 + width / 2) & 1 == 0) {
        return None;
    }
    let other = if width == height { least(transposed(flat), transposed(turned)) } else { u64::MAX };
    Some(least(flat, turned).min(other))
}

impl Game for Cram {
    type Position = u64;

    fn moves(&self, &free: &u64, next: &mut Vec<u64>) {
        for (mut firsts, step) in [(free & (free & !LEFT_COLUMN) >> 1, 1), (free & free >> 8, 8)] {
            while firsts != 0 {
                let first = firsts & firsts.wrapping_neg();
                next.push(free ^ first ^ first << step);
                firsts ^= first;
            }
        }
    }

    fn parts(&self, free: u64, parts: &mut Vec<u64>) {
        let mut rest = useful(free);
        while rest != 0 {
            let (mut region, mut grown) = (0, rest & rest.wrapping_neg());
            while grown != region && grown != rest {
                region = grown;
                for _ in 0..4 {
                    grown = (grown | beside(grown)) & rest;
                }
            }
            parts.extend(canonical(grown));
            rest ^= grown;
        }
    }

    /// Work grows exponentially with the squares and the places left for a domino.
    fn effort(&self, &free: &u64) -> u64 {
        let [across, _, down, _] = steps(free);
        let size = free.count_ones() + (free & across).count_ones() + (free & down).count_ones();
        u64::from(2 + size % 2) << (size / 2).min(56)
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn board(rows: u32, columns: u32) -> u64 {
    (LEFT_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1)
}

fn grundy_value(rows: u32, columns: u32) -> lastmove::Result<Option<u64>> {
    Ok(Custom::new(Cram, board(rows, columns)).grundy(true).solver().solve(&Budget::default())?.grundy)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Vec<u32> = std::env::args().skip(1).map(|size| size.parse()).collect::<Result<_, _>>()?;
    let [rows @ 1..=8, columns @ 1..=8] = sizes[..] else {
        return Err("give the rows and the columns, each from 1 to 8".into());
    };
    println!("{}", grundy_value(rows, columns)?.ok_or("out of memory")?);
    Ok(())
}

#[test]
fn published_values() {
    for (rows, columns, value) in [(4, 4, 0), (4, 5, 2), (4, 6, 0), (4, 7, 3), (5, 5, 0), (5, 6, 2)] {
        assert_eq!(grundy_value(rows, columns), Ok(Some(value)));
    }
}

#[test]
fn parts_keep_the_value_of_any_board() {
    struct Whole;
    impl Game for Whole {
        type Position = u64;
        fn moves(&self, free: &u64, next: &mut Vec<u64>) {
            Cram.moves(free, next);
        }
    }
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::default());
    for round in 0..1500 {
        let (rows, columns) = [(3, 5), (5, 3), (4, 4), (2, 7), (3, 4), (3, 3)][round % 6];
        let some = (rng.u64(..) | rng.u64(..)) & board(rows, columns);
        let turned = some.reverse_bits() >> (72 - 8 * rows - columns);
        let board = if rng.bool() { some } else { some | turned }
            << (8 * rng.u32(..=8 - rows) + rng.u32(..=8 - columns));
        let mut solvers =
            [Custom::new(Cram, board).grundy(true).solver(), Custom::new(Whole, board).grundy(true).solver()];
        let [fast, plain] = solvers.each_mut().map(|solver| solver.solve(&budget).unwrap().grundy);
        assert_eq!(fast, plain, "{board:x}");
    }
}
