//! Toads and Frogs. A toad, X, goes one cell to the right, or hops over one frog. A frog, O, does the
//! same to the left. Who cannot move loses.

use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, MOST_CELLS, Stones};
use crate::games::board::grid::Mark;
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

#[derive(Debug, Clone)]
struct Toads(Bitboard);

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let mut start = request.diagram([8, 1], MOST_CELLS)?;
    if request.start.is_none() {
        let (width, each) = (start.width, (start.width + 1) / 3);
        start = start.with(|cell| Mark::of([cell % width < each, cell % width >= width - each]));
    }
    request.solver(Setup::new(Toads(Bitboard::new(&start)), &start))
}

impl Rules for Toads {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default().players("X", "O")
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let board = &self.0;
        let forward = if seat == Seat::One { [1, 0] } else { [-1, 0] };
        for from in stones[seat.index()].singles() {
            let mut to = board.step(from, forward);
            if to.meets(stones[seat.other().index()]) {
                to = board.step(to, forward);
            }
            if to.meets(board.empty(stones)) {
                let mut next = *stones;
                next[seat.index()] ^= from | to;
                moves
                    .push(next)
                    .named(format_args!("{}-{}", board.cell(from), board.cell(to)));
            }
        }
        Ok(())
    }

    fn name(&self, stones: &Stones) -> String {
        self.0.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        self.0.parse(text)
    }
}

impl Ruleset for Toads {
    fn manner(&self) -> Manner {
        Manner {
            rule: "X goes right and O goes left, into an empty cell, by a step or a hop over one opponent",
            is_directed: true,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        self.0.picture(stones)
    }
}
