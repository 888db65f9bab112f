//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! The mover loses exactly at the pairs (⌊kφ⌋, ⌊kφ⌋ + k) (Wythoff, 1907). Under misère, (0, 1) and
//! (2, 2) take the place of (0, 0) and (1, 2). They fill the same rows, columns and diagonals, so
//! no other pair changes.

/// The largest heap for which Grundy values are found. No closed form is known for those.
pub(super) const MOST_VALUED: u64 = 2000;

/// Up to two heaps, with the empty ones put back.
pub(super) fn pair(heaps: &[u64]) -> [u64; 2] {
    match *heaps {
        [] => [0, 0],
        [b] => [0, b],
        [a, b, ..] => [a, b],
    }
}

/// ⌊kφ⌋, exactly.
fn golden(k: u64) -> u64 {
    let k = u128::from(k);
    ((k + (5 * k * k).isqrt()) / 2) as u64
}

pub(super) fn mover_wins([a, b]: [u64; 2], misere: bool) -> bool {
    if misere && b <= 2 {
        ![[0, 1], [2, 2]].contains(&[a, b])
    } else {
        golden(b - a) != a
    }
}

/// Losing pairs, among which are all that one move can reach.
pub(super) fn likely_targets([a, b]: [u64; 2]) -> impl Iterator<Item = [u64; 2]> {
    // A heap x is the lower of pair number x / φ, or the upper of pair number x / φ², give or take one.
    let near = |heap: u64| {
        let over_phi = golden(heap) - heap;
        [
            over_phi,
            over_phi + 1,
            heap - over_phi,
            (heap - over_phi).saturating_sub(1),
        ]
    };
    near(a)
        .into_iter()
        .chain(near(b))
        .chain([b - a])
        .map(|k| [golden(k), golden(k) + k])
        .chain([[0, 1], [2, 2]])
}

/// Grundy values, row by row, of the pairs up to `[a, b]`.
pub(super) fn values([a, b]: [u64; 2]) -> Vec<Vec<u16>> {
    let (a, b) = (a as usize, b as usize);
    let empty = vec![0u64; (a + b + a.min(b)) / 64 + 2];
    let (mut columns, mut diagonals) = (vec![empty.clone(); b + 1], vec![empty.clone(); a + b + 1]);
    let row = |first: usize| {
        let mut row = empty.clone();
        let cell = |second: usize| {
            let lines = [
                &mut row,
                &mut columns[second],
                &mut diagonals[a + second - first],
            ];
            let taken = (0..empty.len())
                .map(|word| (word, lines.iter().fold(0, |taken, line| taken | line[word])));
            let (word, taken) = taken
                .into_iter()
                .find(|&(_, taken)| taken != u64::MAX)
                .unwrap_or_default();
            lines
                .into_iter()
                .for_each(|line| line[word] |= 1 << taken.trailing_ones());
            64 * word as u16 + taken.trailing_ones() as u16
        };
        (0..=b).map(cell).collect()
    };
    (0..=a).map(row).collect()
}
