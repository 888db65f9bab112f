//! Clobber: move a stone onto an opposing one beside it, which is taken off. Who cannot move loses.

use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, MOST_CELLS, SIDEWAYS, Stones, stones_of};
use crate::games::board::grid::{Diagram, Mark};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

/// Stones never move onto empty cells, so a hole is just one of those.
#[derive(Debug, Clone)]
struct Clobber {
    board: Bitboard,
    /// The values of groups are dear, and pay only where there are several from the start.
    has_parts: bool,
}

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let given = request.diagram([4, 4], MOST_CELLS)?;
    let start = Diagram::empty(given.width, given.height()).with(|cell| match given.marks[cell] {
        _ if request.start.is_none() => Mark::Stone((cell % given.width + cell / given.width) % 2),
        Mark::Hole => Mark::Empty,
        mark => mark,
    });
    let mut rules = Clobber {
        board: Bitboard::new(&start),
        has_parts: request.wants_value,
    };
    rules.has_parts |= rules.groups(&stones_of(&start)).count() > 1;
    request.solver(Setup::new(rules, &start))
}

impl Clobber {
    /// The stones of all groups that have both colours. No other ever moves.
    fn live(&self, &[x, o]: &Stones) -> u128 {
        self.board.region(x & self.board.beside(o), x | o)
    }

    fn groups(&self, stones: &Stones) -> impl Iterator<Item = u128> {
        self.board.regions(self.live(stones))
    }
}

impl Rules for Clobber {
    type Position = Stones;

    fn terms(&self) -> Terms {
        let terms = Terms::default().players("X", "O");
        if self.has_parts {
            terms.with_parts()
        } else {
            terms
        }
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let (board, own, other) = (&self.board, seat.index(), seat.other().index());
        for [across, down] in SIDEWAYS {
            for to in (board.step(stones[own], [across, down]) & stones[other]).singles() {
                let from = board.step(to, [-across, -down]);
                let mut next = *stones;
                next[own] ^= from | to;
                next[other] ^= to;
                moves
                    .push(next)
                    .named(format_args!("{}-{}", board.cell(from), board.cell(to)));
            }
        }
        Ok(())
    }

    fn parts(&mut self, stones: Stones, parts: &mut Vec<Stones>) -> Result<()> {
        let groups = self.groups(&stones);
        parts.extend(groups.map(|group| stones.map(|own| own & group)));
        Ok(())
    }

    fn canonical(&mut self, stones: &Stones) -> Result<Option<Stones>> {
        let live = self.live(stones);
        let in_corner = |stones: Stones| self.board.in_corner(stones);
        Ok(Some(in_corner(
            self.board.least(in_corner(stones.map(|own| own & live))),
        )))
    }

    /// The move that leaves the fewest moves comes first.
    fn effort(&mut self, &[x, o]: &Stones, _: Seat) -> Result<Option<f64>> {
        let moves = SIDEWAYS.map(|direction| (self.board.step(x, direction) & o).count());
        Ok(Some(moves.iter().sum::<u32>().into()))
    }

    fn name(&self, stones: &Stones) -> String {
        self.board.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        Ok(stones_of(&self.board.grid.read_alike(text)?))
    }
}

impl Ruleset for Clobber {
    fn manner(&self) -> Manner {
        Manner {
            rule: "a stone of yours moves onto one of the opponent's beside it",
            is_directed: true,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        self.board.picture(stones)
    }
}
