//! Line games: who first owns a whole set of cells wins, and a full board ties.

use std::fmt;

use crate::answer::{BoardView, Error, Result, Spot, SpotContent, Tiling, quote, with_options};
use crate::collections::cells::Cells;
use crate::games::board::bitboard::{MOST_CELLS, Stones, bits, own_first, seat_by_count};
use crate::games::board::engines::duels::DuelSpecialist;
use crate::games::board::engines::lines::LineDuels;
use crate::games::board::grid::{Diagram, Mark, column_name, refuse_start};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::input::sets::SetList;
use crate::rules::{Finish, MoveList, Rules, Seat, Terms};
use crate::solve::lines::LineBoard;
use crate::solve::symmetries::Symmetries;
use crate::solver::Solver;

/// With more symmetries than this, only positions of a few stones are replaced by their least images.
const FEW_SYMMETRIES: usize = 8;
const FEW_STONES: u32 = 6;

/// In a guess, the mover's sets count so many times the opponent's.
const TEMPO: f64 = 1.3;

#[derive(Debug, Clone)]
enum Layout {
    Flat,
    /// Stones fall, and a move is a column.
    Upright,
    /// The four layers of the cube follow each other in the diagram.
    Cube,
    /// The diagram is one row, of the cells of these names.
    Named(Vec<String>),
}

#[derive(Debug, Clone)]
struct Lines {
    board: LineBoard,
    symmetries: Symmetries<u128>,
    grid: Diagram,
    layout: Layout,
    /// For each of the board's cells, its place in the diagram.
    places: Vec<usize>,
}

pub(super) fn tictactoe(request: Request) -> Result<Solver> {
    in_lines(request, [3, 3], 3, Layout::Flat)
}

pub(super) fn connect4(request: Request) -> Result<Solver> {
    in_lines(request, [7, 6], 4, Layout::Upright)
}

fn in_lines(request: Request, size: [usize; 2], usual: usize, layout: Layout) -> Result<Solver> {
    request.allow(&["width", "height", "line"])?;
    let start = request.diagram(size, MOST_CELLS)?;
    let length = request.line.unwrap_or(usual).min(MOST_CELLS + 1) as isize;
    if length == 0 {
        return Err(Error::Rules("a line has at least one stone".into()));
    }
    let line = |cell, [across, down]: [isize; 2]| {
        (0..length)
            .map(|steps| start.step(cell, [steps * across, steps * down]))
            .collect::<Option<Vec<_>>>()
    };
    let from = |cell| [[1, 0], [0, 1], [1, 1], [1, -1]].map(|direction| line(cell, direction));
    let sets = (0..start.marks.len()).flat_map(from).flatten().collect();
    solver(request, start, layout, sets)
}

pub(super) fn qubic(request: Request) -> Result<Solver> {
    request.allow(&[])?;
    // Along a line, each coordinate is fixed at 0 to 3, or rises, or falls.
    let coordinate = |kind: usize, step: usize| [0, 1, 2, 3, step, 3 - step][kind % 6];
    let cell = |kinds, step| {
        16 * coordinate(kinds / 36, step)
            + 4 * coordinate(kinds / 6, step)
            + coordinate(kinds, step)
    };
    let lines = (0..216).map(|kinds| Vec::from_iter((0..4).map(|step| cell(kinds, step))));
    let sets = lines.filter(|line| line[0] < line[1]).collect();
    let start = given_or_empty(&request, Diagram::empty(4, 16))?;
    solver(request, start, Layout::Cube, sets)
}

pub(super) fn sets(mut request: Request) -> Result<Solver> {
    request.allow(&["sets"])?;
    let missing = || {
        Error::Rules(with_options(
            "name the file of the winning sets with [sets]",
        ))
    };
    let list = SetList::read(request.sets.take().ok_or_else(missing)?, MOST_CELLS)?;
    request.notices.extend(list.notices);
    let start = given_or_empty(&request, Diagram::empty(list.cells.len(), 1))?;
    solver(request, start, Layout::Named(list.cells), list.sets)
}

fn given_or_empty(request: &Request, empty: Diagram) -> Result<Diagram> {
    match &request.start {
        Some(text) => empty.read_position(text),
        None => Ok(empty),
    }
}

/// The sets have places in the diagram.
fn solver(
    request: Request,
    start: Diagram,
    layout: Layout,
    sets: Vec<Vec<usize>>,
) -> Result<Solver> {
    let grid = start.with(|_| Mark::Empty);
    let mut places = Vec::from_iter(grid.cells(Mark::Empty));
    let mut stacked = 0;
    if let Layout::Upright = layout {
        let column = |place: usize| place % grid.width;
        places.sort_by_key(|&place| (column(place), std::cmp::Reverse(place)));
        stacked = bits(
            (1..places.len()).filter(|&cell| column(places[cell]) == column(places[cell - 1])),
        );
    }
    let cell_of = |place: &usize| places.iter().position(|other| other == place);
    let mut sets = Vec::from_iter(sets.iter().map(|set| bits(set.iter().filter_map(cell_of))));
    sets.sort_unstable();
    sets.dedup();
    let cells = places.len();
    let board = LineBoard {
        cells,
        sets,
        stacked,
    };
    let identity = format!("{} {:x?}", grid.text(), board.sets);
    let symmetries = board.symmetries();
    let duels = LineDuels::new(board.clone(), symmetries.clone());
    let rules = Lines {
        symmetries: Symmetries::new(symmetries),
        board,
        grid,
        layout,
        places,
    };
    request.solver(Setup {
        identity,
        specialist: Some(Box::new(DuelSpecialist::new(duels))),
        ..Setup::new(rules, &start)
    })
}

impl Lines {
    fn diagram(&self, stones: &Stones) -> Diagram {
        let mut diagram = self.grid.clone();
        for (cell, &place) in self.places.iter().enumerate() {
            diagram.marks[place] = Mark::of(stones.map(|own| own >> cell & 1 == 1));
        }
        diagram
    }

    fn playable(&self, stones: &Stones) -> u128 {
        self.board
            .playable(self.board.all() & !(stones[0] | stones[1]))
    }

    fn move_name(&self, place: usize) -> String {
        match &self.layout {
            Layout::Flat => self.grid.cell_name(place),
            Layout::Upright => (place % self.grid.width + 1).to_string(),
            Layout::Cube => format!("{}{}", place / 16 + 1, self.grid.cell_name(place % 16)),
            Layout::Named(names) => names[place].clone(),
        }
    }

    fn laid_out(&self, stones: &Stones) -> BoardView {
        match &self.layout {
            Layout::Flat => self.diagram(stones).view(),
            Layout::Upright => self.upright_view(stones),
            Layout::Cube => self.cube_view(stones),
            Layout::Named(names) => self.diagram(stones).view_in_circle(names),
        }
    }

    /// Each column's number names the cell that its next stone would fall into.
    fn upright_view(&self, stones: &Stones) -> BoardView {
        let (diagram, width) = (self.diagram(stones), self.grid.width);
        let landings = Vec::from_iter(
            self.playable(stones)
                .numbers()
                .map(|cell| self.places[cell]),
        );
        let mut spots = Vec::new();
        for column in 0..width {
            let is_full = landings.iter().all(|place| place % width != column);
            let name = if is_full {
                self.move_name(column)
            } else {
                String::new()
            };
            spots.push(Spot::new(
                name,
                [column, 0],
                SpotContent::Label(self.move_name(column)),
            ));
        }
        for (place, mark) in diagram.marks.iter().enumerate() {
            let name = if landings.contains(&place) {
                self.move_name(place)
            } else {
                String::new()
            };
            let at = [place % width, place / width + 1];
            spots.extend(mark.content().map(|content| Spot::new(name, at, content)));
        }
        BoardView::new(Tiling::Columns, spots)
    }

    /// The layers lie side by side.
    fn cube_view(&self, stones: &Stones) -> BoardView {
        let mut spots = Vec::from_iter((1..=4).map(|row| Spot::label(row, [0, row + 1])));
        for (place, mark) in self.diagram(stones).marks.iter().enumerate() {
            let (layer, row, x) = (place / 16, place / 4 % 4, 5 * (place / 16) + place % 4 + 1);
            spots.extend((place % 16 == 0).then(|| Spot::label(layer + 1, [x, 0])));
            spots.extend((row == 0).then(|| Spot::label(column_name(place % 4), [x, 1])));
            let cell = |content| Spot::new(self.move_name(place), [x, row + 2], content);
            spots.extend(mark.content().map(cell));
        }
        BoardView::new(Tiling::Squares, spots)
    }
}

impl Rules for Lines {
    type Position = Stones;

    fn terms(&self) -> Terms {
        Terms {
            has_ties: true,
            ..Terms::default().players("X", "O")
        }
    }

    fn seat_at_start(&self, stones: &Stones) -> Option<Seat> {
        Some(seat_by_count(stones))
    }

    fn moves(&mut self, stones: &Stones, seat: Seat, moves: &mut MoveList<Stones>) -> Result<()> {
        for cell in self.playable(stones).numbers() {
            let mut next = *stones;
            next[seat.index()] |= 1 << cell;
            let name =
                fmt::from_fn(|formatter| formatter.write_str(&self.move_name(self.places[cell])));
            moves.push(next).named(name);
        }
        Ok(())
    }

    fn result(&mut self, stones: &Stones, seat: Seat) -> Result<Option<Finish>> {
        Ok(if self.board.has_set(stones[seat.other().index()]) {
            Some(Finish::Loss)
        } else if self.board.has_set(stones[seat.index()]) {
            Some(Finish::Win)
        } else {
            (self.playable(stones) == 0).then_some(Finish::Tie)
        })
    }

    /// Each live set counts four times as much for each stone that it has. With gravity, random games
    /// tell more.
    fn evaluate(&mut self, stones: &Stones, seat: Seat) -> Result<Option<f64>> {
        let potential = |own: u128, opposed: u128| {
            let live = self.board.sets.iter().filter(|&set| set & opposed == 0);
            live.map(|set| 1u64 << 40 >> (2 * (set & !own).count()).min(63))
                .sum::<u64>() as f64
        };
        let [own, opposed] = own_first(stones, seat);
        let lead =
            || (TEMPO * potential(own, opposed) + 1.0).ln() - (potential(opposed, own) + 1.0).ln();
        Ok((self.board.stacked == 0).then(lead))
    }

    fn canonical(&mut self, stones: &Stones) -> Result<Option<Stones>> {
        let is_cheap = self.symmetries.images.len() <= FEW_SYMMETRIES
            || (stones[0] | stones[1]).count() <= FEW_STONES;
        Ok(is_cheap.then(|| self.symmetries.least(*stones).0))
    }

    fn name(&self, stones: &Stones) -> String {
        self.diagram(stones).text()
    }

    fn parse(&self, text: &str) -> Result<Stones> {
        let diagram = self.grid.read_position(text)?;
        let has_stone = |cell: usize, side| diagram.marks[self.places[cell]] == Mark::Stone(side);
        let stones =
            [0, 1].map(|side| bits((0..self.places.len()).filter(|&cell| has_stone(cell, side))));
        let taken = stones[0] | stones[1];
        let floating = taken & self.board.stacked & !(taken << 1);
        if floating != 0 {
            let column = quote(&self.move_name(self.places[floating.first()]));
            return refuse_start(
                text,
                format!("a stone in column {column} has an empty cell under it"),
            );
        }
        if stones.iter().all(|&own| self.board.has_set(own)) {
            return refuse_start(text, "both players have won already");
        }
        Ok(stones)
    }
}

impl Ruleset for Lines {
    fn manner(&self) -> Manner {
        let is_upright = matches!(self.layout, Layout::Upright);
        Manner {
            rule: if is_upright {
                "that column is full"
            } else {
                "a move is one empty cell"
            },
            is_directed: false,
        }
    }

    fn picture(&self, stones: &Stones, _: Seat) -> BoardView {
        let in_whole_sets = stones.map(|own| {
            let whole = self.board.sets.iter().filter(|&&set| own & set == set);
            whole.fold(0, |cells, set| cells | set)
        });
        self.laid_out(stones)
            .with_winning(&self.laid_out(&in_whole_sets))
    }

    /// A column may go by its letter.
    fn respell(&self, text: &str) -> String {
        let mut columns = (0..self.grid.width).filter(|_| matches!(self.layout, Layout::Upright));
        let column = columns.find(|&column| column_name(column).eq_ignore_ascii_case(text));
        column.map_or(text.into(), |column| self.move_name(column))
    }
}
