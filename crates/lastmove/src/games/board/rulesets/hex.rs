//! Hex: X joins the top to the bottom, and O the left to the right.

use crate::answer::Tiling;
use crate::answer::{BoardView, Error, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, MOST_CELLS, Stones, seat_by_count};
use crate::games::board::engines::duels::DuelSpecialist;
use crate::games::board::engines::hex::HexDuels;
use crate::games::board::grid::{Mark, refuse_start};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{Finish, MoveList, Rules, Seat, Terms};
use crate::solve::hex::{HexBoard, distance};
use crate::solver::Solver;

#[derive(Debug, Clone)]
struct Hex(Bitboard, HexBoard<u128>);

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    if request.wants_value || request.wants_grundy {
        let cause = "values have no meaning in hex, which is not lost by who cannot move";
        return Err(Error::Rules(cause.into()));
    }
    let start = request.diagram([5, 5], MOST_CELLS)?;
    if start.marks.contains(&Mark::Hole) {
        return refuse_start(&start.text(), "a board of hex has no #");
    }
    let board = HexBoard::new(start.width, start.height());
    request.solver(Setup {
        specialist: Some(Box::new(DuelSpecialist::new(HexDuels(board.clone())))),
        ..Setup::new(Hex(Bitboard::new(&start), board), &start)
    })
}

impl Rules for Hex {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default().players("X", "O")
    }

    fn seat_at_start(&self, stones: &Stones) -> Option<Seat> {
        Some(seat_by_count(stones))
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        for cell in self.0.empty(stones).singles() {
            let mut next = *stones;
            next[seat.index()] |= cell;
            moves.push(next).named(self.0.cell(cell));
        }
        Ok(())
    }

    fn result(&mut self, stones: &Stones, seat: Seat) -> Result<Option<Finish>> {
        let winner = self.1.winner(stones);
        Ok(winner.map(|side| {
            if side == seat.index() {
                Finish::Win
            } else {
                Finish::Loss
            }
        }))
    }

    fn evaluate(&mut self, stones: &Stones, seat: Seat) -> Result<Option<f64>> {
        let [own, opposed] =
            [seat, seat.other()].map(|seat| distance(&self.1, stones, seat.index()));
        Ok(Some(opposed - own + 0.5))
    }

    fn name(&self, stones: &Stones) -> String {
        self.0.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        self.0.parse(text)
    }
}

impl Ruleset for Hex {
    fn manner(&self) -> Manner {
        Manner {
            rule: "a move is an empty cell",
            is_directed: false,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        let chains = [0, 1].map(|side| {
            let [one, other] = self.1.edges[side].map(|edge| self.1.group(edge, stones[side]));
            one & other
        });
        let mut view = self
            .0
            .picture(stones)
            .with_winning(&self.0.picture(&chains));
        view.tiling = Tiling::Hexagons;
        for spot in &mut view.spots {
            spot.at[0] += spot.at[1] / 2.0;
        }
        view
    }
}
