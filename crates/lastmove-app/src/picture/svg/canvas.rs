//! SVG's shapes, and the room that they take.

use crate::picture::figure::{Dimensions, LINE_HEIGHT, Node, NodeKind, Point, Stroke, text_width};
use crate::picture::layout::Route;
use crate::view::escape::xml;

/// The arrowheads that `Canvas::route` refers to.
pub const MARKERS: &str = concat!(
    "<defs>",
    r#"<marker id="Plain" viewBox="0 0 10 10" refX="9" refY="5" "#,
    r#"markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto">"#,
    r##"<path d="M0 1L10 5L0 9z" fill="#666"/></marker>"##,
    r#"<marker id="Best" viewBox="0 0 10 10" refX="8" refY="5" "#,
    r#"markerWidth="14" markerHeight="14" markerUnits="userSpaceOnUse" orient="auto">"#,
    r##"<path d="M0 0L10 5L0 10z" fill="#111"/></marker>"##,
    "</defs>",
);

pub const BOLD: &str = r#"font-weight="bold""#;

/// SVG places text by its baseline, which is so far below its middle.
const BASELINE: f64 = 4.5;

/// How much larger than its box the ring is that says "play stands here".
const RING_GROWTH: f64 = 7.0;

/// How far a hexagon's left and right corners stick out.
const HEXAGON_TIP: f64 = 8.0;

/// Which part of a text is at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Elements of SVG, and the smallest rectangle around them. Shapes are placed by their centres.
pub struct Canvas {
    pub elements: String,
    top_left: Point,
    pub bottom_right: Point,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            elements: String::new(),
            top_left: [f64::MAX; 2],
            bottom_right: [f64::MIN; 2],
        }
    }
}

impl Canvas {
    /// Adds an element as it is. If it takes room, the caller must `cover` that.
    pub fn add(&mut self, element: &str) {
        self.elements.push_str(element);
        self.elements.push('\n');
    }

    /// Grows the canvas to hold this rectangle.
    pub fn cover(&mut self, centre: Point, size: Dimensions) {
        for axis in 0..2 {
            let half = size[axis] / 2.0;
            self.top_left[axis] = self.top_left[axis].min(centre[axis] - half);
            self.bottom_right[axis] = self.bottom_right[axis].max(centre[axis] + half);
        }
    }

    pub fn text(&mut self, [x, y]: Point, anchor: Anchor, text: &str, attributes: &str) {
        let width = text_width(text);
        let (anchor, middle) = match anchor {
            Anchor::Start => ("start", x + width / 2.0),
            Anchor::Middle => ("middle", x),
            Anchor::End => ("end", x - width / 2.0),
        };
        let baseline = y + BASELINE;
        let place = format!(r#"x="{x:.1}" y="{baseline:.1}" text-anchor="{anchor}""#);
        self.add(&format!("<text {place} {attributes}>{}</text>", xml(text)));
        self.cover([middle, y], [width, LINE_HEIGHT]);
    }

    pub fn rectangle(&mut self, [x, y]: Point, [width, height]: Dimensions, attributes: &str) {
        let left = x - width / 2.0;
        let top = y - height / 2.0;
        let size = format!(r#"width="{width:.1}" height="{height:.1}""#);
        let place = format!(r#"x="{left:.1}" y="{top:.1}""#);
        self.add(&format!("<rect {place} {size} {attributes}/>"));
        self.cover([x, y], [width, height]);
    }

    fn hexagon(&mut self, [x, y]: Point, [width, height]: Dimensions, attributes: &str) {
        let left = x - width / 2.0;
        let right = x + width / 2.0;
        let top = y - height / 2.0;
        let bottom = y + height / 2.0;
        let inner_left = left + HEXAGON_TIP;
        let inner_right = right - HEXAGON_TIP;
        let upper = format!("{left:.1} {y:.1}L{inner_left:.1} {top:.1}H{inner_right:.1}");
        let lower = format!("{right:.1} {y:.1}L{inner_right:.1} {bottom:.1}H{inner_left:.1}");
        self.add(&format!(r#"<path d="M{upper}L{lower}z" {attributes}/>"#));
        self.cover([x, y], [width, height]);
    }

    /// A page finds a position's box by its `data-name`, and gives it other colours by its class.
    pub fn node(&mut self, node: &Node, centre: Point, size: Dimensions) {
        self.node_meaning(node, node.kind.meaning(), centre, size);
    }

    /// The same for a box that stands for something other than a position.
    pub fn node_meaning(&mut self, node: &Node, meaning: &str, centre: Point, size: Dimensions) {
        let name = xml(&node.label);
        let kind = node.kind;
        self.add(&format!(
            r#"<g data-name="{name}" class="{kind:?}"><title>{name}: {meaning}</title>"#
        ));
        let (fill, ink) = (kind.fill(), kind.ink());
        let look = format!(r#"fill="{fill}" {}"#, outline(node.kind));
        if node.kind.is_hexagon() {
            self.hexagon(centre, size, &look);
        } else {
            self.rectangle(centre, size, &look);
        }
        if node.is_here {
            let ring = r##"class="ring" rx="5" fill="none" stroke="#111" stroke-width="3""##;
            self.rectangle(centre, size.map(|length| length + RING_GROWTH), ring);
        }
        let mut lettering = format!(r#"fill="{ink}""#);
        if node.kind == NodeKind::Used {
            lettering += r#" text-decoration="line-through""#;
        }
        if !node.board.is_empty() {
            lettering += r#" font-family="monospace""#;
        }
        self.centred_lines(centre, &node.lines(), &lettering);
        self.add("</g>");
    }

    fn centred_lines(&mut self, [x, y]: Point, lines: &[String], attributes: &str) {
        let middle = (lines.len() as f64 - 1.0) / 2.0;
        for (index, line) in lines.iter().enumerate() {
            let offset = LINE_HEIGHT * (index as f64 - middle);
            self.text([x, y + offset], Anchor::Middle, line, attributes);
        }
    }

    pub fn route(&mut self, route: &Route, stroke: Stroke, is_directed: bool) {
        let as_text = |[x, y]: &Point| format!("{x:.1} {y:.1}");
        let points: Vec<_> = route.points.iter().map(as_text).collect();
        let Some((first, rest)) = points.split_first() else {
            return;
        };
        let command = if route.is_curve { "C" } else { "L" };
        let path = format!("M{first}{command}{}", rest.join(" "));
        let look = match stroke {
            Stroke::Plain => r##"stroke="#777""##,
            Stroke::Best => r##"stroke="#111" stroke-width="3""##,
            Stroke::Alternative => r##"stroke="#1a5a96" stroke-dasharray="6 3""##,
            Stroke::Used => r##"stroke="#aaa" stroke-dasharray="2 4""##,
        };
        let head = match stroke {
            _ if !is_directed => "",
            Stroke::Best => r#" marker-end="url(#Best)""#,
            _ => r#" marker-end="url(#Plain)""#,
        };
        self.add(&format!(
            r#"<path d="{path}" class="line {stroke:?}" fill="none" {look}{head}/>"#
        ));
        for &point in &route.points {
            self.cover(point, [0.0; 2]);
        }
    }

    /// Puts another canvas below all that is here, on the left.
    pub fn append(&mut self, other: &Self, gap: f64) {
        if other.elements.is_empty() {
            return;
        }
        let top = self.bottom_right[1].max(0.0) + gap;
        self.insert(other, [-other.top_left[0], top - other.top_left[1]]);
    }

    /// Adds another canvas, with its origin at this point.
    pub fn insert(&mut self, other: &Self, [across, down]: Point) {
        self.add(&format!(
            r#"<g transform="translate({across:.1} {down:.1})">"#
        ));
        self.elements.push_str(&other.elements);
        self.add("</g>");
        for [x, y] in [other.top_left, other.bottom_right] {
            self.cover([x + across, y + down], [0.0; 2]);
        }
    }
}

fn outline(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Win | NodeKind::Word => r##"rx="13" stroke="#1a5a96""##,
        NodeKind::Loss => r##"stroke="#111""##,
        NodeKind::Draw | NodeKind::Tie => r##"stroke="#444""##,
        NodeKind::Used => r##"stroke="#ccc""##,
        NodeKind::Unknown | NodeKind::Cut => r##"rx="4" stroke="#111" stroke-dasharray="3 3""##,
        NodeKind::Step | NodeKind::Unjudged => r##"rx="4" stroke="#444""##,
    }
}
