//! Where the spots and the edges of a board lie, in pixels.

use std::collections::HashMap;

use lastmove::{BoardView, Spot, Stem, Tiling};

use super::diagrams::MOST_PLACES;
use super::figure::Point;
use super::springs;

/// From one cell to the next.
pub const CELL: f64 = 56.0;

/// Rows of hexagons lie so much closer than a cell is wide.
pub const HEXAGON_ROWS: f64 = 0.866;

/// From one vertex of Hackenbush to the next.
pub const STEP: f64 = 90.0;

/// How far parallel edges are bent apart.
const BEND: f64 = 36.0;

/// A graph comes as a circle, which stays where it is too large for springs.
pub fn centres(view: &BoardView) -> Vec<Point> {
    if !view.links.is_empty() && view.spots.len() <= MOST_PLACES {
        let sizes = vec![[CELL, 1.3 * CELL]; view.spots.len()];
        return springs::place(&sizes, &view.links, CELL / 2.0);
    }
    let [across, down] = match view.tiling {
        Tiling::Hexagons => [CELL, CELL * HEXAGON_ROWS],
        Tiling::Drawing => [STEP, STEP],
        _ => [CELL, CELL],
    };
    let centre = |&Spot { at: [x, y], .. }: &Spot| [x * across, y * down];
    view.spots.iter().map(centre).collect()
}

/// The four points of a cubic Bézier curve.
pub struct Curve(pub [Point; 4]);

/// One for each edge of Hackenbush.
pub fn curves(view: &BoardView, centres: &[Point]) -> Vec<Curve> {
    let mut earlier = HashMap::<_, usize>::new();
    let curve = |stem: &Stem| {
        let parallel = earlier.entry(stem.ends).or_default();
        *parallel += 1;
        Curve::between(stem.ends.map(|end| centres[end]), *parallel - 1)
    };
    view.stems.iter().map(curve).collect()
}

impl Curve {
    /// An edge that has so many parallel ones before it.
    fn between([from, to]: [Point; 2], rank: usize) -> Self {
        let [x, y] = from;
        let (across, down) = (to[0] - x, to[1] - y);
        let length = across.hypot(down);
        if length == 0.0 {
            let size = BEND * (1.5 + rank as f64);
            return Self([from, [x - size, y - size], [x + size, y - size], to]);
        }
        // An edge along a row arches upwards, clear of the ground and of the vertices between.
        let bends = match down {
            0.0 => -(1.0 + rank as f64) * across.signum(),
            _ => rank.div_ceil(2) as f64 * if rank % 2 == 1 { 1.0 } else { -1.0 },
        };
        let aside = [-down, across].map(|part| part / length * bends * BEND * 4.0 / 3.0);
        let [first, second] = [1.0, 2.0].map(|thirds| {
            [
                x + across * thirds / 3.0 + aside[0],
                y + down * thirds / 3.0 + aside[1],
            ]
        });
        Self([from, first, second, to])
    }

    pub fn middle(&self) -> Point {
        let [from, first, second, to] = self.0;
        [0, 1].map(|axis| (from[axis] + 3.0 * (first[axis] + second[axis]) + to[axis]) / 8.0)
    }

    /// As SVG writes it.
    pub fn path(&self) -> String {
        let [from, first, second, to] = self.0.map(|[x, y]| format!("{x:.1} {y:.1}"));
        format!("M{from}C{first} {second} {to}")
    }
}
