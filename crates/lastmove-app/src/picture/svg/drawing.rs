//! A drawing of Hackenbush: the ground, the coloured edges, and a mark on each move.

use std::collections::HashMap;

use lastmove::{Colour, Stem};

use super::board::{LABEL_LOOK, MARK, disc, legend_of, meaning};
use super::canvas::{Anchor, Canvas};
use super::legend::Drawing;
use crate::picture::board_layout::{Curve, STEP, centres, curves};
use crate::picture::figure::{MarkedBoard, shortened};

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
    let centres = centres(view);
    let (mut body, mut legend) = (Canvas::default(), legend_of(marks));
    let width = centres
        .iter()
        .map(|[x, _]| x + STEP / 2.0)
        .fold(STEP, f64::max);
    body.rectangle([width / 2.0, 4.0], [width, 8.0], r##"fill="#8a7f66""##);

    let mut middles = HashMap::new();
    let mut is_shown = Vec::from_iter(centres.iter().map(|[_, y]| *y == 0.0));
    for (stem, curve) in view.stems.iter().zip(curves(view, &centres)) {
        if stem.is_standing {
            draw_stem(&mut body, stem, &curve);
            middles.entry(&stem.name).or_insert(curve.middle());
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

fn draw_stem(canvas: &mut Canvas, stem: &Stem, curve: &Curve) {
    let (path, look) = (curve.path(), LOOKS[stem.colour as usize].2);
    canvas.add(&format!(
        r#"<path d="{path}" fill="none" stroke-width="5" {look}/>"#
    ));
    let [_, [left, _], [right, _], _] = curve.0;
    let is_loop = stem.ends[0] == stem.ends[1];
    let size = if is_loop {
        [(right - left) / 2.0; 2]
    } else {
        MARK
    };
    canvas.cover(curve.middle(), size);
}
