//! Filled cells, virtual connections and zones, each against brute force.

use fastrand::Rng;

use super::HexGame;
use super::board::HexBoard;
use super::connections::Connections;
use super::fill::Filler;
use crate::collections::cells::Cells;
use crate::question::{Budget, Meter};
use crate::solve::duel::Duel;

/// A board on which nobody has won, with a few empty cells.
fn random(rng: &mut Rng) -> (HexBoard<u64>, [u64; 2]) {
    loop {
        let board = HexBoard::<u64>::new(rng.usize(1..=5), rng.usize(1..=5));
        let mut cells = Vec::from_iter(board.all.singles());
        rng.shuffle(&mut cells);
        let mut stones = [0; 2];
        for cell in cells.into_iter().skip(rng.usize(3..=9)) {
            stones[rng.usize(..2)] |= cell;
        }
        if board.winner(&stones).is_none() {
            return (board, stones);
        }
    }
}

fn winner(board: &HexBoard<u64>, stones: [u64; 2], mover: usize) -> usize {
    let wins_by = |cell| {
        let mut next = stones;
        next[mover] |= cell;
        winner(board, next, 1 - mover) == mover
    };
    let empty = board.all & !(stones[0] | stones[1]);
    let by_moves = || {
        if empty.singles().any(wins_by) {
            mover
        } else {
            1 - mover
        }
    };
    board.winner(&stones).unwrap_or_else(by_moves)
}

/// The winner once the opponent of this side has all empty cells outside the zone.
fn winner_in_zone(
    board: &HexBoard<u64>,
    mut stones: [u64; 2],
    mover: usize,
    side: usize,
    zone: u64,
) -> usize {
    stones[1 - side] |= board.all & !stones[side] & !zone;
    winner(board, stones, mover)
}

#[test]
fn filling_cells_changes_no_winner() {
    let (rng, mut changed) = (&mut Rng::with_seed(1), 0);
    for _ in 0..600 {
        let (board, stones) = random(rng);
        let mut filled = stones;
        Filler::new(&board).fill(&board, &mut filled);
        changed += u32::from(filled != stones);
        for mover in 0..2 {
            assert_eq!(winner(&board, filled, mover), winner(&board, stones, mover));
        }
    }
    assert!(changed > 200);
}

#[test]
fn connections_hold_within_their_carriers() {
    let (rng, mut connections) = (&mut Rng::with_seed(2), Connections::new());
    let (mut fulls, mut semis) = (0, 0);
    for round in 0..600 {
        let ((board, stones), side) = (random(rng), round % 2);
        let empty = board.all & !(stones[0] | stones[1]);
        if let Some(carrier) = connections.search(&board, side, stones[side], empty) {
            assert_eq!(
                winner_in_zone(&board, stones, 1 - side, side, carrier),
                side
            );
            fulls += 1;
        }
        for &carrier in connections.semis() {
            assert_eq!(winner_in_zone(&board, stones, side, side, carrier), side);
            semis += 1;
        }
    }
    assert!(fulls > 50 && semis > 200);
}

#[test]
fn a_winning_move_wins_within_its_zone() {
    let (rng, meter) = (&mut Rng::with_seed(3), &Meter::new(&Budget::default()));
    for round in 0..600 {
        let ((board, mut stones), mover) = (random(rng), round % 2);
        let duel = Duel {
            stones: stones.map(u64::wide),
            mover,
        };
        let found = HexGame::<u64>::team(board.width, board.height)
            .good_move(duel, meter)
            .unwrap();
        assert_eq!(found.is_some(), winner(&board, stones, mover) == mover);
        if let Some(found) = found {
            stones[mover] |= found.cell as u64;
            assert_eq!(
                winner_in_zone(&board, stones, 1 - mover, mover, found.zone as u64),
                mover
            );
        }
    }
}
