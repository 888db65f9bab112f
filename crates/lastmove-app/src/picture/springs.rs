//! Places a small graph's boxes so that distances on the page follow those in the graph.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2019).
//! Layers suit a flow, but make a map unrecognisable, and the force-directed layout of the crate
//! manatee lets boxes overlap.

use super::figure::{Dimensions, Point};

/// A descent can end in a tangle, so the best of so many is taken.
const ATTEMPTS: u64 = 6;

/// The rate of a descent falls exponentially in so many steps, to the last rate.
const STEPS: i32 = 40;
const LAST_RATE: f64 = 0.03;

/// The least room between two boxes.
const GAP: f64 = 22.0;

/// Boxes that lack no more of the gap than this are left alone.
const GAP_TOLERANCE: f64 = 0.5;

/// Pushing one pair apart can push another together, so there must be an end to it.
const MOST_SWEEPS: usize = 1000;

/// Pulls two nodes to their distance in the graph.
#[derive(Clone, Copy)]
struct Spring {
    a: usize,
    b: usize,
    length: f64,
}

/// A centre for each box. The same graph always gets the same centres.
///
/// The time is cubic in the number of boxes.
pub fn place(sizes: &[Dimensions], edges: &[[usize; 2]], widest_label: f64) -> Vec<Point> {
    let springs = springs(sizes.len(), edges);
    let mut points = (0..ATTEMPTS)
        .map(|seed| descend(sizes.len(), springs.clone(), seed))
        .min_by(|a, b| stress(a, &springs).total_cmp(&stress(b, &springs)))
        .expect("there is an attempt");
    lay_flat(&mut points);
    let [across, down] = pixels_per_edge(sizes, edges.len(), widest_label);
    for [x, y] in &mut points {
        *x *= across;
        *y *= down;
    }
    separate(&mut points, sizes);
    points
}

/// An edge needs room for a box and a label, and more in a dense graph. The numbers are by eye.
fn pixels_per_edge(sizes: &[Dimensions], edges: usize, widest_label: f64) -> Dimensions {
    let boxes = sizes.len().max(1) as f64;
    let mean_width = sizes.iter().map(|[width, _]| width).sum::<f64>() / boxes;
    let stretch = (edges as f64 / boxes).clamp(1.0, 4.0).sqrt();
    let across = mean_width + 42.0 + 0.7 * widest_label;
    let down = 66.0 + 0.4 * widest_label;
    [across * stretch, down * stretch]
}

/// Never 0, so that one can divide by it.
fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).max(1e-9)
}

/// Each pair of nodes once.
fn pairs(nodes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// How many edges apart any two different nodes are, by Floyd and Warshall's method.
fn graph_distances(nodes: usize, edges: &[[usize; 2]]) -> Vec<Vec<f64>> {
    let mut distances = vec![vec![f64::INFINITY; nodes]; nodes];
    for &[a, b] in edges {
        distances[a][b] = 1.0;
        distances[b][a] = 1.0;
    }
    for via in 0..nodes {
        for (a, b) in pairs(nodes) {
            let shortest = distances[a][b].min(distances[a][via] + distances[via][b]);
            distances[a][b] = shortest;
            distances[b][a] = shortest;
        }
    }
    distances
}

/// A spring for each pair. Parts that are not joined are kept a little apart.
fn springs(nodes: usize, edges: &[[usize; 2]]) -> Vec<Spring> {
    let distances = graph_distances(nodes, edges);
    let longest = pairs(nodes)
        .map(|(a, b)| distances[a][b])
        .filter(|distance| distance.is_finite())
        .fold(2.0, f64::max);
    let between_parts = 0.5 * longest + 1.0;
    let mut springs = Vec::new();
    for (a, b) in pairs(nodes) {
        let mut length = distances[a][b];
        if length.is_infinite() {
            length = between_parts;
        }
        springs.push(Spring { a, b, length });
    }
    springs
}

/// The sum of the squares of the springs' relative errors.
fn stress(points: &[Point], springs: &[Spring]) -> f64 {
    let error = |&Spring { a, b, length }| distance(points[a], points[b]) / length - 1.0;
    springs.iter().map(|spring| error(spring).powi(2)).sum()
}

/// Starts from random points, and relaxes one spring at a time, by less in each step.
fn descend(nodes: usize, mut springs: Vec<Spring>, seed: u64) -> Vec<Point> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut points: Vec<Point> = (0..nodes).map(|_| [rng.f64(), rng.f64()]).collect();
    // At this rate, even the longest spring is relaxed in full.
    let squares = springs.iter().map(|spring| spring.length * spring.length);
    let first_rate = squares.fold(1.0, f64::max);
    for step in 0..=STEPS {
        let progress = f64::from(step) / f64::from(STEPS);
        let rate = first_rate * (LAST_RATE / first_rate).powf(progress);
        rng.shuffle(&mut springs);
        for &Spring { a, b, length } in &springs {
            let strength = (rate / (length * length)).min(1.0);
            let excess = 1.0 - length / distance(points[a], points[b]);
            let pull = strength * excess / 2.0;
            let shift = [0, 1].map(|axis| pull * (points[a][axis] - points[b][axis]));
            points[a] = [points[a][0] - shift[0], points[a][1] - shift[1]];
            points[b] = [points[b][0] + shift[0], points[b][1] + shift[1]];
        }
    }
    points
}

/// Turns the picture to the angle at which it takes the least room.
fn lay_flat(points: &mut [Point]) {
    let angles = (0..180).step_by(3);
    let best = angles.min_by_key(|&degrees| room(points, degrees));
    let degrees = best.expect("there is an angle");
    for point in points {
        *point = turned(*point, degrees);
    }
}

fn turned([x, y]: Point, degrees: i32) -> Point {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// The area around the turned points, in thousandths. Its margins favour a wide picture over a tall one.
fn room(points: &[Point], degrees: i32) -> u64 {
    let [width, height] = [0, 1].map(|axis| {
        let along = || points.iter().map(|&point| turned(point, degrees)[axis]);
        along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
    });
    (1e3 * (width + 1.0) * (height + 0.5)) as u64
}

/// Pushes boxes that overlap apart, each time along the axis where that is the shorter way.
fn separate(points: &mut [Point], sizes: &[Dimensions]) {
    for _ in 0..MOST_SWEEPS {
        let mut has_moved = false;
        for (a, b) in pairs(points.len()) {
            let apart = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let needed = [0, 1].map(|axis| (sizes[a][axis] + sizes[b][axis]) / 2.0 + GAP);
            let overlap = [0, 1].map(|axis| needed[axis] - apart[axis].abs());
            let axis = if overlap[1] < overlap[0] { 1 } else { 0 };
            if overlap[axis] > GAP_TOLERANCE {
                let shift = (overlap[axis] / 2.0).copysign(apart[axis]);
                points[a][axis] += shift;
                points[b][axis] -= shift;
                has_moved = true;
            }
        }
        if !has_moved {
            return;
        }
    }
}
