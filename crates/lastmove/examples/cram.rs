//! The Grundy value of Cram: `cargo run --release --example cram 5 7`.
//!
//! Players put dominoes on a board, either way round. The free squares soon fall into regions,
//! which are searched apart.

use lastmove::{Budget, Custom, Game};

/// The free squares: a byte for each row.
struct Cram;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The squares next to these.
fn beside(squares: u64) -> u64 {
    (squares << 1 & !LEFT_COLUMN) | (squares & !LEFT_COLUMN) >> 1 | squares << 8 | squares >> 8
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

/// The least of a region's turns and mirror images, each pushed into the corner.
fn canonical(region: u64) -> u64 {
    let columns = [32, 16, 8].into_iter().fold(region, |rows, shift| rows | rows >> shift) as u8;
    let (left, right) = (columns.trailing_zeros(), columns.leading_zeros());
    let (top, bottom) = (region.trailing_zeros() & !7, region.leading_zeros() & !7);
    let flips = |squares: u64, [left, right, top, bottom]: [u32; 4]| {
        let (upright, turned) = (squares >> (top + left), squares.reverse_bits() >> (bottom + right));
        upright
            .min(turned)
            .min(upright.swap_bytes() >> (top + bottom))
            .min(turned.swap_bytes() >> (top + bottom))
    };
    let upright = || flips(region, [left, right, top, bottom]);
    let on_its_side = || flips(transposed(region), [top / 8, bottom / 8, 8 * left, 8 * right]);
    match (8 * (left + right)).cmp(&(top + bottom)) {
        std::cmp::Ordering::Less => upright(),
        std::cmp::Ordering::Greater => on_its_side(),
        std::cmp::Ordering::Equal => upright().min(on_its_side()),
    }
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
        let mut rest = free & beside(free);
        while rest != 0 {
            let (mut region, mut grown) = (0, rest & rest.wrapping_neg());
            while grown != region {
                region = grown;
                grown = (grown | beside(grown)) & rest;
                grown = (grown | beside(grown)) & rest;
            }
            parts.push(canonical(region));
            rest ^= region;
        }
    }

    /// Work grows exponentially with the places left for a domino.
    fn effort(&self, &free: &u64) -> u64 {
        let places = (free & (free & !LEFT_COLUMN) >> 1).count_ones() + (free & free >> 8).count_ones();
        u64::from(2 + places % 2) << (places / 2)
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn grundy_value(rows: u32, columns: u32) -> lastmove::Result<Option<u64>> {
    let board = (LEFT_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1);
    Ok(Custom::new(Cram, board).grundy(true).solver().solve(&Budget::default())?.grundy)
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
