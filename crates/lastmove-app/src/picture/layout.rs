//! Where a diagram's boxes and lines go.

use graphlay::{GraphBuilder, LayoutOptions, MergeEdges, NodeId, RoutingStyle, Size};

use super::figure::{Diagram, shortened, text_width};
use super::springs;
pub use super::springs::Point;

pub struct Route {
    /// A line through these points; or, if it `is_curve`, a Bézier curve with four.
    pub points: Vec<Point>,
    pub is_curve: bool,
    pub label_at: Point,
}

pub struct Layout {
    pub centres: Vec<Point>,
    pub routes: Vec<Route>,
}

pub fn of(diagram: &Diagram) -> Layout {
    diagram
        .is_layered
        .then(|| in_layers(diagram))
        .flatten()
        .unwrap_or_else(|| spread_out(diagram))
}

fn in_layers(diagram: &Diagram) -> Option<Layout> {
    let mut graph = GraphBuilder::new();
    for [width, height] in diagram.nodes.iter().map(|node| node.size()) {
        graph.add_box(Size::new(width, height));
    }
    for edge in &diagram.edges {
        graph.connect(NodeId(edge.from as u32), NodeId(edge.to as u32));
    }
    let mut options = LayoutOptions::layered_default();
    // A strategy's many answers read best as branches of one trunk.
    if diagram.nodes.iter().any(|node| !node.cues.is_empty()) {
        options.routing.merge_edges = MergeEdges::Forks;
    } else {
        options.routing.style = RoutingStyle::Diagonal;
    }
    (
        options.spacing.layer_gap,
        options.spacing.node_gap,
        options.spacing.dummy_gap,
    ) = (40.0, 12.0, 6.0);
    let found = graphlay::layout(&graph.build(), &options).ok()?;
    let point = |point: &graphlay::Point| [point.x, point.y];
    let route = |route: &graphlay::EdgeRoute| Route {
        points: route.points.iter().map(point).collect(),
        is_curve: false,
        label_at: route.points.first().map(point).unwrap_or_default(),
    };
    Some(Layout {
        centres: found.nodes.iter().map(|node| point(&node.center)).collect(),
        routes: found.edges.iter().map(route).collect(),
    })
}

fn spread_out(diagram: &Diagram) -> Layout {
    let sizes: Vec<Point> = diagram.nodes.iter().map(|node| node.size()).collect();
    let ends: Vec<_> = diagram
        .edges
        .iter()
        .map(|edge| [edge.from, edge.to])
        .collect();
    let centres = springs::place(
        &sizes,
        &ends,
        diagram
            .edges
            .iter()
            .map(|edge| text_width(&shortened(&edge.label)))
            .fold(0.0, f64::max),
    );
    let route = |&[from, to]: &[usize; 2]| {
        let ([x, y], [other_x, other_y]) = (centres[from], centres[to]);
        if from == to {
            let top = y - sizes[from][1] / 2.0;
            let points = vec![
                [x - 6.0, top],
                [x - 24.0, top - 30.0],
                [x + 24.0, top - 30.0],
                [x + 6.0, top],
            ];
            return Route {
                points,
                is_curve: true,
                label_at: [x, top - 24.0],
            };
        }
        // A line bends around its twin in the other direction, and around a box in its way.
        let control = |bend: f64| {
            [
                (x + other_x) / 2.0 - (other_y - y) * bend,
                (y + other_y) / 2.0 + (other_x - x) * bend,
            ]
        };
        let along = |control: Point, t: f64| {
            [0, 1].map(|axis| {
                (1.0 - t) * (1.0 - t) * centres[from][axis]
                    + 2.0 * t * (1.0 - t) * control[axis]
                    + t * t * centres[to][axis]
            })
        };
        let in_the_way = |control: &Point| {
            let hits = |node: &usize| {
                (1..30)
                    .map(|step| along(*control, f64::from(step) / 30.0))
                    .any(|point| {
                        (0..2).all(|axis| {
                            (point[axis] - centres[*node][axis]).abs()
                                < sizes[*node][axis] / 2.0 + 5.0
                        })
                    })
            };
            (0..centres.len())
                .filter(|node| ![from, to].contains(node))
                .filter(hits)
                .count()
        };
        let bends: &[f64] = if ends.contains(&[to, from]) {
            &[0.12, 0.25, 0.4]
        } else {
            &[0.0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5]
        };
        let control = bends
            .iter()
            .map(|&bend| control(bend))
            .min_by_key(in_the_way)
            .unwrap_or_default();
        let [start, end] = [from, to].map(|node| border(centres[node], sizes[node], control));
        let towards_control =
            |point: Point| [0, 1].map(|axis| (point[axis] + 2.0 * control[axis]) / 3.0);
        Route {
            points: vec![start, towards_control(start), towards_control(end), end],
            is_curve: true,
            label_at: along(control, 0.5),
        }
    };
    Layout {
        routes: ends.iter().map(route).collect(),
        centres,
    }
}

/// Where the line from a box's centre to a point leaves the box.
fn border(centre: Point, size: Point, towards: Point) -> Point {
    let share = (0..2)
        .map(|axis| (size[axis] / 2.0 + 1.0) / (towards[axis] - centre[axis]).abs())
        .fold(1.0, f64::min);
    [0, 1].map(|axis| centre[axis] + share * (towards[axis] - centre[axis]))
}
