//! Chomp: eat a square, with all below it and to its right. The poisoned square a1 is never eaten, and who
//! cannot move loses. In a diagram, what is eaten is `#`.

use crate::answer::{BoardView, Result};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{MOST_CELLS, Stones, bits};
use crate::games::board::grid::{Diagram, Mark, refuse_start};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

/// A position has the squares that are left, and nothing as its second half.
#[derive(Debug, Clone)]
struct Chomp {
    grid: Diagram,
    /// For each square, those that go with it.
    bites: Vec<u128>,
}

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let start = request.diagram([7, 4], MOST_CELLS)?;
    let (width, cells) = (start.width, start.marks.len());
    let bite = |first: usize| bits((first..cells).filter(|cell| cell % width >= first % width));
    let grid = Diagram::empty(width, start.height());
    let rules = Chomp {
        grid: grid.clone(),
        bites: (0..cells).map(bite).collect(),
    };
    request.solver(Setup {
        start: start.text(),
        ..Setup::new(rules, &grid)
    })
}

impl Chomp {
    fn diagram(&self, left: u128) -> Diagram {
        self.grid.with(|cell| {
            if left >> cell & 1 == 1 {
                Mark::Empty
            } else {
                Mark::Hole
            }
        })
    }
}

impl Rules for Chomp {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default()
    }

    fn moves(&mut self, &[left, _]: &Stones, _: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        for cell in (left & !1).numbers() {
            let name =
                std::fmt::from_fn(|formatter| formatter.write_str(&self.grid.cell_name(cell)));
            moves.push([left & !self.bites[cell], 0]).named(name);
        }
        Ok(())
    }

    fn effort(&mut self, &[left, _]: &Stones, _: Seat) -> Result<Option<f64>> {
        Ok(Some(left.count().into()))
    }

    fn name(&self, &[left, _]: &Stones) -> String {
        self.diagram(left).text()
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let diagram = self.grid.read_alike(text)?;
        if diagram
            .marks
            .iter()
            .any(|mark| matches!(mark, Mark::Stone(_)))
        {
            return refuse_start(
                text,
                "chomp has no stones: a square is . or, once it is eaten, #",
            );
        }
        Ok([bits(diagram.cells(Mark::Empty)), 0])
    }
}

impl Ruleset for Chomp {
    fn manner(&self) -> Manner {
        Manner {
            rule: "the square a1 is poisoned",
            is_directed: false,
        }
    }

    fn picture(&self, &[left, _]: &Stones, _: Seat) -> BoardView {
        self.diagram(left).view()
    }
}
