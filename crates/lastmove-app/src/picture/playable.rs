//! A board for a page on which it is played: what lies where, and which spots each move takes.

use std::collections::HashSet;

use lastmove::{BoardView, Budget, Colour, Outcome, Solver, SpotContent, Tiling};
use serde::Serialize;

use super::board_layout::{centres, curves};
use super::figure::Point;
use crate::error::Result;

/// In pixels, of which a cell has 56.
type Place = [i32; 2];

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Board"))]
#[serde(rename_all = "camelCase")]
pub struct PlayableBoard {
    #[cfg_attr(
        feature = "typescript",
        ts(type = r#""squares" | "columns" | "hexagons" | "vertices" | "drawing""#)
    )]
    tiling: &'static str,
    spots: Vec<BoardSpot>,
    /// On a graph, the two spots of each edge.
    links: Vec<[usize; 2]>,
    stems: Vec<BoardStem>,
    /// The legal moves.
    moves: Vec<BoardMove>,
    /// The moves so far, each with those of its spots that are still there.
    played: Vec<BoardMove>,
    /// A move of two spots takes a stone from the first to the second.
    is_directed: bool,
    /// The names of players 1 and 2, unless both have the same moves.
    sides: Option<[String; 2]>,
    /// An index into `sides`.
    mover: usize,
    scores: Option<[i32; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardSpot {
    name: String,
    at: Place,
    kind: SpotKind,
    /// Of a label, or the number of seeds.
    text: String,
    is_winning: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SpotKind {
    Empty,
    X,
    O,
    Seeds,
    Dot,
    Across,
    Upright,
    Label,
}

/// An edge of Hackenbush.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardStem {
    name: String,
    ends: [usize; 2],
    path: String,
    middle: Place,
    #[cfg_attr(feature = "typescript", ts(type = r#""blue" | "red" | "green""#))]
    colour: &'static str,
    is_standing: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardMove {
    name: String,
    /// A pass has none, and neither has a cut in Hackenbush.
    spots: Vec<usize>,
}

/// What the board said of a move before it was made. Afterwards its name may stand for other spots.
#[derive(Debug, Default)]
pub struct Trace {
    spots: Vec<Point>,
    seeds: i32,
}

/// Makes a move, and returns its trace. That is empty in a game without a board.
pub fn play(solver: &mut Solver, text: &str) -> lastmove::Result<Trace> {
    let view = solver.board_view();
    solver.play(text)?;
    let Some((view, name)) = view.zip(solver.history().last()) else {
        return Ok(Trace::default());
    };
    let spots = spots_of(&view, name).into_iter();
    Ok(Trace {
        spots: spots.map(|spot| view.spots[spot].at).collect(),
        seeds: seeds_on(&view),
    })
}

impl PlayableBoard {
    /// `traces` has one for each move so far. `None` in a game without a board.
    pub fn of(solver: &mut Solver, traces: &[Trace], budget: &Budget) -> Result<Option<Self>> {
        let Some(view) = solver.board_view() else {
            return Ok(None);
        };
        let centres = centres(&view);
        let spot_at = |at: &Point| view.spots.iter().position(|spot| spot.at == *at);
        let played = |(name, trace): (&String, &Trace)| BoardMove {
            name: name.clone(),
            spots: trace.spots.iter().filter_map(spot_at).collect(),
        };
        Ok(Some(Self {
            tiling: match view.tiling {
                Tiling::Columns => "columns",
                Tiling::Hexagons => "hexagons",
                Tiling::Vertices => "vertices",
                Tiling::Drawing => "drawing",
                _ => "squares",
            },
            spots: spots(&view, &centres),
            stems: stems(&view, &centres),
            moves: legal_moves(solver, &view, budget)?,
            played: solver.history().iter().zip(traces).map(played).collect(),
            is_directed: view.is_directed,
            sides: sides(solver, &view),
            mover: view.mover,
            scores: solver.lead().map(|lead| scores(&view, traces, lead as i32)),
            links: view.links,
        }))
    }
}

fn rounded(point: Point) -> Place {
    point.map(|pixels| pixels.round() as i32)
}

fn spots_of(view: &BoardView, name: &str) -> Vec<usize> {
    match view.tiling {
        Tiling::Drawing => Vec::new(),
        _ => view.spots_of(name),
    }
}

fn spots(view: &BoardView, centres: &[Point]) -> Vec<BoardSpot> {
    let mut spots = Vec::new();
    for (spot, &centre) in view.spots.iter().zip(centres) {
        let (kind, text) = match &spot.content {
            SpotContent::X => (SpotKind::X, String::new()),
            SpotContent::O => (SpotKind::O, String::new()),
            SpotContent::Seeds(seeds) => (SpotKind::Seeds, seeds.to_string()),
            SpotContent::Dot => (SpotKind::Dot, String::new()),
            SpotContent::LineAcross => (SpotKind::Across, String::new()),
            SpotContent::LineUpright => (SpotKind::Upright, String::new()),
            SpotContent::Label(text) => (SpotKind::Label, text.clone()),
            _ => (SpotKind::Empty, String::new()),
        };
        spots.push(BoardSpot {
            name: spot.name.clone(),
            at: rounded(centre),
            kind,
            text,
            is_winning: spot.is_winning,
        });
    }
    spots
}

fn stems(view: &BoardView, centres: &[Point]) -> Vec<BoardStem> {
    let mut stems = Vec::new();
    for (stem, curve) in view.stems.iter().zip(curves(view, centres)) {
        stems.push(BoardStem {
            name: stem.name.clone(),
            ends: stem.ends,
            path: curve.path(),
            middle: rounded(curve.middle()),
            colour: match stem.colour {
                Colour::Blue => "blue",
                Colour::Red => "red",
                Colour::Green => "green",
            },
            is_standing: stem.is_standing,
        });
    }
    stems
}

fn legal_moves(solver: &mut Solver, view: &BoardView, budget: &Budget) -> Result<Vec<BoardMove>> {
    // Of a large drawing, only some edges are shown.
    let drawn = HashSet::<_>::from_iter(view.stems.iter().map(|stem| &stem.name));
    let is_shown = |name: &String| view.tiling != Tiling::Drawing || drawn.contains(name);
    let rows = solver.legal_moves(budget)?;
    let names = rows.names(Outcome::Unknown).filter(is_shown);
    let moves = names.map(|name| BoardMove {
        spots: spots_of(view, &name),
        name,
    });
    Ok(moves.collect())
}

fn sides(solver: &Solver, view: &BoardView) -> Option<[String; 2]> {
    let mover = solver.mover();
    let mut sides = [solver.side(mover)?, solver.side(mover.opponent())?];
    sides.rotate_left(view.mover);
    Some(sides.map(String::from))
}

fn seeds_on(view: &BoardView) -> i32 {
    let seeds = view.spots.iter().map(|spot| match spot.content {
        SpotContent::Seeds(seeds) => seeds as i32,
        _ => 0,
    });
    seeds.sum()
}

/// A player has a point for each stone or box, and for each seed that they have taken off the board.
fn scores(view: &BoardView, traces: &[Trace], lead_of_mover: i32) -> [i32; 2] {
    let stored = traces
        .first()
        .map_or(0, |first| first.seeds - seeds_on(view));
    if stored > 0 {
        let mut stores = [stored + lead_of_mover, stored - lead_of_mover];
        stores.rotate_left(view.mover);
        return stores.map(|twice| twice / 2);
    }
    [SpotContent::X, SpotContent::O].map(|stone| {
        let own = view.spots.iter().filter(|spot| spot.content == stone);
        own.count() as i32
    })
}

#[cfg(test)]
mod tests {
    use lastmove::Board;

    use super::*;

    fn after(game: Board, moves: &str) -> PlayableBoard {
        let mut solver = game.solver().unwrap();
        let moves = moves.split(' ');
        let traces = Vec::from_iter(moves.map(|text| play(&mut solver, text).unwrap()));
        let board = PlayableBoard::of(&mut solver, &traces, &Budget::default());
        board.unwrap().unwrap()
    }

    fn winning(board: &PlayableBoard) -> Vec<&str> {
        let spots = board.spots.iter().filter(|spot| spot.is_winning);
        spots.map(|spot| spot.name.as_str()).collect()
    }

    #[test]
    fn only_the_line_or_the_chain_that_wins_is_marked() {
        let tictactoe = || Board::new("tictactoe").unwrap();
        assert!(winning(&after(tictactoe(), "a1 b1 b2")).is_empty());
        let board = after(tictactoe(), "a1 b1 a2 c1 b2 a3 c3");
        assert_eq!(winning(&board), ["a1", "b2", "c3"]);
        let hex = Board::new("hex").unwrap().width(3);
        let board = after(hex, "c1 b1 a1 b2 a2 c2 a3");
        assert_eq!(winning(&board), ["a1", "a2", "a3"]);
    }

    #[test]
    fn a_played_column_keeps_the_cell_that_its_stone_fell_into() {
        let board = after(Board::new("connect4").unwrap(), "4 4");
        let place = |played: &BoardMove| board.spots[played.spots[0]].at;
        let places = Vec::from_iter(board.played.iter().map(place));
        assert_eq!(places, [[168, 336], [168, 280]]);
        assert_eq!(place(&board.moves[3]), [168, 224]);
    }

    #[test]
    fn each_side_has_its_own_score() {
        let kalah = after(Board::new("kalah").unwrap(), "3 6");
        assert_eq!((kalah.mover, kalah.scores), (1, Some([2, 0])));
        assert_eq!(kalah.sides.unwrap(), ["Left", "Right"]);
        let dots = after(Board::new("dots").unwrap(), "a1-b1 a1-a2 b1-b2 a2-b2");
        assert_eq!(dots.scores, Some([0, 1]));
    }
}
