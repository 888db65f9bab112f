//! The Grundy value of Cram: `cargo run --release --example cram 5 7`.
//!
//! Players put dominoes on a board, either way round. The free squares soon fall into regions,
//! which are searched apart. The more regions are seen to be the same game, the less is searched.

use lastmove::{Budget, Custom, Game};

struct Cram;

/// Sets of squares, with a byte for each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    free: u64,
    /// Free squares that have a dead end beside them, which is not in `free` itself. Where the
    /// dead end lies, and whether there are several, makes no difference to the game.
    tailed: u64,
}

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The squares that have one of these to their right, to their left, below and above.
fn steps(squares: u64) -> [u64; 4] {
    [
        (squares & !LEFT_COLUMN) >> 1,
        squares << 1 & !LEFT_COLUMN,
        squares >> 8,
        squares << 8,
    ]
}

fn beside(squares: u64) -> u64 {
    steps(squares).into_iter().fold(0, |all, step| all | step)
}

fn transposed(mut squares: u64) -> u64 {
    for (mask, shift) in [
        (0x00aa_00aa_00aa_00aa, 7),
        (0x0000_cccc_0000_cccc, 14),
        (0x0000_0000_f0f0_f0f0, 28),
    ] {
        let swapped = (squares ^ squares >> shift) & mask;
        squares ^= swapped | swapped << shift;
    }
    squares
}

impl Board {
    fn new(rows: u32, columns: u32) -> Self {
        Self {
            free: (LEFT_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1),
            tailed: 0,
        }
    }

    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            free: change(self.free),
            tailed: change(self.tailed),
        }
    }

    /// With its dead ends turned into tails, and without squares that no domino can cover.
    fn trimmed(self) -> Self {
        let [a, b, c, d] = steps(self.free);
        let plain = self.free & !self.tailed;
        let dead_ends = plain & (a | b | c | d) & !(a & b | c & d | (a | b) & (c | d));
        // Of two dead ends that face each other, one must stay.
        let [right, _, below, _] = steps(dead_ends);
        let tails = dead_ends & !(right | below);
        let free = (self.tailed | plain & (a | b | c | d)) & !tails;
        Self {
            free,
            tailed: self.tailed | beside(tails) & free,
        }
    }

    /// The least of a region's turns and mirror images, each pushed into the corner. `None` if the
    /// second player wins it by copying each move on the far side of its centre.
    fn canonical(self) -> Option<Self> {
        let columns = [32, 16, 8]
            .into_iter()
            .fold(self.free, |rows, shift| rows | rows >> shift) as u8;
        let (left, top) = (columns.trailing_zeros(), self.free.trailing_zeros() / 8);
        let (width, height) = (columns.ilog2() + 1 - left, self.free.ilog2() / 8 + 1 - top);
        let upright = self.map(|squares| squares >> (8 * top + left));
        let (flat, width, height) = if width < height {
            (upright.map(transposed), height, width)
        } else {
            (upright, width, height)
        };
        let turned = flat.map(|squares| squares.reverse_bits() >> (72 - 8 * height - width));
        if turned == flat
            && ((width | height) % 2 == 0 || flat.free >> (height / 2 * 8 + width / 2) & 1 == 0)
        {
            return None;
        }
        let least = |flat: Self, turned: Self| {
            let flip = |board: Self| board.map(|squares| squares.swap_bytes() >> (64 - 8 * height));
            let number = |board: Self| u128::from(board.free) << 64 | u128::from(board.tailed);
            number(flat)
                .min(number(turned))
                .min(number(flip(flat)))
                .min(number(flip(turned)))
        };
        let other = if width == height {
            least(flat.map(transposed), turned.map(transposed))
        } else {
            u128::MAX
        };
        let number = least(flat, turned).min(other);
        Some(Self {
            free: (number >> 64) as u64,
            tailed: number as u64,
        })
    }
}

impl Game for Cram {
    type Position = Board;

    fn moves(&self, board: &Board, next: &mut Vec<Board>) {
        let [right, _, below, _] = steps(board.free);
        for (mut firsts, step) in [
            (board.free & below, 8),
            (board.free & right, 1),
            (board.tailed, 0),
        ] {
            while firsts != 0 {
                let first = firsts & firsts.wrapping_neg();
                next.push(board.map(|squares| squares & !(first | first << step)));
                firsts ^= first;
            }
        }
    }

    fn parts(&self, board: Board, parts: &mut Vec<Board>) {
        let board = board.trimmed();
        let mut rest = board.free;
        while rest != 0 {
            let (mut before, mut region) = (0, rest & rest.wrapping_neg());
            while region != before && region != rest {
                before = region;
                for _ in 0..3 {
                    region = (region | beside(region)) & rest;
                }
            }
            parts.extend(board.map(|squares| squares & region).canonical());
            rest ^= region;
        }
    }

    /// Work grows exponentially with the squares and the places left for a domino.
    fn effort(&self, &Board { free, tailed }: &Board) -> u64 {
        let [right, _, below, _] = steps(free);
        let size = free.count_ones()
            + (free & right).count_ones()
            + (free & below).count_ones()
            + tailed.count_ones();
        u64::from(2 + size % 2) << (size / 2).min(56)
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn grundy_value(game: impl Game<Position = Board>, board: Board) -> lastmove::Result<Option<u64>> {
    Ok(Custom::new(game, board)
        .grundy(true)
        .solver()
        .solve(&Budget::default())?
        .grundy)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Vec<u32> = std::env::args()
        .skip(1)
        .map(|size| size.parse())
        .collect::<Result<_, _>>()?;
    let [rows @ 1..=8, columns @ 1..=8] = sizes[..] else {
        return Err("give the rows and the columns, each from 1 to 8".into());
    };
    println!(
        "{}",
        grundy_value(Cram, Board::new(rows, columns))?.ok_or("out of memory")?
    );
    Ok(())
}

#[test]
fn published_values() {
    for (rows, columns, value) in [
        (4, 4, 0),
        (4, 5, 2),
        (4, 6, 0),
        (4, 7, 3),
        (5, 5, 0),
        (5, 6, 2),
    ] {
        assert_eq!(
            grundy_value(Cram, Board::new(rows, columns)),
            Ok(Some(value))
        );
    }
}

#[test]
fn parts_keep_the_value_of_any_board() {
    struct Whole;
    impl Game for Whole {
        type Position = Board;
        fn moves(&self, board: &Board, next: &mut Vec<Board>) {
            Cram.moves(board, next);
        }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..1500 {
        let (rows, columns) = [(3, 5), (5, 3), (4, 4), (2, 8), (3, 4), (3, 3)][round % 6];
        let some = (rng.u64(..) | rng.u64(..)) & Board::new(rows, columns).free;
        let turned = some.reverse_bits() >> (72 - 8 * rows - columns);
        let shift = 8 * rng.u32(..=8 - rows) + rng.u32(..=8 - columns);
        let board = Board {
            free: if rng.bool() { some } else { some | turned } << shift,
            tailed: 0,
        };
        assert_eq!(
            grundy_value(Cram, board),
            grundy_value(Whole, board),
            "{board:x?}"
        );
    }
}
