//! Games in which players place pieces until one cannot. The searches know only the pieces' owners and
//! conflicts.

mod board;
mod conflicts;
mod cuts;
mod impartial;
mod mirror;
mod partisan;
mod plans;
mod search;
#[cfg(test)]
mod tests;
mod tuning;
mod values;

pub(crate) use board::{MOST_PIECES, PieceBoard, PieceGrid, Pieces};
pub(crate) use impartial::LivePieces;
use partisan::Partisan;
pub(crate) use partisan::{PartisanEngine, PlacingRefutation};

pub(crate) fn partisan_engine(board: &PieceBoard) -> Box<dyn PartisanEngine> {
    match board.kills.len() {
        ..=128 => Box::new(Partisan::<2>::new(board)),
        129..=256 => Box::new(Partisan::<4>::new(board)),
        _ => Box::new(Partisan::<8>::new(board)),
    }
}
