//! The Grundy value of Chomp: `cargo run --release --example chomp 10 10`.
//!
//! Players bite off a square of a chocolate bar, with all above and to the right of it. The
//! poisoned square in the corner is never taken.

use lastmove::{Budget, Custom, Game};

/// A bar is its outline, read from the lowest bit: 0 is a step right and 1 a step down. Nothing
/// follows the last 1, and it starts with a 0, so equal bars are equal numbers.
///
/// ```text
/// ##       right, right, down, right, down
/// ###      0b10100
/// ```
struct Chomp;

impl Game for Chomp {
    type Position = u64;

    fn moves(&self, &bar: &u64, next: &mut Vec<u64>) {
        // A bite is named by a step right and a later step down. Between them, the outline
        // then goes all the way down first.
        let mut rights = !bar & (u64::MAX >> bar.leading_zeros());
        while rights != 0 {
            let right = rights & rights.wrapping_neg();
            let before = bar & (right - 1);
            let mut later_downs = bar & right.wrapping_neg();
            let mut moved_downs = 0;
            // The first step right and the last step down name the poisoned square.
            let poisoned = if right == 1 { 1 << bar.ilog2() } else { 0 };
            while later_downs != poisoned {
                later_downs &= later_downs - 1;
                moved_downs = moved_downs << 1 | right;
                let bitten = before | moved_downs | later_downs;
                // Steps down at the start are rows that are gone.
                next.push(bitten >> bitten.trailing_ones());
            }
            rights ^= right;
        }
    }

    /// A bar is worth as much as its mirror image in the diagonal.
    fn parts(&self, bar: u64, parts: &mut Vec<u64>) {
        let mirrored = (!bar).reverse_bits() >> bar.leading_zeros();
        parts.push(bar.min(mirrored));
    }

    fn effort(&self, bar: &u64) -> u64 {
        *bar
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn grundy_value(rows: u32, columns: u32) -> lastmove::Result<Option<u64>> {
    let bar = ((1 << rows) - 1) << columns;
    let mut solver = Custom::new(Chomp, bar).grundy(true).solver();
    Ok(solver.solve(&Budget::default())?.grundy)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Vec<u32> = std::env::args()
        .skip(1)
        .map(|size| size.parse())
        .collect::<Result<_, _>>()?;
    let [rows @ 1..=31, columns @ 1..=31] = sizes[..] else {
        return Err("give the rows and the columns, each from 1 to 31".into());
    };
    let value = grundy_value(rows, columns)?.ok_or("out of memory")?;
    println!("{value}");
    Ok(())
}

#[test]
fn published_values() {
    assert_eq!(grundy_value(9, 9), Ok(Some(20)));
    assert_eq!(grundy_value(10, 10), Ok(Some(19)));
}
