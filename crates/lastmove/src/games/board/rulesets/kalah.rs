//! Kalah: sow the seeds of one of your pits, one by one, through your store and the opponent's pits. A last
//! seed in your store earns another move. One in an empty pit of yours is captured, with the seeds
//! opposite. Once either row is empty, each player stores what is left in their own.

use crate::answer::{BoardView, Error, Result, Spot, SpotContent, Tiling, with_options};
use crate::games::board::bitboard::Stones;
use crate::games::board::grid::refuse_start;
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{Bounds, MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

/// A row is a byte for each pit, in the order of sowing.
const MOST_PITS: usize = 16;
const MOST_SEEDS: usize = 255;

const ONE_IN_EACH: u128 = u128::MAX / 255;

#[derive(Debug, Clone)]
struct Kalah {
    pits: usize,
    has_empty_captures: bool,
    /// For each pit and each number of seeds in it.
    sowings: Vec<Sowing>,
    /// Scratch space.
    sown: Vec<Sown>,
}

#[derive(Debug, Clone, Copy)]
struct Sown {
    pit: usize,
    /// The row of the move's maker, and the other.
    rows: [u128; 2],
    points: i64,
    again: bool,
}

#[derive(Debug, Clone, Copy, Default)]
struct Sowing {
    /// What the mover's row and the other gain.
    gains: [u128; 2],
    stored: u8,
    /// Where the last seed falls: in the mover's pits, then the store, then the other's pits.
    last: u8,
}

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
    let setup = Setup {
        rules: Box::new(Kalah::new(pits, request.has_empty_captures)),
        identity: format!("{pits} {}", request.has_empty_captures),
        start: request.start.clone().unwrap_or(format!("{row}|{row}")),
        specialist: None,
    };
    request.solver(setup)
}

/// The sum fits a byte, so multiplying adds all pits up in the last one.
#[inline]
fn seeds_in(row: u128) -> i64 {
    (row.wrapping_mul(ONE_IN_EACH) >> 120) as i64
}

#[inline]
fn pit_of(row: u128, pit: usize) -> u8 {
    row.to_le_bytes()[pit % MOST_PITS]
}

impl Kalah {
    fn new(pits: usize, has_empty_captures: bool) -> Self {
        let mut sowings = Vec::new();
        for pit in 0..pits {
            let mut sowing = Sowing::default();
            for place in (pit + 1..).take(MOST_SEEDS + 1) {
                sowings.push(sowing);
                let place = place % (2 * pits + 1);
                sowing.last = place as u8;
                match place.checked_sub(pits) {
                    None => sowing.gains[0] += 1 << (8 * place),
                    Some(0) => sowing.stored += 1,
                    Some(beyond) => sowing.gains[1] += 1 << (8 * (beyond - 1)),
                }
            }
        }
        Self {
            pits,
            has_empty_captures,
            sowings,
            sown: Vec::new(),
        }
    }

    /// The mover's row is the first.
    #[inline]
    fn sow(&self, [own, other]: [u128; 2], pit: usize) -> Sown {
        let emptied = |row: u128, pit: usize| row & !(255 << (8 * pit));
        let sowing = &self.sowings[pit * (MOST_SEEDS + 1) + usize::from(pit_of(own, pit))];
        let (mut own, mut other) = (emptied(own, pit) + sowing.gains[0], other + sowing.gains[1]);
        let (mut points, last) = (i64::from(sowing.stored), usize::from(sowing.last));
        if last < self.pits && pit_of(own, last) == 1 {
            let opposite = self.pits - 1 - last;
            if self.has_empty_captures || pit_of(other, opposite) > 0 {
                points += 1 + i64::from(pit_of(other, opposite));
                (own, other) = (emptied(own, last), emptied(other, opposite));
            }
        }
        if own == 0 || other == 0 {
            points += seeds_in(own) - seeds_in(other);
            (own, other) = (0, 0);
        }
        Sown {
            pit,
            rows: [own, other],
            points,
            again: last == self.pits && own != 0,
        }
    }
}

fn own_first(rows: &Stones, seat: Seat) -> [u128; 2] {
    [seat, seat.other()].map(|seat| rows[seat.index()])
}

impl Rules for Kalah {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default()
            .players("Left", "Right")
            .scored()
            .with_bounds()
    }

    /// The most promising come first: extra turns, captures, and the pits nearest to the store.
    fn moves(&mut self, rows: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let rows = own_first(rows, seat);
        self.sown.clear();
        for pit in (0..self.pits).rev().filter(|&pit| pit_of(rows[0], pit) > 0) {
            self.sown.push(self.sow(rows, pit));
        }
        let promise = |sown: &Sown| sown.pit as i64 + sown.points + 5 * i64::from(sown.again);
        self.sown.sort_by_key(|sown| -promise(sown));
        for sown in &self.sown {
            let added = moves.push(own_first(&sown.rows, seat)).named(sown.pit + 1);
            added.points(sown.points).again(sown.again);
        }
        Ok(())
    }

    /// The same for all positions, which keeps the order of `moves`.
    fn effort(&mut self, _: &Stones, _: Seat) -> Result<Option<f64>> {
        Ok(Some(0.0))
    }

    fn bounds(&mut self, rows: &Stones, _: Seat) -> Result<Option<Bounds>> {
        let seeds = seeds_in(rows[0] + rows[1]);
        Ok(Some(Bounds::Margins(-seeds, seeds)))
    }

    fn name(&self, rows: &Stones) -> String {
        let row = |row: u128| {
            Vec::from_iter((0..self.pits).map(|pit| pit_of(row, pit).to_string())).join(",")
        };
        rows.map(row).join("|")
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let row = |row: &str| row.split(',').map(|pit| pit.trim().parse().ok()).collect();
        let rows: Option<Vec<Vec<u32>>> = text.split('|').map(row).collect();
        let pits = self.pits;
        let Some(rows) =
            rows.filter(|rows| rows.len() == 2 && rows.iter().all(|row| row.len() == pits))
        else {
            return refuse_start(
                text,
                format!("it has the seeds in each player's {pits} pits, as in 4,0,1|2,2,3"),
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
        for pit in 0..self.pits {
            for (side, x, [y, label_y]) in [(0, pit, [2, 3]), (1, self.pits - 1 - pit, [1, 0])] {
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
