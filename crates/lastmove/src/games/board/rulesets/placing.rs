//! Placing games: put a piece on the board where no stone forbids it. Who cannot loses.

use std::sync::Arc;

use crate::answer::{BoardView, Error, Result, with_options};
use crate::games::board::engines::pieces::{CellSet, Piece, PieceList, Placed};
use crate::games::board::engines::{impartial, partisan};
use crate::games::board::grid::{Diagram, Mark};
use crate::games::board::request::{Request, Setup};
use crate::games::board::ruleset::Ruleset;
use crate::games::board::spelling::Manner;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solve::placing::{MOST_PIECES, PieceGrid};
use crate::solver::Solver;

const MOST_CELLS: usize = 512;

const DOWN: [isize; 2] = [0, 1];
const RIGHT: [isize; 2] = [1, 0];

/// A grid or a graph. A graph's diagram is one row.
#[derive(Debug)]
struct Ground {
    start: Diagram,
    /// Of each cell.
    names: Vec<String>,
    /// In a graph.
    edges: Option<Vec<[usize; 2]>>,
}

#[derive(Debug, Clone)]
struct Placing {
    ground: Arc<Ground>,
    pieces: Arc<PieceList>,
    terms: Terms,
    rule: &'static str,
}

impl Ground {
    fn new(request: &mut Request, size: [usize; 2], takes_graph: bool) -> Result<Self> {
        let Some(graph) = request.graph.take_if(|_| takes_graph) else {
            request.allow(&["width", "height"])?;
            let start = request.diagram(size, MOST_CELLS)?;
            let names = (0..start.marks.len())
                .map(|cell| start.cell_name(cell))
                .collect();
            return Ok(Self {
                start,
                names,
                edges: None,
            });
        };
        if request.width.or(request.height).is_some() {
            return Err(Error::Rules(with_options(
                "[graph] needs no [width] and no [height]",
            )));
        }
        request.allow(&[])?;
        request.limit(graph.vertex_count(), MOST_CELLS, "vertices")?;
        if graph.vertex_count() == 0 {
            return Err(Error::Rules("the graph has no vertex".into()));
        }
        request.notices.extend_from_slice(&graph.notices);
        let ends =
            |&[one, other]: &[u32; 2]| [one.min(other), one.max(other)].map(|end| end as usize);
        let mut edges = Vec::from_iter(graph.edges.iter().map(ends));
        edges.sort_unstable();
        edges.dedup();
        let empty = Diagram::empty(graph.vertex_count(), 1);
        Ok(Self {
            start: request
                .start
                .as_ref()
                .map_or(Ok(empty.clone()), |text| empty.read_position(text))?,
            names: (0..graph.vertex_count() as u32)
                .map(|vertex| graph.names.get(vertex))
                .collect(),
            edges: Some(edges),
        })
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    /// The same rectangle without its holes.
    fn whole(&self) -> Diagram {
        Diagram::empty(self.start.width, self.start.height())
    }

    /// For each cell, itself and those that an edge joins it to.
    fn neighbourhoods(&self) -> Vec<CellSet> {
        let mut around = Vec::from_iter(self.cells().map(CellSet::only));
        for [one, other] in self.pairs().into_iter().flatten() {
            around[one] |= CellSet::only(other);
            around[other] |= CellSet::only(one);
        }
        around
    }

    /// The edges. On a grid, each cell has a place for the one below it and the one to its right.
    fn pairs(&self) -> Vec<Option<[usize; 2]>> {
        let whole = self.whole();
        let from = |cell| [DOWN, RIGHT].map(|way| Some([cell, whole.step(cell, way)?]));
        match &self.edges {
            Some(edges) => edges.iter().copied().map(Some).collect(),
            None => self.cells().flat_map(from).collect(),
        }
    }

    /// Pieces that cover two cells. `owner` is asked by their places.
    fn dominoes(&self, owner: impl Fn(usize) -> Option<usize>) -> Vec<Option<Piece>> {
        // Where a vertex has a hyphen in its name, two edges could get one name.
        let has_hyphens = self.names.iter().any(|name| name.contains('-'));
        let joint = if has_hyphens { " - " } else { "-" };
        let piece = |(place, pair): (usize, Option<[usize; 2]>)| {
            let cells = CellSet::from_iter(pair?);
            Some(Piece {
                name: pair?.map(|cell| self.names[cell].as_str()).join(joint),
                owner: owner(place),
                cells,
                blockers: [cells; 2],
            })
        };
        self.pairs().into_iter().enumerate().map(piece).collect()
    }

    fn stone(&self, cell: usize, owner: Option<usize>, blockers: [CellSet; 2]) -> Option<Piece> {
        Some(Piece {
            name: self.names[cell].clone(),
            owner,
            cells: CellSet::only(cell),
            blockers,
        })
    }
}

pub(super) fn domineering(mut request: Request) -> Result<Solver> {
    let ground = Ground::new(&mut request, [8, 8], false)?;
    let pieces = ground.dominoes(|place| Some(place % 2));
    match request.turn.as_deref().map(str::to_lowercase).as_deref() {
        Some("vertical") => request.turn = Some("1".into()),
        Some("horizontal") => request.turn = Some("2".into()),
        _ => {}
    }
    let rule =
        "Left covers two cells that lie one over the other, and Right two that lie side by side";
    solver(request, ground, pieces, true, rule)
}

pub(super) fn cram(mut request: Request) -> Result<Solver> {
    let ground = Ground::new(&mut request, [5, 5], false)?;
    let pieces = ground.dominoes(|_| None);
    solver(
        request,
        ground,
        pieces,
        false,
        "a domino covers two cells that share a side",
    )
}

pub(super) fn arc_kayles(mut request: Request) -> Result<Solver> {
    let ground = Ground::new(&mut request, [5, 5], true)?;
    let pieces = ground.dominoes(|_| None);
    solver(
        request,
        ground,
        pieces,
        false,
        "a move is the two ends of an edge",
    )
}

pub(super) fn col(request: Request) -> Result<Solver> {
    colouring(request, true, "stones of one colour may not touch")
}

pub(super) fn snort(request: Request) -> Result<Solver> {
    colouring(request, false, "stones of different colours may not touch")
}

fn colouring(mut request: Request, shuns_own: bool, rule: &'static str) -> Result<Solver> {
    let ground = Ground::new(&mut request, [5, 5], true)?;
    let mut pieces = Vec::new();
    for (cell, around) in ground.neighbourhoods().into_iter().enumerate() {
        for side in 0..2 {
            let mut blockers = [CellSet::only(cell); 2];
            blockers[if shuns_own { side } else { 1 - side }] = around;
            pieces.push(ground.stone(cell, Some(side), blockers));
        }
    }
    solver(request, ground, pieces, true, rule)
}

pub(super) fn node_kayles(mut request: Request) -> Result<Solver> {
    let ground = Ground::new(&mut request, [5, 5], true)?;
    let around = ground.neighbourhoods().into_iter().enumerate();
    let pieces = around
        .map(|(cell, around)| ground.stone(cell, None, [around; 2]))
        .collect();
    solver(request, ground, pieces, false, "stones may not touch")
}

pub(super) fn queens(mut request: Request) -> Result<Solver> {
    let ground = Ground::new(&mut request, [8, 8], false)?;
    let width = ground.start.width;
    let queen = |cell: usize| {
        let attacked = ground.cells().filter(|other| {
            let (across, down) = (
                (cell % width).abs_diff(other % width),
                (cell / width).abs_diff(other / width),
            );
            across == 0 || down == 0 || across == down
        });
        ground.stone(cell, None, [attacked.collect(); 2])
    };
    let pieces = ground.cells().map(queen).collect();
    solver(
        request,
        ground,
        pieces,
        false,
        "queens may not share a row, a column or a diagonal",
    )
}

/// On a grid, each cell has as many places among the pieces as the next, as if there were no holes.
fn solver(
    request: Request,
    ground: Ground,
    mut pieces: Vec<Option<Piece>>,
    has_sides: bool,
    rule: &'static str,
) -> Result<Solver> {
    let holes = CellSet::from_iter(ground.start.cells(Mark::Hole));
    let grid = (ground.edges.is_none() && pieces.len() <= MOST_PIECES).then(|| PieceGrid {
        pieces_per_cell: pieces.len() / ground.names.len(),
        width: ground.start.width,
    });
    if grid.is_none() {
        pieces.retain(|piece| {
            piece
                .as_ref()
                .is_some_and(|piece| !piece.cells.meets(holes))
        });
        request.limit(pieces.len(), MOST_PIECES, "ways to place a piece")?;
    }
    let pieces = Arc::new(PieceList::new(pieces, holes, grid));
    let (terms, specialist) = match has_sides {
        true => (
            Terms::default().players("Left", "Right"),
            partisan::specialist(pieces.clone()),
        ),
        false => (Terms::default(), impartial::specialist(pieces.clone())),
    };
    let start = ground.start.clone();
    let edges = format!("{:?}", ground.edges);
    let rules = Placing {
        ground: Arc::new(ground),
        pieces,
        terms,
        rule,
    };
    let mut setup = Setup::new(rules, &start);
    setup.identity += &edges;
    setup.specialist = Some(specialist);
    request.solver(setup)
}

impl Placing {
    fn diagram(&self, placed: &Placed) -> Diagram {
        self.ground
            .start
            .with(|cell| Mark::of(placed.map(|own| own.has(cell))))
    }
}

impl Rules for Placing {
    type Position = Placed;

    fn terms(&self) -> Terms {
        self.terms.clone()
    }

    fn moves(&mut self, placed: &Placed, seat: Seat, moves: &mut MoveList<Placed>) -> Result<()> {
        for number in self.pieces.live(placed) & self.pieces.board.owners[seat.index()] {
            moves
                .push(self.pieces.after(placed, number))
                .named(self.pieces.name(number));
        }
        Ok(())
    }

    fn name(&self, placed: &Placed) -> String {
        self.diagram(placed).text()
    }

    fn parse(&self, text: &str) -> Result<Placed> {
        let diagram = self.ground.start.read_position(text)?;
        Ok([0, 1].map(|side| diagram.cells(Mark::Stone(side)).collect()))
    }
}

impl Ruleset for Placing {
    fn manner(&self) -> Manner {
        Manner {
            rule: self.rule,
            is_directed: false,
        }
    }

    fn picture(&self, placed: &Placed, _: Seat) -> BoardView {
        let diagram = self.diagram(placed);
        let Some(edges) = &self.ground.edges else {
            return diagram.view();
        };
        let mut view = diagram.view_in_circle(&self.ground.names);
        view.links.clone_from(edges);
        view
    }
}
