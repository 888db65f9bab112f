//! A board, with the outcome of each move on it.

use std::collections::HashSet;

use lastmove::{BoardView, Moves, Outcome, Row, Tiling};

use super::figure::{Body, Figure, Grid, MarkedBoard, Node, NodeKind};

pub fn of_moves(view: BoardView, moves: &Moves) -> Figure {
    let best = moves.solution.best.as_ref();
    let is_best = |row: &Row| Some(&row.name) == best && row.outcome != Outcome::Loss;
    let mark = |row: Row| Node {
        board: vec![sign(&row)],
        is_here: is_best(&row),
        ..Node::new(&row.name, NodeKind::of(row.outcome, row.ending))
    };
    let mut marks = Vec::from_iter(moves.rows.iter().map(mark));
    let has_scores = moves.rows.iter().any(|row| row.score.is_some());
    let mut notes = vec![match has_scores {
        true => "Each mark is a move, with the final margin that it gives its maker.".to_owned(),
        false => "Each mark is a move, with how it ends for its maker.".to_owned(),
    }];
    if view.tiling == Tiling::Drawing {
        let drawn = HashSet::<_>::from_iter(view.stems.iter().map(|stem| &stem.name));
        let all = marks.len();
        marks.retain(|mark| drawn.contains(&mark.label));
        if marks.len() < all {
            notes.push("Cut to the edges nearest to the ground.".into());
        }
    } else if marks
        .iter()
        .any(|mark| view.spots_of(&mark.label).is_empty())
    {
        notes.push("The only move is to pass.".into());
    }
    Figure::new(Body::Board(MarkedBoard { view, marks }), notes)
}

fn sign(row: &Row) -> String {
    match (row.score, row.outcome) {
        (Some(0), _) => "0".into(),
        (Some(score), _) => format!("{score:+}"),
        (None, Outcome::Win) => "W".into(),
        (None, Outcome::Loss) => "L".into(),
        (None, Outcome::Draw) => "T".into(),
        (None, Outcome::Unknown) => "?".into(),
    }
}

/// A row for each move, where the board cannot be drawn.
pub fn as_grid(board: &MarkedBoard) -> Grid {
    let mut grid = Grid::default();
    grid.columns.push(Node::new("outcome", NodeKind::Step));
    for (row, mark) in board.marks.iter().enumerate() {
        grid.rows.push(Node::new(&mark.label, NodeKind::Step));
        grid.cells
            .push(([row, 0], Node::new(mark.board.concat(), mark.kind)));
    }
    grid
}
