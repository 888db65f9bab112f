//! Games in which the first to own a whole set of cells wins. The searches know only the sets and the
//! gravity.

mod board;
mod free;
mod gravity;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use board::LineBoard;

use super::duel::DuelEngine;
use crate::machine::cpu::Cpu;

pub(crate) fn engine(board: &LineBoard, symmetries: Vec<Vec<usize>>) -> Box<dyn DuelEngine> {
    if board.stacked == 0 {
        free::engine(board, symmetries)
    } else {
        gravity::engine(board, symmetries, Cpu::best())
    }
}
