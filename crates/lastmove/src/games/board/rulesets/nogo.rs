//! NoGo: place a stone as in Go, but no group may be left without a liberty. Who cannot place loses.

use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, MOST_CELLS, Stones};
use crate::games::board::grid::refuse_start;
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

#[derive(Debug, Clone)]
struct NoGo(Bitboard);

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let start = request.diagram([4, 4], MOST_CELLS)?;
    request.solver(Setup::new(NoGo(Bitboard::new(&start)), &start))
}

impl NoGo {
    /// For each player, the cells where a stone neither captures nor is captured.
    fn legal(&self, stones: &Stones) -> [u128; 2] {
        let (board, empty) = (&self.0, self.0.empty(stones));
        let mut with_liberty = [board.beside(empty) & empty; 2];
        let mut last_liberties = [0; 2];
        for side in 0..2 {
            for group in board.regions(stones[side]) {
                let liberties = board.beside(group) & empty;
                if liberties.are_several() {
                    with_liberty[side] |= liberties;
                } else {
                    last_liberties[side] |= liberties;
                }
            }
        }
        [0, 1].map(|side| with_liberty[side] & !last_liberties[1 - side])
    }
}

impl Rules for NoGo {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default().players("X", "O")
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        for cell in self.legal(stones)[seat.index()].singles() {
            let mut next = *stones;
            next[seat.index()] |= cell;
            moves.push(next).named(self.0.cell(cell));
        }
        Ok(())
    }

    fn canonical(&mut self, stones: &Stones) -> Result<Option<Stones>> {
        Ok(Some(self.0.least(*stones)))
    }

    fn name(&self, stones: &Stones) -> String {
        self.0.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let (board, stones) = (&self.0, self.0.parse(text)?);
        let mut groups = stones.into_iter().flat_map(|own| board.regions(own));
        match groups.find(|&group| !board.beside(group).meets(board.empty(&stones))) {
            Some(group) => refuse_start(
                text,
                format!("the group at {} has no liberty", board.cell(group)),
            ),
            None => Ok(stones),
        }
    }
}

impl Ruleset for NoGo {
    fn manner(&self) -> Manner {
        Manner {
            rule: "every group must keep an empty cell beside it",
            is_directed: false,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        self.0.picture(stones)
    }
}
