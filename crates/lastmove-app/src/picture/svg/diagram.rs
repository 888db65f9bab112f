//! Boxes and the lines between them.

use super::canvas::{Anchor, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::figure::{Diagram, Point, Stroke, shortened, text_width};
use crate::picture::layout;

/// Lines lie lowest, their labels over them, and the boxes on top.
pub fn draw(diagram: &Diagram) -> Drawing {
    let layout = layout::of(diagram);
    let mut body = Canvas::default();
    let mut edges: Vec<_> = diagram.edges.iter().zip(&layout.routes).collect();
    edges.sort_by_key(|(edge, _)| edge.stroke);
    for (edge, route) in &edges {
        body.route(route, edge.stroke, diagram.is_directed);
    }
    for (edge, route) in &edges {
        if !edge.label.is_empty() {
            draw_label(&mut body, route.label_at, &shortened(&edge.label));
        }
    }
    for (node, &centre) in diagram.nodes.iter().zip(&layout.centres) {
        body.node(node, centre, node.size());
    }
    let mut legend = Legend::of_nodes(&diagram.nodes);
    for stroke in [Stroke::Best, Stroke::Used, Stroke::Alternative] {
        legend.add_stroke(diagram, stroke);
    }
    Drawing { body, legend }
}

/// On a white patch, so that no line strikes it through.
fn draw_label(canvas: &mut Canvas, centre: Point, label: &str) {
    let patch = [text_width(label) + 2.0, 15.0];
    let look = r##"class="patch" fill="#fff" opacity="0.9""##;
    canvas.rectangle(centre, patch, look);
    canvas.text(centre, Anchor::Middle, label, r#"font-style="italic""#);
}
