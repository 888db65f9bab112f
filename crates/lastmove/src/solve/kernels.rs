//! Edge geography on bipartite graphs, by even kernels.
//!
//! An even kernel is an independent set in which every other vertex has an even number of
//! neighbours. The mover loses exactly when the start is in one (Fraenkel, Scheinerman and Ullman,
//! 1993). In a bipartite graph these sets are the null vectors of the adjacency matrix over GF(2),
//! cut down to one side, so the losing starts are the support of its null space.
//!
//! Leaves are eliminated first, at no cost. The rest is eliminated on bit rows in breadth-first
//! order, which keeps rows short on grids and maps. Then 128 pseudo-random null vectors are found
//! at once. All of them miss a vertex of the support with odds of 2^-128.

use crate::collections::NONE;
use crate::collections::hash::mix_wide;
use crate::collections::lists::{Lists, Side};
use crate::question::Meter;

/// Rows that are eliminated between two polls. A system with fewer is never refused for time.
const ROWS_PER_POLL: usize = 64;

/// Whether each vertex of a bipartite graph is in an even kernel; `None` if the budget ends.
pub(crate) fn losing_starts(
    vertices: usize,
    edges: &[[u32; 2]],
    meter: &Meter,
) -> Option<Vec<bool>> {
    let values = null_vectors(vertices, edges, meter)?;
    Some(values.into_iter().map(|value| value != 0).collect())
}

/// For each vertex, whether it is in one null vector that holds `start`. Those on the side of
/// `start` are an even kernel. `None` if there is none, or the budget ran out.
pub(crate) fn kernel_through(
    vertices: usize,
    edges: &[[u32; 2]],
    start: u32,
    meter: &Meter,
) -> Option<Vec<bool>> {
    let values = null_vectors(vertices, edges, meter)?;
    let chosen = 1 << values[start as usize].checked_ilog2()?;
    Some(values.iter().map(|value| value & chosen != 0).collect())
}

/// For each vertex, a bit for each of 128 null vectors.
fn null_vectors(vertices: usize, edges: &[[u32; 2]], meter: &Meter) -> Option<Vec<u128>> {
    let neighbours = Lists::of_edges(vertices, &odd_edges(edges), Side::Neighbours);
    let (leaves, gone) = peel(&neighbours);
    let mut values = vec![0u128; vertices];
    let mut columns = vec![NONE; vertices];
    for root in 0..vertices as u32 {
        if gone[root as usize] || columns[root as usize] != NONE {
            continue;
        }
        let [near, far] = number_sides(&neighbours, &gone, root, &mut columns);
        for (unknowns, equations) in [(&near, &far), (&far, &near)] {
            let rows = equations
                .iter()
                .map(|&vertex| row_of(&neighbours[vertex], &columns));
            let echelon = eliminate(unknowns.len(), rows, meter)?;
            for (&vertex, value) in unknowns.iter().zip(substitute(&echelon, unknowns)) {
                values[vertex as usize] = value;
            }
        }
    }
    // A leaf's equation makes its neighbour 0, and the neighbour's equation then gives the leaf.
    for &[leaf, neighbour] in leaves.iter().rev() {
        let others = neighbours[neighbour].iter();
        values[leaf as usize] = others.fold(0, |sum, &other| sum ^ values[other as usize]);
    }
    Some(values)
}

/// For each vertex next to `token`, whether moving there wins. Other entries mean nothing.
///
/// Moving to u wins if, without that edge, a kernel holds u. With a new leaf at the token, that is
/// a null vector which holds both u and the leaf; and one exists if each is in the support.
pub(crate) fn winning_targets(
    vertices: usize,
    edges: &[[u32; 2]],
    token: u32,
    meter: &Meter,
) -> Option<Vec<bool>> {
    let leaf = vertices as u32;
    let with_leaf = [edges, &[[token, leaf]]].concat();
    let mut support = losing_starts(vertices + 1, &with_leaf, meter)?;
    let holds_leaf = support.pop() == Some(true);
    if !holds_leaf {
        support.fill(false);
    }
    Some(support)
}

/// The columns of those of a vertex's neighbours that are not peeled off.
fn row_of(neighbours: &[u32], columns: &[u32]) -> impl Iterator<Item = u32> {
    neighbours
        .iter()
        .map(|&other| columns[other as usize])
        .filter(|&column| column != NONE)
}

/// One edge for each bundle of an odd number of parallel ones.
fn odd_edges(edges: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut sorted: Vec<_> = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    sorted.sort_unstable();
    sorted
        .chunk_by(|a, b| a == b)
        .filter(|bundle| bundle.len() % 2 == 1)
        .map(|bundle| bundle[0])
        .collect()
}

/// Removes leaves together with their neighbours. Returns those pairs in order, and who is gone.
fn peel(neighbours: &Lists) -> (Vec<[u32; 2]>, Vec<bool>) {
    let all = 0..neighbours.len() as u32;
    let mut degrees = Vec::from_iter(all.clone().map(|vertex| neighbours[vertex].len()));
    let mut waiting = Vec::from_iter(all.filter(|&vertex| degrees[vertex as usize] == 1));
    let mut pairs = Vec::new();
    let mut gone = vec![false; neighbours.len()];
    while let Some(leaf) = waiting.pop() {
        if gone[leaf as usize] {
            continue;
        }
        let mut others = neighbours[leaf].iter();
        let Some(&neighbour) = others.find(|&&other| !gone[other as usize]) else {
            continue;
        };
        gone[leaf as usize] = true;
        gone[neighbour as usize] = true;
        pairs.push([leaf, neighbour]);
        for &other in &neighbours[neighbour] {
            degrees[other as usize] -= 1;
            if degrees[other as usize] == 1 {
                waiting.push(other);
            }
        }
    }
    (pairs, gone)
}

/// Lists each side of the root's component in breadth-first order, and notes each vertex's place.
fn number_sides(
    neighbours: &Lists,
    gone: &[bool],
    root: u32,
    columns: &mut [u32],
) -> [Vec<u32>; 2] {
    let mut sides = [vec![root], Vec::new()];
    let mut done = [0, 0];
    let mut side = 0;
    columns[root as usize] = 0;
    while done[side] < sides[side].len() {
        for index in done[side]..sides[side].len() {
            for &other in &neighbours[sides[side][index]] {
                if !gone[other as usize] && columns[other as usize] == NONE {
                    columns[other as usize] = sides[1 - side].len() as u32;
                    sides[1 - side].push(other);
                }
            }
        }
        done[side] = sides[side].len();
        side = 1 - side;
    }
    sides
}

/// For each column, the row whose first bit is there, from that bit's word on; or an empty row.
fn eliminate(
    columns: usize,
    rows: impl Iterator<Item = impl Iterator<Item = u32>>,
    meter: &Meter,
) -> Option<Vec<Vec<u64>>> {
    let mut pivots = vec![Vec::new(); columns];
    // All zeros between rows, since a row that becomes a pivot then cancels itself.
    let mut row = vec![0u64; columns.div_ceil(64)];
    let mut bytes = 0;
    for (index, bits) in rows.enumerate() {
        let is_time_to_poll = (index + 1).is_multiple_of(ROWS_PER_POLL);
        if !meter.allows_memory(bytes) || (is_time_to_poll && meter.is_spent()) {
            return None;
        }
        // The row's bits are all in the words `first..end`.
        let mut first = row.len();
        let mut end = 0;
        for bit in bits.map(|bit| bit as usize) {
            row[bit / 64] |= 1 << (bit % 64);
            first = first.min(bit / 64);
            end = end.max(bit / 64 + 1);
        }
        while first < end {
            if row[first] == 0 {
                first += 1;
                continue;
            }
            let pivot = &mut pivots[first * 64 + row[first].trailing_zeros() as usize];
            if pivot.is_empty() {
                *pivot = row[first..end].to_vec();
                bytes += size_of_val(&pivot[..]);
            }
            for (word, other) in row[first..].iter_mut().zip(&*pivot) {
                *word ^= other;
            }
            end = end.max(first + pivot.len());
        }
    }
    Some(pivots)
}

/// Gives each free unknown 128 pseudo-random values, and solves for the others.
fn substitute(pivots: &[Vec<u64>], unknowns: &[u32]) -> Vec<u128> {
    let mut values = vec![0u128; pivots.len()];
    for (column, row) in pivots.iter().enumerate().rev() {
        let mut value = if row.is_empty() {
            mix_wide(unknowns[column].into())
        } else {
            0
        };
        for (index, mut word) in row.iter().copied().enumerate() {
            while word != 0 {
                value ^= values[(column / 64 + index) * 64 + word.trailing_zeros() as usize];
                word &= word - 1;
            }
        }
        values[column] = value;
    }
    values
}
