//! Othello: place a stone so that it encloses lines of the opponent's, which are turned over. Who cannot
//! must pass, and play ends when neither can. The score is the difference in stones.

use crate::answer::Error;
use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, Direction, MOST_CELLS, Stones, own_first};
use crate::games::board::grid::Mark;
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{Bounds, MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

const DIRECTIONS: [Direction; 8] = [
    [-1, -1],
    [0, -1],
    [1, -1],
    [-1, 0],
    [1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
];

#[derive(Debug, Clone)]
struct Othello(Bitboard);

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let mut start = request.diagram([4, 4], MOST_CELLS)?;
    if request.start.is_none() {
        let (width, height) = (start.width, start.height());
        if width.min(height) < 2 {
            return Err(Error::Rules(
                "a board of othello is at least 2 wide and 2 high".into(),
            ));
        }
        let corner = (height / 2 - 1) * width + width / 2 - 1;
        for (offset, side) in [(0, 1), (1, 0), (width, 0), (width + 1, 1)] {
            start.marks[corner + offset] = Mark::Stone(side);
        }
    }
    request.solver(Setup::new(Othello(Bitboard::new(&start)), &start))
}

impl Othello {
    /// The opposing stones that lie in unbroken lines from these cells, in one direction.
    #[inline(always)]
    fn run(&self, from: u128, direction: Direction, opposed: u128) -> u128 {
        let (mut run, mut last) = (0, from);
        while last.any() {
            last = self.0.step(last, direction) & opposed;
            run |= last;
        }
        run
    }

    fn legal(&self, own: u128, opposed: u128) -> u128 {
        let ends =
            DIRECTIONS.map(|direction| self.0.step(self.run(own, direction, opposed), direction));
        ends.into_iter().fold(0, |all, ends| all | ends) & !(own | opposed)
    }

    fn turned(&self, cell: u128, own: u128, opposed: u128) -> u128 {
        let lines = DIRECTIONS.map(|direction| {
            let run = self.run(cell, direction, opposed);
            run.only_if(self.0.step(run, direction).meets(own))
        });
        lines.into_iter().fold(0, |all, line| all | line)
    }
}

impl Rules for Othello {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default().players("X", "O").scored().with_bounds()
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let [own, opposed] = own_first(stones, seat);
        for cell in self.legal(own, opposed).singles() {
            let turned = self.turned(cell, own, opposed);
            let next = own_first(&[own | turned | cell, opposed ^ turned], seat);
            moves
                .push(next)
                .named(self.0.cell(cell))
                .points(1 + 2 * i64::from(turned.count()));
        }
        if moves.is_empty() && self.legal(opposed, own).any() {
            moves.push(*stones).named("pass");
        }
        Ok(())
    }

    fn lead_at_start(&self, stones: &Stones, seat: Seat) -> i64 {
        let [own, opposed] = own_first(stones, seat).map(|own| i64::from(own.count()));
        own - opposed
    }

    fn bounds(&mut self, stones: &Stones, seat: Seat) -> Result<Option<Bounds>> {
        let (cells, lead) = (
            i64::from(self.0.all.count()),
            self.lead_at_start(stones, seat),
        );
        Ok(Some(Bounds::Margins(-cells - lead, cells - lead)))
    }

    /// The move that leaves the fewest replies comes first.
    fn effort(&mut self, stones: &Stones, seat: Seat) -> Result<Option<f64>> {
        let [own, opposed] = own_first(stones, seat);
        Ok(Some(self.legal(own, opposed).count().into()))
    }

    fn name(&self, stones: &Stones) -> String {
        self.0.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        self.0.parse(text)
    }
}

impl Ruleset for Othello {
    fn manner(&self) -> Manner {
        Manner {
            rule: "a stone must enclose a line of the opponent's; only who has no such move passes",
            is_directed: false,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        self.0.picture(stones)
    }
}
