//! The Grundy value of Cram: `cargo run --release --example cram 5 7`.
//!
//! Players put dominoes on a board, either way round. The free squares soon fall into regions,
//! which are searched apart. The more regions are seen to be the same game, the less is searched.

use lastmove::{Budget, Custom, Game};

struct Cram;

/// Sets of squares, with a byte for each row: the square at (row, column) is bit 8 × row + column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    free: u64,
    /// Free squares that have a dead end beside them, which is not in `free` itself. Where the
    /// dead end lies, and whether there are several, makes no difference to the game.
    tailed: u64,
}

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// For each direction, the squares that have one of a set next to them there.
struct Neighbours {
    right: u64,
    left: u64,
    below: u64,
    above: u64,
}

impl Neighbours {
    fn of(squares: u64) -> Self {
        Self {
            right: (squares & !LEFT_COLUMN) >> 1,
            left: squares << 1 & !LEFT_COLUMN,
            below: squares >> 8,
            above: squares << 8,
        }
    }

    fn at_least_one(&self) -> u64 {
        self.right | self.left | self.below | self.above
    }

    fn at_least_two(&self) -> u64 {
        let corners = (self.right | self.left) & (self.below | self.above);
        self.right & self.left | self.below & self.above | corners
    }

    fn at_least_three(&self) -> u64 {
        let across = self.right & self.left & (self.below | self.above);
        let down = self.below & self.above & (self.right | self.left);
        across | down
    }

    fn all_four(&self) -> u64 {
        self.right & self.left & self.below & self.above
    }
}

fn beside(squares: u64) -> u64 {
    Neighbours::of(squares).at_least_one()
}

/// The squares that are in some block of 2 by 2.
fn in_blocks(squares: u64) -> u64 {
    let pairs = squares & Neighbours::of(squares).right;
    let corners = pairs & pairs >> 8;
    let left_halves = corners | corners << 8;
    left_halves | left_halves << 1
}

fn lowest(squares: u64) -> u64 {
    squares & squares.wrapping_neg()
}

/// The squares that are connected to the lowest one.
fn first_region(squares: u64) -> u64 {
    let mut region = lowest(squares);
    let mut before = 0;
    while region != before && region != squares {
        before = region;
        // A step costs less than a test for the end.
        for _ in 0..3 {
            region = (region | beside(region)) & squares;
        }
    }
    region
}

/// A bit for each column that holds a square.
fn columns_in_use(mut squares: u64) -> u8 {
    for shift in [32, 16, 8] {
        squares |= squares >> shift;
    }
    squares as u8
}

/// Turned by half a circle, within a rectangle in the corner.
fn half_turned(squares: u64, height: u32, width: u32) -> u64 {
    squares.reverse_bits() >> (8 * (8 - height) + (8 - width))
}

/// Mirrored in the diagonal, by swapping single squares, then blocks of 2 by 2, then of 4 by 4.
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

    /// The board as one number, which is compared without a branch.
    fn packed(self) -> u128 {
        u128::from(self.free) << 64 | u128::from(self.tailed)
    }

    fn unpacked(number: u128) -> Self {
        Self {
            free: (number >> 64) as u64,
            tailed: number as u64,
        }
    }

    /// With its dead ends turned into tails, and without squares that no domino can cover.
    fn trimmed(self) -> Self {
        let neighbours = Neighbours::of(self.free);
        let coverable = self.free & !self.tailed & neighbours.at_least_one();
        let dead_ends = coverable & !neighbours.at_least_two();
        // Of two dead ends that face each other, one must stay.
        let facing = Neighbours::of(dead_ends);
        let tails = dead_ends & !(facing.right | facing.below);
        let free = (self.tailed | coverable) & !tails;
        Self {
            free,
            tailed: self.tailed | beside(tails) & free,
        }
    }

    /// The least of a region's turns and mirror images, each pushed into the corner. `None` if the
    /// second player wins it by copying each move on the far side of its centre.
    fn canonical(self) -> Option<Self> {
        let columns = columns_in_use(self.free);
        let left = columns.trailing_zeros();
        let top = self.free.trailing_zeros() / 8;
        let mut width = columns.ilog2() + 1 - left;
        let mut height = self.free.ilog2() / 8 + 1 - top;
        // In the corner, and no higher than it is wide.
        let mut flat = self.map(|squares| squares >> (8 * top + left));
        if width < height {
            flat = flat.map(transposed);
            std::mem::swap(&mut width, &mut height);
        }
        let turned = flat.map(|squares| half_turned(squares, height, width));
        if turned == flat && flat.has_empty_centre(height, width) {
            return None;
        }
        let mut least = least_with_flips(flat, turned, height);
        if width == height {
            let across = least_with_flips(flat.map(transposed), turned.map(transposed), height);
            least = least.min(across);
        }
        Some(Self::unpacked(least))
    }

    /// Whether no domino can cover the centre of the region's rectangle, which lies in the corner.
    /// A half turn must leave the region as it is.
    fn has_empty_centre(self, height: u32, width: u32) -> bool {
        let both_even = (width | height).is_multiple_of(2);
        both_even || self.free >> (height / 2 * 8 + width / 2) & 1 == 0
    }
}

/// The least of two boards in the corner and of both upside down, packed.
fn least_with_flips(a: Board, b: Board, height: u32) -> u128 {
    let flipped = |board: Board| board.map(|squares| squares.swap_bytes() >> (64 - 8 * height));
    a.packed()
        .min(b.packed())
        .min(flipped(a).packed())
        .min(flipped(b).packed())
}

impl Game for Cram {
    type Position = Board;

    fn moves(&self, board: &Board, next: &mut Vec<Board>) {
        let neighbours = Neighbours::of(board.free);
        // A domino's first square, and how far on its second is. A tail is not on the board.
        for (mut firsts, step) in [
            (board.free & neighbours.below, 8),
            (board.free & neighbours.right, 1),
            (board.tailed, 0),
        ] {
            while firsts != 0 {
                let first = lowest(firsts);
                let domino = first | first << step;
                next.push(board.map(|squares| squares & !domino));
                firsts ^= first;
            }
        }
    }

    fn parts(&self, board: Board, parts: &mut Vec<Board>) {
        let board = board.trimmed();
        let mut rest = board.free;
        while rest != 0 {
            let region = first_region(rest);
            if let Some(part) = board.map(|squares| squares & region).canonical() {
                parts.push(part);
            }
            rest ^= region;
        }
    }

    /// Work grows exponentially with the squares, and most with those where ways part. Squares in
    /// blocks of 2 by 2 add little, since their moves lead to much the same positions.
    fn effort(&self, &Board { free, tailed }: &Board) -> u64 {
        /// Keeps the effort within 64 bits.
        const MOST_DOUBLINGS: u32 = 59;
        let neighbours = Neighbours::of(free);
        let count = |squares: u64| (squares & free).count_ones();
        let eighths_of_doublings = 7 * count(free)
            + 4 * count(neighbours.at_least_three())
            + 2 * count(neighbours.all_four())
            + 3 * count(tailed)
            + 2 * count(tailed & neighbours.at_least_two())
            - 4 * count(in_blocks(free));
        let doublings = (eighths_of_doublings / 8).min(MOST_DOUBLINGS);
        u64::from(8 + eighths_of_doublings % 8) << doublings
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn grundy_value(game: impl Game<Position = Board>, board: Board) -> lastmove::Result<Option<u64>> {
    let mut solver = Custom::new(game, board).grundy(true).solver();
    Ok(solver.solve(&Budget::default())?.grundy)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Vec<u32> = std::env::args()
        .skip(1)
        .map(|size| size.parse())
        .collect::<Result<_, _>>()?;
    let [rows @ 1..=8, columns @ 1..=8] = sizes[..] else {
        return Err("give the rows and the columns, each from 1 to 8".into());
    };
    let value = grundy_value(Cram, Board::new(rows, columns))?.ok_or("out of memory")?;
    println!("{value}");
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
        let turned = half_turned(some, rows, columns);
        let shift = 8 * rng.u32(..=8 - rows) + rng.u32(..=8 - columns);
        let squares = if rng.bool() { some } else { some | turned };
        let board = Board {
            free: squares << shift,
            tailed: 0,
        };
        assert_eq!(
            grundy_value(Cram, board),
            grundy_value(Whole, board),
            "{board:x?}"
        );
    }
}
