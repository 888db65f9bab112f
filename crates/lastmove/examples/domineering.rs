//! The value of Domineering: `cargo run --release --example domineering ROWS COLUMNS`.
//!
//! One player lays dominoes upright and the other across, and who cannot loses. The board falls into
//! regions, and the solver adds up their canonical forms.

use std::process::ExitCode;

use lastmove::rules::{MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Contest, Result, Solution};

/// The empty cells of a board of up to 8×8, a byte for each row.
type Cells = u64;

const FIRST_COLUMN: Cells = 0x0101_0101_0101_0101;
const LAST_COLUMN: Cells = FIRST_COLUMN << 7;

struct Domineering;

fn neighbours(cells: Cells) -> Cells {
    cells << 8 | cells >> 8 | (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1
}

/// The same shape, moved to the first row and the first column.
fn in_corner(cells: Cells) -> Cells {
    let columns = cells
        .to_le_bytes()
        .into_iter()
        .fold(0, |all, row| all | row);
    cells >> (cells.trailing_zeros() / 8 * 8) >> columns.trailing_zeros()
}

impl Rules for Domineering {
    type Position = Cells;

    fn terms(&self) -> Terms {
        Terms::default()
            .players("Vertical", "Horizontal")
            .with_parts()
            .always_ends()
    }

    fn moves(&mut self, &cells: &Cells, seat: Seat, moves: &mut MoveList<Cells>) -> Result<()> {
        let (step, mut firsts) = match seat {
            Seat::One => (8, cells & cells >> 8),
            Seat::Two => (1, cells & cells >> 1 & !LAST_COLUMN),
        };
        while firsts != 0 {
            let cell = firsts.trailing_zeros();
            firsts &= firsts - 1;
            let column = char::from(b'a' + cell as u8 % 8);
            let left = cells & !(1 << cell) & !(1 << (cell + step));
            moves
                .push(left)
                .named(format_args!("{column}{}", cell / 8 + 1));
        }
        Ok(())
    }

    fn parts(&mut self, cells: Cells, parts: &mut Vec<Cells>) -> Result<()> {
        // A lone cell is worth nothing.
        let mut rest = cells & neighbours(cells);
        while rest != 0 {
            let mut region = 1 << rest.trailing_zeros();
            while neighbours(region) & rest & !region != 0 {
                region |= neighbours(region) & rest;
            }
            parts.push(region);
            rest &= !region;
        }
        Ok(())
    }

    /// The least of the four mirror images. A quarter turn would swap the sides.
    fn canonical(&mut self, &cells: &Cells) -> Result<Option<Cells>> {
        if cells == 0 {
            return Ok(None);
        }
        let turned = cells.reverse_bits();
        let images = [cells, cells.swap_bytes(), turned, turned.swap_bytes()];
        Ok(images.into_iter().map(in_corner).min())
    }
}

fn solve(rows: u32, columns: u32) -> Result<Solution> {
    let cells = (FIRST_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1);
    let mut solver = Contest::new(Domineering, cells).value(true).solver()?;
    solver.solve(&Budget::default())
}

fn main() -> Result<ExitCode> {
    let numbers: Option<Vec<u32>> = std::env::args()
        .skip(1)
        .map(|word| word.parse().ok())
        .collect();
    let Some(&[rows @ 1..=8, columns @ 1..=8]) = numbers.as_deref() else {
        eprintln!("usage: domineering ROWS COLUMNS, with 1 to 8 of each");
        return Ok(ExitCode::from(2));
    };
    let solution = solve(rows, columns)?;
    let Some(value) = solution.value else {
        eprintln!("the value needs more memory");
        return Ok(ExitCode::from(3));
    };
    println!("{}", value.form);
    println!(
        "temperature {}; {} for Vertical, moving first",
        value.temperature, solution.outcome
    );
    Ok(ExitCode::SUCCESS)
}

#[test]
fn small_boards_have_their_published_values() {
    for (rows, columns, form, temperature) in [
        (2, 2, "{1|-1}", "1"),
        (3, 3, "{1|-1}", "1"),
        (2, 3, "{2|-1/2}", "5/4"),
        (2, 4, "{{2|0}|0}", "0"),
        (5, 5, "0", "-1"),
    ] {
        let value = solve(rows, columns).unwrap().value.unwrap();
        assert_eq!((&*value.form, &*value.temperature), (form, temperature));
    }
}
