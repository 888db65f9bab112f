//! Places a small graph's boxes so that distances on the page follow those in the graph.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2019).
//! Layers suit a flow, but make a map unrecognisable.

pub type Point = [f64; 2];

const ATTEMPTS: u64 = 6;
const STEPS: i32 = 40;

/// The least room between two boxes.
const GAP: f64 = 22.0;

/// The same graph always gets the same centres.
pub fn place(sizes: &[Point], edges: &[[usize; 2]], widest_label: f64) -> Vec<Point> {
    let pairs = distances(sizes.len(), edges);
    let stress = |points: &Vec<Point>| {
        pairs
            .iter()
            .map(|&(a, b, wanted)| (length(points[a], points[b]) / wanted - 1.0).powi(2))
            .sum::<f64>()
    };
    let attempts = (0..ATTEMPTS).map(|seed| descend(sizes.len(), pairs.clone(), seed));
    let mut points = attempts
        .min_by(|a, b| stress(a).total_cmp(&stress(b)))
        .unwrap_or_default();
    lay_flat(&mut points);
    let density = (edges.len() as f64 / sizes.len().max(1) as f64)
        .clamp(1.0, 4.0)
        .sqrt();
    let width = sizes.iter().map(|[width, _]| width).sum::<f64>() / sizes.len().max(1) as f64;
    let unit = [
        (width + 42.0 + 0.7 * widest_label) * density,
        (66.0 + 0.4 * widest_label) * density,
    ];
    points
        .iter_mut()
        .for_each(|point| *point = [point[0] * unit[0], point[1] * unit[1]]);
    separate(&mut points, sizes);
    points
}

fn length(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).max(1e-9)
}

/// Each pair with its distance. Parts that are not joined are kept a little apart.
fn distances(count: usize, edges: &[[usize; 2]]) -> Vec<(usize, usize, f64)> {
    let mut table = vec![vec![f64::INFINITY; count]; count];
    edges
        .iter()
        .for_each(|&[a, b]| (table[a][b], table[b][a]) = (1.0, 1.0));
    let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    for via in 0..count {
        for (a, b) in pairs() {
            let shortest = table[a][b].min(table[a][via] + table[via][b]);
            (table[a][b], table[b][a]) = (shortest, shortest);
        }
    }
    let longest = pairs()
        .map(|(a, b)| table[a][b])
        .filter(|distance| distance.is_finite())
        .fold(2.0, f64::max);
    pairs()
        .map(|(a, b)| {
            (
                a,
                b,
                if table[a][b].is_finite() {
                    table[a][b]
                } else {
                    0.5 * longest + 1.0
                },
            )
        })
        .collect()
}

fn descend(count: usize, mut pairs: Vec<(usize, usize, f64)>, seed: u64) -> Vec<Point> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut points: Vec<Point> = (0..count).map(|_| [rng.f64(), rng.f64()]).collect();
    let first_rate = pairs
        .iter()
        .map(|&(_, _, wanted)| wanted * wanted)
        .fold(1.0, f64::max);
    for step in 0..=STEPS {
        let rate = first_rate * (0.03 / first_rate).powf(f64::from(step) / f64::from(STEPS));
        rng.shuffle(&mut pairs);
        for &(a, b, wanted) in &pairs {
            let pull = (rate / (wanted * wanted)).min(1.0)
                * (1.0 - wanted / length(points[a], points[b]))
                / 2.0;
            let shift = [0, 1].map(|axis| pull * (points[a][axis] - points[b][axis]));
            points[a] = [points[a][0] - shift[0], points[a][1] - shift[1]];
            points[b] = [points[b][0] + shift[0], points[b][1] + shift[1]];
        }
    }
    points
}

/// Turns the picture to the angle at which it takes the least room.
fn lay_flat(points: &mut [Point]) {
    let turned = |[x, y]: Point, degrees: i32| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        [x * cos - y * sin, x * sin + y * cos]
    };
    let room = |degrees: &i32| {
        let extent = |axis: usize| {
            let along = || points.iter().map(|&point| turned(point, *degrees)[axis]);
            along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
        };
        (1e3 * (extent(0) + 1.0) * (extent(1) + 0.5)) as u64
    };
    let best = (0..180).step_by(3).min_by_key(room).unwrap_or(0);
    points
        .iter_mut()
        .for_each(|point| *point = turned(*point, best));
}

/// Pushes boxes that overlap apart, each time along the axis where that is the shorter way.
fn separate(points: &mut [Point], sizes: &[Point]) {
    for _ in 0..1000 {
        let mut has_moved = false;
        for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let overlap = [0, 1].map(|axis| {
                (sizes[a][axis] + sizes[b][axis]) / 2.0 + GAP
                    - (points[a][axis] - points[b][axis]).abs()
            });
            let axis = usize::from(overlap[1] < overlap[0]);
            if overlap[axis] > 0.5 {
                let shift = (overlap[axis] / 2.0).copysign(points[a][axis] - points[b][axis]);
                (points[a][axis], points[b][axis], has_moved) =
                    (points[a][axis] + shift, points[b][axis] - shift, true);
            }
        }
        if !has_moved {
            return;
        }
    }
}
