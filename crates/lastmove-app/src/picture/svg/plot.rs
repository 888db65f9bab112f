//! Grundy values as points over their heaps.

use std::collections::BTreeSet;

use super::canvas::Canvas;
use crate::picture::figure::{Kind, Plot, text_width};
use crate::picture::layout::Point;
use crate::view::sentences::number;

const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 320.0;

/// Returns the plot and its legend.
pub fn draw(plot: &Plot) -> [Canvas; 2] {
    let (mut canvas, mut legend) = (Canvas::default(), Canvas::default());
    let known = || plot.values.iter().flatten().copied();
    let (least, most) = (known().min().unwrap_or(0), known().max().unwrap_or(0));
    let last = plot.first + plot.values.len().saturating_sub(1) as u64;
    let x = |heap: u64| WIDTH * (heap - plot.first) as f64 / (last - plot.first).max(1) as f64;
    let y = |value: u64| -HEIGHT * (value - least) as f64 / (most - least).max(1) as f64;
    for value in ticks(least, most, 12) {
        canvas.rectangle([WIDTH / 2.0, y(value)], [WIDTH, 1.0], r##"fill="#ddd""##);
        canvas.text([-12.0, y(value)], -1, &number(value), "");
    }
    for heap in ticks(
        plot.first,
        last,
        (WIDTH / (text_width(&number(last)) + 30.0)) as u64,
    ) {
        canvas.rectangle([x(heap), -HEIGHT / 2.0], [1.0, HEIGHT], r##"fill="#ddd""##);
        canvas.text([x(heap), 20.0], 0, &number(heap), "");
    }
    canvas.text([0.0, -HEIGHT - 24.0], 1, "Grundy value", "");
    canvas.text([WIDTH / 2.0, 42.0], 0, "Stones in the heap", "");
    // Many heaps fall on one pixel, which is drawn once.
    let size = if plot.values.len() > 400 { 2.5 } else { 7.0 };
    let pixel = |(heap, value): (u64, &Option<u64>)| {
        value.map(|value| {
            (
                value == 0,
                [x(heap).round() as i32, y(value).round() as i32],
            )
        })
    };
    let mut pixels = BTreeSet::new();
    pixels.extend((plot.first..).zip(&plot.values).filter_map(pixel));
    for (row, (is_zero, kind)) in [(false, Kind::Win), (true, Kind::Loss)]
        .into_iter()
        .enumerate()
    {
        let points = pixels
            .iter()
            .filter(|pixel| pixel.0 == is_zero)
            .map(|pixel| pixel.1.map(f64::from));
        dots(&mut canvas, points, is_zero, size);
        dots(
            &mut legend,
            [[0.0, 22.0 * row as f64]].into_iter(),
            is_zero,
            7.0,
        );
        legend.text([18.0, 22.0 * row as f64], 1, kind.meaning(), "");
    }
    let rings = plot.here.iter().filter_map(|&heap| {
        Some([
            x(heap.max(plot.first)),
            y((*plot
                .values
                .get(usize::try_from(heap.checked_sub(plot.first)?).ok()?)?)?),
        ])
    });
    let ring = r##"rx="9" fill="none" stroke="#111" stroke-width="2""##;
    if rings
        .map(|centre| canvas.rectangle(centre, [18.0; 2], ring))
        .count()
        > 0
    {
        legend.rectangle([0.0, 44.0], [18.0; 2], ring);
        legend.text([18.0, 44.0], 1, "a heap of the position", "");
    }
    if plot.values.contains(&None) {
        canvas.text(
            [WIDTH, -HEIGHT - 24.0],
            -1,
            "Heaps without a point were not reached in time.",
            "",
        );
    }
    [canvas, legend]
}

fn dots(canvas: &mut Canvas, points: impl Iterator<Item = Point>, is_zero: bool, size: f64) {
    let path: String = points.map(|[x, y]| format!("M{x} {y}h.01")).collect();
    let (shape, colour, size) = if is_zero {
        ("square", Kind::Loss.colours()[0], size + 1.0)
    } else {
        ("round", "#3d85c6", size)
    };
    canvas.add(format!(
        r#"<path d="{path}" stroke="{colour}" stroke-width="{size}" stroke-linecap="{shape}"/>"#
    ));
    canvas.cover([0.0; 2], [18.0; 2]);
}

/// At most about so many round numbers in a range.
fn ticks(first: u64, last: u64, most: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps
        .find(|step| (last - first) / step <= most)
        .unwrap_or(u64::MAX);
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}
