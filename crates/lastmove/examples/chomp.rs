//! The Grundy value of Chomp: `cargo run --release --example chomp 10 10`.
//!
//! Players bite off a square of a chocolate bar, with all above and to the right of it. The
//! poisoned square in the corner is never taken.

use lastmove::{Budget, Custom, Game};

/// A bar is its outline, read from the lowest bit: 0 is a step right and 1 a step down. Nothing
/// follows the last 1, and it starts with a 0, so equal bars are equal numbers.
struct Chomp;

impl Game for Chomp {
    type Position = u64;

    fn moves(&self, &bar: &u64, next: &mut Vec<u64>) {
        // A bite is named by a step right and a later step down. Between them, the outline
        // then goes all the way down first.
        let mut rights = !bar & (u64::MAX >> bar.leading_zeros());
        while rights != 0 {
            let first = rights & rights.wrapping_neg();
            let (mut downs, mut moved) = (bar & first.wrapping_neg(), 0);
            // The first step right and the last step down name the poisoned square.
            let poisoned = if first == 1 { 1 << bar.ilog2() } else { 0 };
            while downs != poisoned {
                downs &= downs - 1;
                moved = moved << 1 | first;
                let bitten = bar & (first - 1) | moved | downs;
                next.push(bitten >> bitten.trailing_ones());
            }
            rights ^= first;
        }
    }

    /// A bar is worth as much as its mirror image in the diagonal.
    fn parts(&self, bar: u64, parts: &mut Vec<u64>) {
        parts.push(bar.min((!bar).reverse_bits() >> bar.leading_zeros()));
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
    Ok(Custom::new(Chomp, bar)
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
    let [rows @ 1..=31, columns @ 1..=31] = sizes[..] else {
        return Err("give the rows and the columns, each from 1 to 31".into());
    };
    println!("{}", grundy_value(rows, columns)?.ok_or("out of memory")?);
    Ok(())
}

#[test]
fn published_values() {
    assert_eq!(
        [grundy_value(9, 9), grundy_value(10, 10)],
        [Ok(Some(20)), Ok(Some(19))]
    );
}
