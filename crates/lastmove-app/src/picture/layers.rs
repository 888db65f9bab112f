//! Lays a diagram out from left to right, with graphlay.

use graphlay::{
    Direction, EdgeRoute, Graph, GraphBuilder, LayoutError, LayoutOptions, NodeId, RoutingStyle,
    TreeOptions,
};

use super::figure::{Diagram, Edge};

const COLUMN_GAP: f64 = 60.0;
const ROW_GAP: f64 = 12.0;

/// The room beside a line that passes through a column.
const LINE_GAP: f64 = 8.0;

/// A tree's branches fork so far before the middle of a gap. Other edges run there, and would seem
/// to join them.
const FORK_SHIFT: f64 = 20.0;

/// The nodes and the edges are in the diagram's order.
pub fn of(diagram: &Diagram) -> Result<graphlay::Layout, LayoutError> {
    let is_strategy = diagram.nodes.iter().any(|node| !node.cues.is_empty());
    if is_strategy {
        return as_tree(diagram);
    }
    let mut options = options();
    options.routing.style = RoutingStyle::Diagonal;
    graphlay::layout(&graph(diagram, &diagram.edges), &options)
}

/// A strategy's answers must keep the order in which they are looked up, and only a tree's layout
/// keeps that. So each box hangs from the first edge to it, and other edges go round the boxes.
fn as_tree(diagram: &Diagram) -> Result<graphlay::Layout, LayoutError> {
    let mut is_reached = vec![false; diagram.nodes.len()];
    is_reached[0] = true;
    let (branches, shortcuts): (Vec<_>, Vec<_>) = (0..diagram.edges.len())
        .partition(|&edge| !std::mem::replace(&mut is_reached[diagram.edges[edge].to], true));
    let graph_of = |edges: &[usize]| graph(diagram, edges.iter().map(|&edge| &diagram.edges[edge]));

    let tree_options = TreeOptions {
        direction: Direction::LeftRight,
        sibling_gap: ROW_GAP,
        subtree_gap: ROW_GAP,
        row_gap: COLUMN_GAP,
        ..TreeOptions::default()
    };
    let mut layout = graphlay::tree::layout(&graph_of(&branches), &tree_options)?;
    for branch in &mut layout.edges {
        if let [_, corners @ .., _] = &mut branch.points[..] {
            corners.iter_mut().for_each(|corner| corner.x -= FORK_SHIFT);
        }
    }

    let mut rest = graph_of(&shortcuts);
    for (node, placed) in rest.nodes.iter_mut().zip(&layout.nodes) {
        node.position = Some(placed.center);
    }
    let detours = graphlay::reroute(&rest, &options())?.edges;

    let mut routes: Vec<(usize, EdgeRoute)> = branches.into_iter().zip(layout.edges).collect();
    routes.extend(shortcuts.into_iter().zip(detours));
    routes.sort_by_key(|&(edge, _)| edge);
    layout.edges = routes.into_iter().map(|(_, route)| route).collect();
    Ok(layout)
}

fn options() -> LayoutOptions {
    let mut options = LayoutOptions::layered_default();
    options.spacing.layer_gap = COLUMN_GAP;
    options.spacing.node_gap = ROW_GAP;
    options.spacing.reroute_node_gap = ROW_GAP;
    options.spacing.dummy_gap = LINE_GAP;
    options
}

/// All the diagram's boxes, with these edges.
fn graph<'a>(diagram: &Diagram, edges: impl IntoIterator<Item = &'a Edge>) -> Graph {
    let mut graph = GraphBuilder::new();
    for node in &diagram.nodes {
        let [width, height] = node.size();
        graph.add_box(graphlay::Size::new(width, height));
    }
    for edge in edges {
        graph.connect(NodeId(edge.from as u32), NodeId(edge.to as u32));
    }
    graph.build()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::figure::{Node, NodeKind, Stroke};

    /// Each node follows an earlier one, and a few follow two.
    fn random_diagram(rng: &mut fastrand::Rng, is_strategy: bool) -> Diagram {
        let count = rng.usize(2..if is_strategy { 80 } else { 25 });
        let mut nodes = Vec::new();
        for _ in 0..count {
            let mut node = Node::new("x".repeat(rng.usize(1..12)), NodeKind::Step);
            node.cues.extend(is_strategy.then(|| "y".to_owned()));
            nodes.push(node);
        }
        let mut edges = Vec::new();
        for to in (1..count).chain((1..count).step_by(4)) {
            let from = rng.usize(..to);
            if !edges
                .iter()
                .any(|edge: &Edge| [edge.from, edge.to] == [from, to])
            {
                edges.push(Edge::new(from, to, Stroke::Plain));
            }
        }
        Diagram {
            nodes,
            edges,
            is_directed: true,
            is_layered: true,
        }
    }

    #[test]
    fn each_line_joins_its_boxes_and_no_box_meets_another() {
        let mut rng = fastrand::Rng::with_seed(1);
        for is_strategy in [false, true].repeat(20) {
            let diagram = random_diagram(&mut rng, is_strategy);
            let layout = of(&diagram).unwrap();
            assert_eq!(of(&diagram).unwrap(), layout);
            let is_near = |node: usize, point: graphlay::Point, [width, height]: [f64; 2]| {
                let (centre, size) = (layout.nodes[node].center, diagram.nodes[node].size());
                (centre.x - point.x).abs() < (size[0] + width) / 2.0
                    && (centre.y - point.y).abs() < (size[1] + height) / 2.0
            };
            for (index, node) in diagram.nodes.iter().enumerate() {
                let centre = layout.nodes[index].center;
                assert!(!(0..index).any(|other| is_near(other, centre, node.size())));
            }
            for (edge, route) in diagram.edges.iter().zip(&layout.edges) {
                assert!(is_near(edge.from, route.points[0], [2.0; 2]));
                assert!(is_near(edge.to, *route.points.last().unwrap(), [2.0; 2]));
            }
        }
    }

    #[test]
    fn a_strategy_keeps_the_order_of_its_answers() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..20 {
            let diagram = random_diagram(&mut rng, true);
            let layout = of(&diagram).unwrap();
            let branches = &diagram.edges[..diagram.nodes.len() - 1];
            for parent in 0..diagram.nodes.len() {
                let answers = branches.iter().filter(|edge| edge.from == parent);
                assert!(
                    answers
                        .map(|edge| layout.nodes[edge.to].center.y)
                        .is_sorted()
                );
            }
        }
    }
}
