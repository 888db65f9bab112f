//! Where a diagram's boxes and lines go.

use super::figure::{Diagram, Dimensions, Node, Point, shortened, text_width};
use super::{layers, springs};

/// How far a line may bend to one side, as shares of its length. The earlier is preferred.
const BENDS: &[f64] = &[0.0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5];

/// Lines in both directions each bend to their own side, so they never meet.
const TWIN_BENDS: &[f64] = &[0.12, 0.25, 0.4];

/// A curve is cut into so many pieces to see which boxes it crosses.
const CURVE_PIECES: u32 = 30;

/// A box is in the way of a line that comes within so many pixels.
const CLEARANCE: f64 = 5.0;

/// A line ends so many pixels short of its box.
const END_GAP: f64 = 1.0;

pub struct Route {
    /// A line through these points; or, if it `is_curve`, a Bézier curve with four.
    pub points: Vec<Point>,
    pub is_curve: bool,
    pub label_at: Point,
}

impl Route {
    pub fn line(points: Vec<Point>) -> Self {
        Self {
            label_at: points.first().copied().unwrap_or_default(),
            points,
            is_curve: false,
        }
    }
}

/// A centre for each node and a route for each edge, in the diagram's order.
pub struct Layout {
    pub centres: Vec<Point>,
    pub routes: Vec<Route>,
}

pub fn of(diagram: &Diagram) -> Layout {
    if diagram.is_layered
        && let Some(layout) = in_layers(diagram)
    {
        return layout;
    }
    spread_out(diagram)
}

/// `None` if graphlay refuses the graph.
fn in_layers(diagram: &Diagram) -> Option<Layout> {
    let layout = layers::of(diagram).ok()?;
    let point = |point: &graphlay::Point| [point.x, point.y];
    let route = |route: &graphlay::EdgeRoute| Route::line(route.points.iter().map(point).collect());
    let centres = Vec::from_iter(layout.nodes.iter().map(|node| point(&node.center)));
    let routes = layout.edges.iter().map(route).collect();
    Some(Layout { centres, routes })
}

fn spread_out(diagram: &Diagram) -> Layout {
    let edges = &diagram.edges;
    let sizes: Vec<Dimensions> = diagram.nodes.iter().map(Node::size).collect();
    let ends: Vec<_> = edges.iter().map(|edge| [edge.from, edge.to]).collect();
    let label_widths = edges.iter().map(|edge| text_width(&shortened(&edge.label)));
    let centres = springs::place(&sizes, &ends, label_widths.fold(0.0, f64::max));
    let mut frames = Vec::new();
    for (&centre, &size) in centres.iter().zip(&sizes) {
        frames.push(Frame { centre, size });
    }
    let mut routes = Vec::new();
    for &[from, to] in &ends {
        let route = if from == to {
            loop_above(&frames[from])
        } else if ends.contains(&[to, from]) {
            curve_between(&frames, from, to, TWIN_BENDS)
        } else {
            curve_between(&frames, from, to, BENDS)
        };
        routes.push(route);
    }
    Layout { centres, routes }
}

fn loop_above(frame: &Frame) -> Route {
    let [x, y] = frame.centre;
    let top = y - frame.size[1] / 2.0;
    let corners = [[-6.0, 0.0], [-24.0, 30.0], [24.0, 30.0], [6.0, 0.0]];
    Route {
        points: Vec::from(corners.map(|[right, up]| [x + right, top - up])),
        is_curve: true,
        label_at: [x, top - 24.0],
    }
}

/// Takes the first of the bends that has the fewest other boxes in its way.
fn curve_between(frames: &[Frame], from: usize, to: usize, bends: &[f64]) -> Route {
    let boxes_in_the_way = |curve: &Curve| {
        let others = (0..frames.len()).filter(|&node| node != from && node != to);
        others.filter(|&node| curve.crosses(&frames[node])).count()
    };
    let bent = |&bend: &f64| Curve::new(frames[from].centre, frames[to].centre, bend);
    let best = bends.iter().map(bent).min_by_key(boxes_in_the_way);
    let curve = best.expect("there is a bend");
    let start = frames[from].border_towards(curve.control);
    let end = frames[to].border_towards(curve.control);
    // As a cubic curve, its controls are two thirds of the way from its ends to its one control.
    let control_for = |end: Point| [0, 1].map(|axis| (end[axis] + 2.0 * curve.control[axis]) / 3.0);
    Route {
        points: vec![start, control_for(start), control_for(end), end],
        is_curve: true,
        label_at: curve.at(0.5),
    }
}

/// The room that a box takes.
struct Frame {
    centre: Point,
    size: Dimensions,
}

impl Frame {
    fn is_near(&self, point: Point) -> bool {
        (0..2).all(|axis| {
            let distance = (point[axis] - self.centre[axis]).abs();
            distance < self.size[axis] / 2.0 + CLEARANCE
        })
    }

    /// Where the line from the centre to a point leaves the box.
    fn border_towards(&self, point: Point) -> Point {
        let way = [0, 1].map(|axis| point[axis] - self.centre[axis]);
        let share_inside = |axis: usize| (self.size[axis] / 2.0 + END_GAP) / way[axis].abs();
        let share = share_inside(0).min(share_inside(1)).min(1.0);
        [0, 1].map(|axis| self.centre[axis] + share * way[axis])
    }
}

/// A quadratic Bézier curve.
struct Curve {
    start: Point,
    control: Point,
    end: Point,
}

impl Curve {
    /// Its control lies beside the middle of the straight line, by `bend` times that line's length.
    fn new(start: Point, end: Point, bend: f64) -> Self {
        let control = [
            (start[0] + end[0]) / 2.0 - (end[1] - start[1]) * bend,
            (start[1] + end[1]) / 2.0 + (end[0] - start[0]) * bend,
        ];
        Self {
            start,
            control,
            end,
        }
    }

    /// The start is at 0, and the end at 1.
    fn at(&self, t: f64) -> Point {
        [0, 1].map(|axis| {
            (1.0 - t) * (1.0 - t) * self.start[axis]
                + 2.0 * t * (1.0 - t) * self.control[axis]
                + t * t * self.end[axis]
        })
    }

    fn crosses(&self, frame: &Frame) -> bool {
        (1..CURVE_PIECES)
            .map(|piece| self.at(f64::from(piece) / f64::from(CURVE_PIECES)))
            .any(|point| frame.is_near(point))
    }
}
