//! The strategy of answering each move in the cell over it, on a board with gravity.

use crate::examiner::{Result, refute, require};
use crate::format::ProofOutcome;

pub(super) fn cells_of(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// The cells that are higher than this one in its column.
fn over(cell: usize, stacked: u128) -> u128 {
    let count = stacked.unbounded_shr(cell as u32 + 1).trailing_ones();
    u128::MAX
        .unbounded_shr(128 - count)
        .unbounded_shl(cell as u32 + 1)
}

/// What the follower, who owns these stones, gets at least. `ends` are threats of the follower's.
pub(super) fn least(
    sets: &[u128],
    stacked: u128,
    empty: u128,
    mut followers: u128,
    ends: u128,
) -> Result<ProofOutcome> {
    // Play in a column never gets past its end, since the follower wins there.
    let beyond = cells_of(ends).fold(0, |all, end| all | over(end, stacked));
    require!(ends & beyond == 0, "a column has two ends");
    let mut left_over = Vec::new();
    for bottom in cells_of(empty & !(empty << 1 & stacked)) {
        let count = 1 + (over(bottom, stacked) & !beyond).count_ones() as usize;
        if count % 2 == 1 {
            left_over.push(bottom);
        }
        for cell in (bottom + count % 2 + 1..bottom + count).step_by(2) {
            followers |= 1 << cell;
        }
    }
    let (pairs, []) = left_over.as_chunks::<2>() else {
        return refute("an odd number of cells is left over");
    };
    let completed = Vec::from_iter(sets.iter().filter(|&set| set & !followers == 0));
    for &set in sets.iter().filter(|&set| set & (followers | beyond) == 0) {
        let has_pair = |pair: &[usize; 2]| pair.iter().all(|cell| set >> cell & 1 == 1);
        let is_later =
            |&own: &&u128| cells_of(own & empty).all(|cell| set & over(cell, stacked) != 0);
        require!(
            pairs.iter().any(has_pair) || completed.iter().any(is_later),
            "the mover may complete a set against this follow-up"
        );
    }
    Ok(if completed.is_empty() {
        ProofOutcome::Draw
    } else {
        ProofOutcome::Win
    })
}
