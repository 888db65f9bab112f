//! A drawing of Hackenbush: the ground, the coloured edges, and a mark on each move.

use std::collections::HashMap;

use lastmove::{Colour, Stem};

use super::board::{LABEL_LOOK, MARK, disc, legend_of, meaning};
use super::canvas::{Anchor, Canvas};
use super::legend::Drawing;
use crate::picture::figure::{MarkedBoard, Point, shortened};

/// The pixels from one vertex to the next.
const STEP: f64 = 90.0;

/// How far parallel edges are bent apart.
const BEND: f64 = 36.0;

const LOOKS: [(Colour, &str, &str); 3] = [
    (Colour::Blue, "blue, for Left", r##"stroke="#1f5fd0""##),
    (
        Colour::Red,
        "red, for Right",
        r##"stroke="#d02f1f" stroke-dasharray="10 4""##,
    ),
    (
        Colour::Green,
        "green, for either",
        r##"stroke="#1f9440" stroke-dasharray="3 3""##,
    ),
];

pub fn draw(MarkedBoard { view, marks }: &MarkedBoard) -> Drawing {
    let centres = Vec::from_iter(
        view.spots
            .iter()
            .map(|spot| spot.at.map(|cells| cells * STEP)),
    );
    let (mut body, mut legend) = (Canvas::default(), legend_of(marks));
    let width = centres
        .iter()
        .map(|[x, _]| x + STEP / 2.0)
        .fold(STEP, f64::max);
    body.rectangle([width / 2.0, 4.0], [width, 8.0], r##"fill="#8a7f66""##);

    let mut earlier = HashMap::<_, usize>::new();
    let mut middles = HashMap::new();
    let mut is_shown = Vec::from_iter(centres.iter().map(|[_, y]| *y == 0.0));
    for stem in &view.stems {
        let rank = *earlier
            .entry(stem.ends)
            .and_modify(|count| *count += 1)
            .or_default();
        if stem.is_standing {
            let middle = curve(&mut body, stem, stem.ends.map(|end| centres[end]), rank);
            middles.entry(&stem.name).or_insert(middle);
            stem.ends.iter().for_each(|&end| is_shown[end] = true);
        }
    }
    for ((spot, &[x, y]), _) in view
        .spots
        .iter()
        .zip(&centres)
        .zip(is_shown)
        .filter(|(_, is_shown)| *is_shown)
    {
        disc(
            &mut body,
            [x, y],
            6.0,
            r##"fill="#fff" stroke="#222" stroke-width="2""##,
        );
        let beside = if y == 0.0 {
            [x - 4.0, y + 22.0]
        } else {
            [x + 12.0, y + 10.0]
        };
        body.text(beside, Anchor::Start, &shortened(&spot.name), LABEL_LOOK);
    }
    for mark in marks {
        if let Some(&middle) = middles.get(&mark.label) {
            body.node_meaning(mark, meaning(mark.kind), middle, MARK);
        }
    }
    for (colour, meaning, look) in LOOKS {
        if view
            .stems
            .iter()
            .any(|stem| stem.is_standing && stem.colour == colour)
        {
            legend
                .add(meaning)
                .add(&format!(r#"<path d="M-18 0h36" stroke-width="5" {look}/>"#));
        }
    }
    Drawing { body, legend }
}

/// Draws an edge that has so many parallel ones before it, and returns its middle.
fn curve(
    canvas: &mut Canvas,
    stem: &Stem,
    [[x, y], [to_x, to_y]]: [Point; 2],
    rank: usize,
) -> Point {
    let (across, down) = (to_x - x, to_y - y);
    let length = across.hypot(down);
    let [first, second] = if length == 0.0 {
        let size = BEND * (1.5 + rank as f64);
        [[x - size, y - size], [x + size, y - size]]
    } else {
        // An edge along a row arches upwards, clear of the ground and of the vertices between.
        let bends = match down {
            0.0 => -(1.0 + rank as f64) * across.signum(),
            _ => rank.div_ceil(2) as f64 * if rank % 2 == 1 { 1.0 } else { -1.0 },
        };
        let aside = [-down, across].map(|part| part / length * bends * BEND * 4.0 / 3.0);
        [1.0, 2.0].map(|thirds| {
            [
                x + across * thirds / 3.0 + aside[0],
                y + down * thirds / 3.0 + aside[1],
            ]
        })
    };
    let look = LOOKS[stem.colour as usize].2;
    let [one, two] = [first, second].map(|[x, y]| format!("{x:.1} {y:.1}"));
    canvas.add(&format!(
        r#"<path d="M{x:.1} {y:.1}C{one} {two} {to_x:.1} {to_y:.1}" fill="none" stroke-width="5" {look}/>"#
    ));
    let middle = [0, 1]
        .map(|axis| ([x, y][axis] + 3.0 * (first[axis] + second[axis]) + [to_x, to_y][axis]) / 8.0);
    canvas.cover(
        middle,
        if length == 0.0 {
            [BEND * (1.0 + rank as f64); 2]
        } else {
            MARK
        },
    );
    middle
}
