//! Grundy values as points over their heaps. The origin is the bottom left corner.

use std::collections::BTreeSet;

use super::canvas::{Anchor, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::figure::{Dimensions, NodeKind, Plot, Point, text_width};
use crate::view::sentences::number;

const HEIGHT: f64 = 320.0;

/// The height of the words above the plot.
const TITLE_Y: f64 = -HEIGHT - 24.0;

const MOST_VALUE_TICKS: u64 = 12;

/// The least room between two numbers under the plot.
const TICK_GAP: f64 = 30.0;

/// With more heaps than this, large dots would run together.
const FEW_HEAPS: usize = 400;
const LARGE_DOT: f64 = 7.0;
const SMALL_DOT: f64 = 2.5;

const RING: &str = r##"class="ring" rx="9" fill="none" stroke="#111" stroke-width="2""##;
const RING_SIZE: Dimensions = [18.0; 2];

/// A heap's dot is that of a loss if its value is 0.
const DOT_KINDS: [NodeKind; 2] = [NodeKind::Win, NodeKind::Loss];

pub fn draw(plot: &Plot, width: f64) -> Drawing {
    let scale = Scale::of(plot, width);
    let mut body = Canvas::default();
    draw_axes(&mut body, &scale);
    let dot_size = if plot.values.len() > FEW_HEAPS {
        SMALL_DOT
    } else {
        LARGE_DOT
    };
    for kind in DOT_KINDS {
        draw_dots(&mut body, &pixels(plot, &scale, kind), kind, dot_size);
    }
    let mut has_rings = false;
    for &heap in &plot.here {
        if let Some(value) = value_of(plot, heap) {
            body.rectangle([scale.x(heap), scale.y(value)], RING_SIZE, RING);
            has_rings = true;
        }
    }
    if plot.values.contains(&None) {
        let warning = "Heaps without a point were not reached in time.";
        body.text([width, TITLE_Y], Anchor::End, warning, "");
    }
    let legend = draw_legend(has_rings);
    Drawing { body, legend }
}

/// The heaps and the values at the plot's edges.
struct Scale {
    width: f64,
    first_heap: u64,
    last_heap: u64,
    least_value: u64,
    most_value: u64,
}

impl Scale {
    fn of(plot: &Plot, width: f64) -> Self {
        let known = || plot.values.iter().flatten().copied();
        Self {
            width,
            first_heap: plot.first,
            last_heap: plot.first + plot.values.len().saturating_sub(1) as u64,
            least_value: known().min().unwrap_or(0),
            most_value: known().max().unwrap_or(0),
        }
    }

    fn x(&self, heap: u64) -> f64 {
        let span = (self.last_heap - self.first_heap).max(1);
        self.width * (heap - self.first_heap) as f64 / span as f64
    }

    fn y(&self, value: u64) -> f64 {
        let span = (self.most_value - self.least_value).max(1);
        -HEIGHT * (value - self.least_value) as f64 / span as f64
    }
}

/// `None` if the heap is off the plot, or its value is not known.
fn value_of(plot: &Plot, heap: u64) -> Option<u64> {
    let index = usize::try_from(heap.checked_sub(plot.first)?).ok()?;
    *plot.values.get(index)?
}

fn draw_axes(canvas: &mut Canvas, scale: &Scale) {
    const GREY: &str = r##"class="rule" fill="#ddd""##;
    for value in ticks(scale.least_value, scale.most_value, MOST_VALUE_TICKS) {
        let y = scale.y(value);
        canvas.rectangle([scale.width / 2.0, y], [scale.width, 1.0], GREY);
        canvas.text([-12.0, y], Anchor::End, &number(value), "");
    }
    let tick_width = text_width(&number(scale.last_heap)) + TICK_GAP;
    let most_ticks = (scale.width / tick_width) as u64;
    for heap in ticks(scale.first_heap, scale.last_heap, most_ticks) {
        let x = scale.x(heap);
        canvas.rectangle([x, -HEIGHT / 2.0], [1.0, HEIGHT], GREY);
        canvas.text([x, 20.0], Anchor::Middle, &number(heap), "");
    }
    canvas.text([0.0, TITLE_Y], Anchor::Start, "Grundy value", "");
    let below = [scale.width / 2.0, 42.0];
    canvas.text(below, Anchor::Middle, "Stones in the heap", "");
}

/// At most about so many round numbers in a range.
fn ticks(first: u64, last: u64, most: u64) -> impl Iterator<Item = u64> {
    let step = (0..u64::MAX.ilog10())
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .find(|step| (last - first) / step <= most)
        .unwrap_or(u64::MAX);
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}

/// Where the dots of one kind go. Many heaps fall on one pixel, which is drawn once.
fn pixels(plot: &Plot, scale: &Scale, kind: NodeKind) -> Vec<Point> {
    let mut pixels = BTreeSet::new();
    for (heap, &value) in (plot.first..).zip(&plot.values) {
        if let Some(value) = value
            && (value == 0) == (kind == NodeKind::Loss)
        {
            let point = [scale.x(heap), scale.y(value)];
            pixels.insert(point.map(|coordinate| coordinate.round() as i32));
        }
    }
    pixels.iter().map(|pixel| pixel.map(f64::from)).collect()
}

/// One path for all: each dot is the cap of a very short line.
fn draw_dots(canvas: &mut Canvas, points: &[Point], kind: NodeKind, size: f64) {
    let (colour, size, cap) = if kind == NodeKind::Loss {
        (kind.fill(), size + 1.0, "square")
    } else {
        ("#3d85c6", size, "round")
    };
    let path = String::from_iter(points.iter().map(|[x, y]| format!("M{x} {y}h.01")));
    let look = format!(r#"stroke="{colour}" stroke-width="{size}" stroke-linecap="{cap}""#);
    canvas.add(&format!(
        r#"<path d="{path}" class="dots {kind:?}" {look}/>"#
    ));
}

fn draw_legend(has_rings: bool) -> Legend {
    let mut legend = Legend::default();
    for kind in DOT_KINDS {
        draw_dots(legend.add(kind.meaning()), &[[0.0; 2]], kind, LARGE_DOT);
    }
    if has_rings {
        let sample = legend.add("a heap of the position");
        sample.rectangle([0.0; 2], RING_SIZE, RING);
    }
    legend
}
