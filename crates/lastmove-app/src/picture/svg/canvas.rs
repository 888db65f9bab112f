//! SVG's shapes, and the room that they take.

use crate::picture::figure::{Kind, Line, Node, text_width};
use crate::picture::layout::{Point, Route};
use crate::view::escape::xml;

/// The arrowheads that `Canvas::route` refers to.
pub const MARKERS: &str = r##"<defs><marker id="Plain" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1L10 5L0 9z" fill="#666"/></marker><marker id="Best" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="14" markerHeight="14" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z" fill="#111"/></marker></defs>"##;

pub struct Canvas {
    pub elements: String,
    pub least: Point,
    pub most: Point,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            elements: String::new(),
            least: [f64::MAX; 2],
            most: [f64::MIN; 2],
        }
    }
}

impl Canvas {
    pub fn add(&mut self, element: impl AsRef<str>) {
        self.elements.extend([element.as_ref(), "\n"]);
    }

    pub fn cover(&mut self, centre: Point, size: Point) {
        for axis in 0..2 {
            self.least[axis] = self.least[axis].min(centre[axis] - size[axis] / 2.0);
            self.most[axis] = self.most[axis].max(centre[axis] + size[axis] / 2.0);
        }
    }

    /// Text around a point, where `side` is -1 for its left, 0 for both and 1 for its right.
    pub fn text(&mut self, [x, y]: Point, side: i8, text: &str, attributes: &str) {
        let anchor = ["end", "middle", "start"][(side + 1) as usize];
        self.add(format!(
            r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}" {attributes}>{}</text>"#,
            y + 4.5,
            xml(text)
        ));
        self.cover(
            [x + f64::from(side) * text_width(text) / 2.0, y],
            [text_width(text), 17.0],
        );
    }

    pub fn rectangle(&mut self, [x, y]: Point, [width, height]: Point, attributes: &str) {
        self.add(format!(
            r#"<rect x="{:.1}" y="{:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#,
            x - width / 2.0,
            y - height / 2.0
        ));
        self.cover([x, y], [width, height]);
    }

    pub fn node(&mut self, node: &Node, [x, y]: Point, [width, height]: Point) {
        let [fill, ink] = node.kind.colours();
        let outline = match node.kind {
            Kind::Win | Kind::Word => r##"rx="13" stroke="#1a5a96""##,
            Kind::Loss => r##"stroke="#111""##,
            Kind::Used => r##"stroke="#ccc""##,
            Kind::Unknown | Kind::Cut => r##"rx="4" stroke="#111" stroke-dasharray="3 3""##,
            Kind::Draw | Kind::Step => r##"rx="4" stroke="#444""##,
        };
        self.add(format!(
            r#"<g data-name="{0}"><title>{0}: {1}</title>"#,
            xml(&node.label),
            node.kind.meaning()
        ));
        if node.kind == Kind::Draw {
            let ([left, right], [top, bottom]) = (
                [x - width / 2.0, x + width / 2.0],
                [y - height / 2.0, y + height / 2.0],
            );
            self.add(format!(r#"<path d="M{left:.1} {y:.1}L{0:.1} {top:.1}H{1:.1}L{right:.1} {y:.1}L{1:.1} {bottom:.1}H{0:.1}z" fill="{fill}" {2}/>"#, left + 8.0, right - 8.0, r##"stroke="#444""##));
            self.cover([x, y], [width, height]);
        } else {
            self.rectangle(
                [x, y],
                [width, height],
                &format!(r#"fill="{fill}" {outline}"#),
            );
        }
        if node.is_here {
            self.rectangle(
                [x, y],
                [width + 7.0, height + 7.0],
                r##"rx="5" fill="none" stroke="#111" stroke-width="3""##,
            );
        }
        let (lines, struck) = (
            node.lines(),
            if node.kind == Kind::Used {
                r#" text-decoration="line-through""#
            } else {
                ""
            },
        );
        for (index, line) in lines.iter().enumerate() {
            let offset = 17.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            self.text(
                [x, y + offset],
                0,
                line,
                &format!(r#"fill="{ink}"{struck}"#),
            );
        }
        self.add("</g>");
    }

    pub fn route(&mut self, route: &Route, line: Line, is_directed: bool) {
        let points: Vec<_> = route
            .points
            .iter()
            .map(|[x, y]| format!("{x:.1} {y:.1}"))
            .collect();
        let Some((first, rest)) = points.split_first() else {
            return;
        };
        let stroke = match line {
            Line::Plain => r##"stroke="#777""##,
            Line::Best => r##"stroke="#111" stroke-width="3""##,
            Line::Used => r##"stroke="#aaa" stroke-dasharray="2 4""##,
        };
        let head = if is_directed {
            format!(r#" marker-end="url(#{:?})""#, line.max(Line::Plain))
        } else {
            String::new()
        };
        self.add(format!(
            r#"<path d="M{first}{}{}" fill="none" {stroke}{head}/>"#,
            if route.is_curve { "C" } else { "L" },
            rest.join(" ")
        ));
        route
            .points
            .iter()
            .for_each(|&point| self.cover(point, [0.0; 2]));
    }

    /// Puts another canvas below all that is here, on the left.
    pub fn append(&mut self, other: &Self, gap: f64) {
        if other.elements.is_empty() {
            return;
        }
        let (top, size) = (
            self.most[1].max(0.0) + gap,
            [0, 1].map(|axis| other.most[axis] - other.least[axis]),
        );
        self.add(format!(
            "<g transform=\"translate({:.1} {:.1})\">\n{}</g>",
            -other.least[0],
            top - other.least[1],
            other.elements
        ));
        self.cover([size[0] / 2.0, top + size[1] / 2.0], size);
    }
}
