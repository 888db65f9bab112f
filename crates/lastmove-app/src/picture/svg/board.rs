//! A board: its cells, its stones, and a mark for each move.

use std::collections::BTreeSet;

use lastmove::{Spot, SpotContent, Tiling};

use super::canvas::{Anchor, BOLD, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::board_layout::{CELL, HEXAGON_ROWS, centres};
use crate::picture::figure::{Dimensions, MarkedBoard, Node, NodeKind, Point, shortened};

const STONE_RADIUS: f64 = 20.0;
pub const MARK: Dimensions = [28.0, 22.0];

const CELL_LOOK: &str = r##"fill="#f4ecd8" stroke="#8a7f66""##;
pub const LABEL_LOOK: &str = r##"fill="#555""##;

pub fn draw(MarkedBoard { view, marks }: &MarkedBoard) -> Drawing {
    let centres = centres(view);
    let mut body = Canvas::default();
    for &[one, other] in &view.links {
        line(&mut body, centres[one], centres[other], 1.5);
    }
    for (index, spot) in view.spots.iter().enumerate() {
        draw_spot(&mut body, spot, centres[index], view.tiling);
    }
    for mark in marks {
        let spots = view.spots_of(&mark.label);
        let Some((&first, &last)) = spots.first().zip(spots.last()) else {
            continue;
        };
        let ([x, y], [other_x, other_y]) = (centres[first], centres[last]);
        // A pit's number of seeds stays in view.
        let is_pit = matches!(view.spots[first].content, SpotContent::Seeds(_));
        let lowered = if is_pit { CELL / 5.0 } else { 0.0 };
        body.node_meaning(
            mark,
            meaning(mark.kind),
            [(x + other_x) / 2.0, (y + other_y) / 2.0 + lowered],
            MARK,
        );
    }
    let legend = legend_of(marks);
    Drawing { body, legend }
}

pub fn legend_of(marks: &[Node]) -> Legend {
    let mut legend = Legend::default();
    for kind in BTreeSet::from_iter(marks.iter().map(|mark| mark.kind)) {
        legend
            .add(meaning(kind))
            .node_meaning(&Node::new("", kind), meaning(kind), [0.0; 2], MARK);
    }
    if marks.iter().any(|mark| mark.is_here) {
        let best = "a best move";
        legend
            .add(best)
            .node_meaning(&Node::default().here(true), best, [0.0; 2], MARK);
    }
    legend
}

pub fn meaning(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Win => "the move wins",
        NodeKind::Loss => "the move loses",
        NodeKind::Tie | NodeKind::Draw => "the move ties",
        _ => kind.meaning(),
    }
}

fn line(canvas: &mut Canvas, [x, y]: Point, [to_x, to_y]: Point, width: f64) {
    canvas.add(&format!(
        r##"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" stroke="#8a7f66" stroke-width="{width}"/>"##
    ));
}

pub fn disc(canvas: &mut Canvas, [x, y]: Point, radius: f64, look: &str) {
    canvas.add(&format!(
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {look}/>"#
    ));
    canvas.cover([x, y], [2.0 * radius; 2]);
}

fn draw_spot(canvas: &mut Canvas, spot: &Spot, [x, y]: Point, tiling: Tiling) {
    match &spot.content {
        SpotContent::Dot => return disc(canvas, [x, y], 5.0, r##"fill="#8a7f66""##),
        SpotContent::LineAcross => return line(canvas, [x - CELL, y], [x + CELL, y], 5.0),
        SpotContent::LineUpright => return line(canvas, [x, y - CELL], [x, y + CELL], 5.0),
        SpotContent::Label(text) => return canvas.text([x, y], Anchor::Middle, text, LABEL_LOOK),
        _ => draw_cell(canvas, spot, [x, y], tiling),
    }
    let (text, fill, ink) = match spot.content {
        SpotContent::X => ("X", "#222", "#fff"),
        SpotContent::O => ("O", "#fff", "#111"),
        SpotContent::Seeds(seeds) => {
            let look = format!(r##"{BOLD} fill="#111""##);
            return canvas.text(
                [x, y - CELL / 4.0],
                Anchor::Middle,
                &seeds.to_string(),
                &look,
            );
        }
        _ => return,
    };
    disc(
        canvas,
        [x, y],
        STONE_RADIUS,
        &format!(r##"fill="{fill}" stroke="#222""##),
    );
    canvas.text(
        [x, y],
        Anchor::Middle,
        text,
        &format!(r#"{BOLD} fill="{ink}""#),
    );
}

fn draw_cell(canvas: &mut Canvas, spot: &Spot, [x, y]: Point, tiling: Tiling) {
    match tiling {
        Tiling::Hexagons => {
            let (half, side) = (CELL / 2.0, CELL / 2.0 / HEXAGON_ROWS);
            let (top, rise) = (y - side, side / 2.0);
            let outline = format!(
                "M{x:.1} {top:.1}l{half} {rise:.1}v{side:.1}l-{half} {rise:.1}l-{half} -{rise:.1}v-{side:.1}z"
            );
            canvas.add(&format!(r#"<path d="{outline}" {CELL_LOOK}/>"#));
            canvas.cover([x, y], [CELL, 2.0 * side]);
        }
        Tiling::Vertices => {
            disc(canvas, [x, y], STONE_RADIUS + 3.0, CELL_LOOK);
            let under = [x, y + STONE_RADIUS + 14.0];
            canvas.text(under, Anchor::Middle, &shortened(&spot.name), LABEL_LOOK);
        }
        _ => canvas.rectangle([x, y], [CELL; 2], CELL_LOOK),
    }
}
