//! The positions that follow, and the moves between them.

use lastmove::{Outcome, Row};

use crate::picture::explore::{Visit, figure_of};
use crate::picture::figure::{Body, Diagram, Edge, Figure, Node, NodeKind, Stroke};
use crate::view::sentences::{self, count, number};

/// With more moves than this for each position, all their lines would be a tangle.
const MOST_MOVES_EACH: usize = 2;

/// The index of the visit to the position where play stands.
const HERE: usize = 0;

/// Each visit becomes the node of the same index. There must be at least one.
pub fn of_positions(visits: &[Visit]) -> Figure {
    let edges = edges(visits);
    let mut left_out: Vec<usize> = visits.iter().map(|visit| visit.total).collect();
    for edge in &edges {
        left_out[edge.from] -= 1;
    }
    let mut nodes = Vec::new();
    for (visit, &left_out) in visits.iter().zip(&left_out) {
        nodes.push(node(visit, left_out));
    }
    nodes[HERE].is_here = true;
    let is_best_now = |edge: &&Edge| edge.from == HERE && edge.stroke == Stroke::Best;
    if let Some(best) = edges.iter().find(is_best_now) {
        nodes[best.to].is_best = true;
    }
    let mut notes = vec!["Each box is a position, and each arrow a move.".to_owned()];
    if left_out.iter().any(|&moves| moves > 0) {
        let shown = count(nodes.len(), sentences::POSITIONS);
        notes.push(format!(
            "Cut to {shown} and some of their moves, best play first; +n counts the moves left \
             out."
        ));
    }
    let diagram = Diagram {
        // Endless play needs a cycle, which layers do not suit.
        is_layered: nodes.iter().all(|node| node.kind != NodeKind::Draw),
        ..Diagram::in_layers(nodes, edges)
    };
    Figure::new(Body::Diagram(diagram), notes)
}

/// The moves that lead to a visit, each with that visit's index.
fn followed_moves(visit: &Visit) -> impl Iterator<Item = (&Row, usize)> {
    let moves = visit.moves.iter();
    moves.filter_map(|(row, next)| next.map(|next| (row, next)))
}

/// Where all lines would be a tangle, the best moves are kept, and the first to reach each position.
fn edges(visits: &[Visit]) -> Vec<Edge> {
    let moves = visits.iter().flat_map(followed_moves).count();
    let keeps_all = moves <= MOST_MOVES_EACH * visits.len();
    let mut is_reached = vec![false; visits.len()];
    is_reached[HERE] = true;
    let mut edges = Vec::new();
    for (from, visit) in visits.iter().enumerate() {
        for (row, to) in followed_moves(visit) {
            let wins = row.outcome == Outcome::Win;
            let draws_now = row.outcome == Outcome::Draw && from == HERE;
            let is_best = visit.solution.best.as_ref() == Some(&row.name);
            if is_best && (wins || draws_now) {
                edges.push(Edge::new(from, to, Stroke::Best));
            } else if keeps_all || !is_reached[to] {
                edges.push(Edge::new(from, to, Stroke::Plain));
            }
            is_reached[to] = true;
        }
    }
    edges
}

fn node(visit: &Visit, moves_left_out: usize) -> Node {
    let mut details = Vec::new();
    let solution = &visit.solution;
    if let Some(side) = visit.scene.side(visit.scene.mover) {
        details.push(format!("{side} to move"));
    }
    let value = solution.value.as_ref();
    details.extend(figure_of(solution.grundy, solution.score, value));
    if moves_left_out > 0 {
        details.push(format!("+{}", number(moves_left_out)));
    }
    let kind = NodeKind::of(solution.outcome, solution.ending);
    let mut node = Node::of_position(&visit.scene.position, kind);
    node.board = sentences::board(&visit.scene);
    node.after.clone_from(&visit.after);
    node.detail = details.join(", ");
    node
}
