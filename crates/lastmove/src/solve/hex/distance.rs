//! A guess at how far a side is from joining its edges: van Rijswijck's two-distance (2000).
//!
//! The opponent can block the best way on from any cell, so a cell is one step further than its second
//! best neighbour.

use super::board::HexBoard;
use crate::collections::cells::Cells;

/// The distance of a cell that has no two ways to the edge.
const FAR: u8 = 64;

/// The least sum of a cell's distances to both edges. It is a little less where several cells have it.
pub(crate) fn distance(board: &HexBoard<u128>, stones: &[u128; 2], side: usize) -> f64 {
    let empty = board.all & !(stones[0] | stones[1]);
    let [one, other] = board.edges[side].map(|edge| distances(board, stones[side], empty, edge));
    let sums = || empty.numbers().map(|cell| one[cell] + other[cell]);
    let least = sums().min().unwrap_or(2 * FAR);
    let ways = sums().filter(|&sum| sum == least).count();
    f64::from(least) + 1.0 / (1 + ways) as f64
}

fn distances(board: &HexBoard<u128>, own: u128, empty: u128, edge: u128) -> [u8; 128] {
    let mut distances = [FAR; 128];
    let mut fresh = (edge | board.around(board.group(edge, own))) & empty;
    let (mut reached, mut once, mut twice) = (0, 0, 0);
    for distance in 1..FAR {
        if fresh == 0 {
            break;
        }
        reached |= fresh;
        for cell in fresh.singles() {
            distances[cell.first()] = distance;
            // Cells beside one group count as neighbours.
            let around = board.around(cell);
            let around = around | board.around(board.group(around, own));
            twice |= once & around;
            once |= around;
        }
        fresh = twice & empty & !reached;
    }
    distances
}
