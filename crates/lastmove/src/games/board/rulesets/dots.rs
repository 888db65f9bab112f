//! Dots and Boxes: draw a line between two dots. Who completes a box scores it, and moves again.
//!
//! A diagram has a cell for each dot, each line and each box. A dot is `#`, a line that is drawn is `X`,
//! and a box has its owner's mark.

use crate::answer::{BoardView, Result};
use crate::answer::{Spot, SpotContent, Tiling};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{Bitboard, MOST_CELLS, Stones, bits};
use crate::games::board::grid::{Diagram, Mark, column_name, refuse_start};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{Bounds, MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

/// The first half of a position has the lines, and player 1's boxes.
#[derive(Debug, Clone)]
struct Dots {
    board: Bitboard,
    lines: u128,
    boxes: u128,
}

pub(super) fn solver(request: Request) -> Result<Solver> {
    request.allow(&["width", "height"])?;
    let mut size = request.size([2, 2])?;
    if let Some(text) = &request.start {
        let given = Diagram::read(text)?;
        size = [given.width / 2, given.height() / 2];
        if size.contains(&0)
            || given.width * given.height() % 2 == 0
            || given.marks[0] != Mark::Hole
        {
            return refuse_start(
                text,
                "it has a cell for each dot, line and box: #.#|...|#.# is one box",
            );
        }
        request.agree_with_start(size)?;
    }
    let [width, height] = size.map(|boxes| boxes.saturating_mul(2).saturating_add(1));
    request.limit(
        width.saturating_mul(height),
        MOST_CELLS,
        "dots, lines and boxes",
    )?;
    let odd_axes = |cell: usize| cell % width % 2 + cell / width % 2;
    let grid = Diagram::empty(width, height).with(|cell| match odd_axes(cell) {
        0 => Mark::Hole,
        _ => Mark::Empty,
    });
    let cells = |axes| bits((0..width * height).filter(|&cell| odd_axes(cell) == axes));
    let rules = Dots {
        board: Bitboard::new(&grid),
        lines: cells(1),
        boxes: cells(2),
    };
    let mut setup = Setup::new(rules, &grid);
    setup.start = request.start.clone().unwrap_or(setup.start);
    request.solver(setup)
}

impl Dots {
    fn open_boxes(&self, drawn: u128) -> u128 {
        self.board.beside(self.lines & !drawn) & self.boxes
    }

    /// The name of the dot in this cell of the diagram.
    fn dot(&self, cell: usize) -> String {
        let width = self.board.grid.width;
        format!("{}{}", column_name(cell % width / 2), cell / width / 2 + 1)
    }

    fn is_upright(&self, line: usize) -> bool {
        line / self.board.grid.width % 2 == 1
    }

    fn line_name(&self, line: usize) -> String {
        let step = if self.is_upright(line) {
            self.board.grid.width
        } else {
            1
        };
        format!("{}-{}", self.dot(line - step), self.dot(line + step))
    }
}

impl Rules for Dots {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms::default().players("X", "O").scored().with_bounds()
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        let open = self.open_boxes(stones[0]);
        for line in (self.lines & !stones[0]).singles() {
            let mut next = [stones[0] | line, stones[1]];
            let completed = open & !self.open_boxes(next[0]);
            next[seat.index()] |= completed;
            let name =
                std::fmt::from_fn(|formatter| formatter.write_str(&self.line_name(line.first())));
            moves
                .push(next)
                .named(name)
                .points(completed.count().into())
                .again(completed.any());
        }
        Ok(())
    }

    fn lead_at_start(&self, stones: &Stones, seat: Seat) -> i64 {
        let boxes = |seat: Seat| i64::from((stones[seat.index()] & self.boxes).count());
        boxes(seat) - boxes(seat.other())
    }

    fn bounds(&mut self, stones: &Stones, _: Seat) -> Result<Option<Bounds>> {
        let open = i64::from(self.open_boxes(stones[0]).count());
        Ok(Some(Bounds::Margins(-open, open)))
    }

    /// Whose the boxes are makes no difference to the rest of the game.
    fn canonical(&mut self, stones: &Stones) -> Result<Option<Stones>> {
        Ok(Some(self.board.least([stones[0] & self.lines, 0])))
    }

    fn name(&self, stones: &Stones) -> String {
        self.board.name(stones)
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let [x, o] = self.board.parse(text)?;
        let stones = [x | o & self.lines, o & self.boxes];
        if (x | o).meets(self.open_boxes(stones[0])) {
            return refuse_start(text, "a box has an owner, but not all four of its lines");
        }
        Ok(stones)
    }
}

impl Ruleset for Dots {
    fn manner(&self) -> Manner {
        Manner {
            rule: "a move is a new line between two dots that are side by side",
            is_directed: false,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        let Diagram { width, marks } = self.board.diagram(stones);
        let letters = (0..width)
            .step_by(2)
            .map(|x| Spot::label(column_name(x / 2), [x + 1, 0]));
        let numbers = (0..marks.len() / width)
            .step_by(2)
            .map(|y| Spot::label(y / 2 + 1, [0, y + 1]));
        let cells = marks.iter().enumerate().filter_map(|(cell, mark)| {
            let at = [cell % width + 1, cell / width + 1];
            let (name, content) = match mark {
                Mark::Empty => return None,
                Mark::Hole => (self.dot(cell), SpotContent::Dot),
                _ if self.boxes >> cell & 1 == 1 => (String::new(), mark.content()?),
                _ if self.is_upright(cell) => (String::new(), SpotContent::LineUpright),
                _ => (String::new(), SpotContent::LineAcross),
            };
            Some(Spot::new(name, at, content))
        });
        BoardView::new(
            Tiling::Squares,
            letters.chain(numbers).chain(cells).collect(),
        )
    }
}
