//! Kalah: sow the seeds of one of your pits, one by one, through your store and the opponent's pits. A last
//! seed in your store earns another move. One in an empty pit of yours is captured, with the seeds
//! opposite. Once either row is empty, each player stores what is left in their own.

use crate::answer::{BoardView, Error, Result, Spot, SpotContent, Tiling, with_options};
use crate::games::board::bitboard::{Stones, own_first};
use crate::games::board::engines::sowing;
use crate::games::board::grid::refuse_start;
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{Bounds, MoveList, Rules, Seat, Terms};
use crate::solve::sowing::{MOST_PITS, MOST_SEEDS, SowingBoard, pit_of, seeds_in};
use crate::solver::Solver;

#[derive(Debug, Clone)]
struct Kalah(SowingBoard);

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["pits", "seeds", "empty_captures"])?;
    let (mut pits, seeds) = (request.pits.unwrap_or(6), request.seeds.unwrap_or(4));
    if let Some(text) = &request.start {
        pits = text
            .split('|')
            .next()
            .map_or(0, |row| row.split(',').count());
        if request.seeds.is_some() || request.pits.unwrap_or(pits) != pits {
            return Err(Error::Rules(with_options(
                "[start] has the pits and their seeds, and so needs no [pits] and no [seeds]",
            )));
        }
    }
    if pits == 0 {
        return Err(Error::Rules("each player has at least one pit".into()));
    }
    request.limit(pits, MOST_PITS, "pits on each side")?;
    let row = vec![seeds.to_string(); pits].join(",");
    let board = SowingBoard::new(pits, request.has_empty_captures);
    let setup = Setup {
        rules: Box::new(Kalah(board.clone())),
        identity: format!("{pits} {}", request.has_empty_captures),
        start: request.start.clone().unwrap_or(format!("{row}|{row}")),
        specialist: Some(sowing::specialist(board)),
    };
    request.solver(setup)
}

impl Rules for Kalah {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default()
            .players("Left", "Right")
            .scored()
            .with_bounds()
    }

    fn moves(&mut self, rows: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let (rows, seeds) = (own_first(rows, seat), seeds_in(rows[0] + rows[1]));
        for pit in (0..self.0.pits).filter(|&pit| pit_of(rows[0], pit) > 0) {
            let sown = self.0.sow(rows, pit);
            let given = seeds - sown.stored - seeds_in(sown.rows[0] + sown.rows[1]);
            let added = moves.push(own_first(&sown.rows, seat)).named(pit + 1);
            added.points((sown.stored - given).into()).again(sown.again);
        }
        Ok(())
    }

    fn bounds(&mut self, rows: &Stones, _: Seat) -> Result<Option<Bounds>> {
        let seeds = i64::from(seeds_in(rows[0] + rows[1]));
        Ok(Some(Bounds::Margins(-seeds, seeds)))
    }

    fn name(&self, rows: &Stones) -> String {
        let row = |row: u128| {
            Vec::from_iter((0..self.0.pits).map(|pit| pit_of(row, pit).to_string())).join(",")
        };
        rows.map(row).join("|")
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let row = |row: &str| row.split(',').map(|pit| pit.trim().parse().ok()).collect();
        let rows: Option<Vec<Vec<u32>>> = text.split('|').map(row).collect();
        let pits = self.0.pits;
        let Some(rows) =
            rows.filter(|rows| rows.len() == 2 && rows.iter().all(|row| row.len() == pits))
        else {
            return refuse_start(
                text,
                format!(
                    "it has the seeds in each player's {pits} pits, with commas between the pits and | between the players"
                ),
            );
        };
        if rows.concat().into_iter().map(u64::from).sum::<u64>() > MOST_SEEDS as u64 {
            return refuse_start(
                text,
                format!("a board of kalah has at most {MOST_SEEDS} seeds"),
            );
        }
        let rows = [0, 1].map(|side| {
            rows[side]
                .iter()
                .rfold(0, |row, &seeds| row << 8 | u128::from(seeds))
        });
        if (rows[0] == 0) != (rows[1] == 0) {
            return refuse_start(text, "the game is over once either row is empty");
        }
        Ok(rows)
    }
}

impl Ruleset for Kalah {
    fn manner(&self) -> Manner {
        Manner {
            rule: "that pit is empty",
            is_directed: false,
        }
    }

    /// Player 1 has the lower row, and seeds go round against the clock.
    fn picture(&self, rows: &Stones, seat: Seat) -> BoardView {
        let mut spots = Vec::new();
        for pit in 0..self.0.pits {
            for (side, x, [y, label_y]) in [(0, pit, [2, 3]), (1, self.0.pits - 1 - pit, [1, 0])] {
                let name = if side == seat.index() {
                    (pit + 1).to_string()
                } else {
                    String::new()
                };
                let seeds = SpotContent::Seeds(pit_of(rows[side], pit).into());
                spots.push(Spot::new(name, [x + 1, y], seeds));
                spots.push(Spot::label(format!("({})", pit + 1), [x + 1, label_y]));
            }
        }
        spots.extend([Spot::label("R", [0, 1]), Spot::label("L", [0, 2])]);
        BoardView::new(Tiling::Squares, spots)
    }
}
