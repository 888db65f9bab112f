//! The pieces of a placing game: which cells they take, and which stones forbid them.

use lastmove_check::boards::PieceSet;
use lastmove_check::boards::placing::{BarePlacing, PlacingPosition};
use lastmove_check::boards::strategy::StrategyExaminer;
use lastmove_check::examiner::Examiner;

use crate::answer::{Convention, Outcome};
use crate::collections::bits::Bits;
use crate::games::custom::specialist::{Goals, Standing};
use crate::solve::placing::{PieceBoard, PieceGrid, Pieces};

pub(crate) type CellSet = Bits<8>;

/// The cells with a stone of player 1, and of player 2. Without sides, each new stone is player 1's.
pub(crate) type Placed = [CellSet; 2];

#[derive(Debug, Clone, Default)]
pub(crate) struct Piece {
    pub name: String,
    /// `None` if both may place it.
    pub owner: Option<usize>,
    pub cells: CellSet,
    /// For each player, the cells in which a stone of theirs forbids it.
    pub blockers: [CellSet; 2],
}

#[derive(Debug)]
pub(crate) struct PieceList {
    pieces: Vec<Piece>,
    /// Those that touch no hole.
    on_board: Pieces,
    /// For each player and each cell, the pieces that a stone there forbids.
    forbidden: [Vec<Pieces>; 2],
    pub board: PieceBoard,
}

impl PieceList {
    /// A place without a piece keeps the numbers of a grid regular.
    pub fn new(places: Vec<Option<Piece>>, holes: CellSet, grid: Option<PieceGrid>) -> Self {
        let mut forbidden = [vec![Pieces::EMPTY; 512], vec![Pieces::EMPTY; 512]];
        let (mut owners, mut on_board) = ([Pieces::EMPTY; 2], Pieces::EMPTY);
        for (number, piece) in places.iter().enumerate() {
            let Some(piece) = piece else { continue };
            on_board.set(number, !piece.cells.meets(holes));
            for side in 0..2 {
                owners[side].set(number, piece.owner.is_none_or(|owner| owner == side));
                piece.blockers[side].visit(|cell| forbidden[side][cell].set(number, true));
            }
        }
        let pieces = Vec::from_iter(places.into_iter().map(Option::unwrap_or_default));
        let kills = |piece: &Piece| {
            piece
                .cells
                .union_of(|cell| forbidden[piece.owner.unwrap_or(0)][cell])
        };
        let kills = pieces.iter().map(kills).collect();
        Self {
            board: PieceBoard {
                kills,
                owners,
                grid,
            },
            pieces,
            on_board,
            forbidden,
        }
    }

    pub fn name(&self, number: usize) -> &str {
        &self.pieces[number].name
    }

    pub fn live(&self, placed: &Placed) -> Pieces {
        let mut live = self.on_board;
        for (stones, forbidden) in placed.iter().zip(&self.forbidden) {
            stones.visit(|cell| live -= forbidden[cell]);
        }
        live
    }

    pub fn after(&self, placed: &Placed, number: usize) -> Placed {
        let (piece, mut next) = (&self.pieces[number], *placed);
        next[piece.owner.unwrap_or(0)] |= piece.cells;
        next
    }

    /// The goals, with each move as the number of its piece.
    pub fn numbered(&self, placed: &Placed, goals: Goals<Placed>) -> Vec<(Option<usize>, Outcome)> {
        let number = |next: &Placed| {
            self.live(placed)
                .find(|&number| self.after(placed, number) == *next)
        };
        match goals {
            Goals::Position(outcome) => vec![(None, outcome)],
            Goals::Moves(moves) => Vec::from_iter(
                moves
                    .into_iter()
                    .map(|(next, outcome)| (number(next), outcome)),
            ),
        }
    }

    /// But for the identity.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let symmetries = self.board.symmetries().into_iter().skip(1);
        symmetries.map(|symmetry| symmetry.images).collect()
    }

    pub fn bare(
        &self,
        turn: &Standing<Placed>,
        convention: Convention,
    ) -> (BarePlacing, PlacingPosition) {
        let kills = self
            .board
            .kills
            .iter()
            .map(|kills| PieceSet(kills.0))
            .collect();
        let owners = self.board.owners.map(|own| PieceSet(own.0));
        let position = PlacingPosition {
            live: PieceSet(self.live(turn.position).0),
            mover: turn.seat.index(),
        };
        (
            BarePlacing::new(kills, owners, convention.is_misere()),
            position,
        )
    }

    pub fn strategy_examiner(
        &self,
        turn: &Standing<Placed>,
        convention: Convention,
    ) -> Box<dyn Examiner> {
        let (board, root) = self.bare(turn, convention);
        Box::new(StrategyExaminer::new(board, root))
    }
}
