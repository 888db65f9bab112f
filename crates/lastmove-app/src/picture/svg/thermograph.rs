//! A thermograph: the temperature rises upwards, and the value grows to the left, as is the custom.

use lastmove::Evaluation;

use super::canvas::{Anchor, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::figure::{Point, text_width};

pub const NOTE: &str = "Each wall is where play stops if every move costs the temperature.";

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;

/// The least room between two numbers on an axis.
const TICK_GAP: f64 = 16.0;

const RULE: &str = r##"class="rule" fill="#ddd""##;
const LINES: [(&str, &str); 3] = [
    (
        "Left moves first",
        r##"class="wall left" stroke="#1a5a96""##,
    ),
    (
        "Right moves first",
        r##"class="wall right" stroke="#b3261e" stroke-dasharray="8 4""##,
    ),
    ("the mast, at the mean", r##"class="mast" stroke="#111""##),
];

pub fn draw(evaluation: &Evaluation) -> Drawing {
    let [left, right] = &evaluation.walls;
    let [temperature, mean] = left[left.len() - 1];
    let margin = match left[0][1] - right[0][1] {
        0.0 => 1.0,
        span => span / 8.0,
    };
    let [most, least] = [left[0][1] + margin, right[0][1] - margin];
    let top = if temperature > 0.0 {
        1.4 * temperature
    } else {
        1.0
    };
    let point =
        |[tax, value]: [f64; 2]| [WIDTH * (most - value) / (most - least), -HEIGHT * tax / top];

    let mut body = Canvas::default();
    let corners = || left.iter().chain(right);
    let mut taxes = Vec::from_iter(corners().map(|corner| corner[0]));
    taxes.splice(0..0, [0.0, temperature]);
    for tax in apart(taxes, |tax| (point([tax, mean])[1], 0.0)) {
        let y = point([tax, mean])[1];
        body.rectangle([WIDTH / 2.0, y], [WIDTH, 1.0], RULE);
        body.text([-12.0, y], Anchor::End, &tax.to_string(), "");
    }
    let mut values = Vec::from_iter(corners().map(|corner| corner[1]));
    values.splice(0..0, [left[0][1], right[0][1], mean]);
    for value in apart(values, |value| {
        (point([0.0, value])[0], text_width(&value.to_string()))
    }) {
        let x = point([0.0, value])[0];
        body.rectangle([x, -HEIGHT / 2.0], [1.0, HEIGHT], RULE);
        body.text([x, 20.0], Anchor::Middle, &value.to_string(), "");
    }
    body.text([0.0, -HEIGHT - 16.0], Anchor::Start, "Temperature", "");
    body.text(
        [WIDTH / 2.0, 42.0],
        Anchor::Middle,
        "Value, greater to the left",
        "",
    );

    let mut legend = Legend::default();
    let mast = vec![[temperature, mean], [top, mean]];
    for (corners, (meaning, look)) in [left, right, &mast].into_iter().zip(LINES) {
        if corners.len() > 1 {
            line(&mut body, corners.iter().copied().map(point), look);
            line(legend.add(meaning), [[-18.0, 0.0], [18.0, 0.0]], look);
        }
    }
    Drawing { body, legend }
}

/// Those numbers that leave room for the ones before them. `place` gives a centre and a size.
fn apart(numbers: Vec<f64>, place: impl Fn(f64) -> (f64, f64)) -> Vec<f64> {
    let mut kept: Vec<f64> = Vec::new();
    for number in numbers {
        let (centre, size) = place(number);
        let is_apart = |(other, its_size): (f64, f64)| {
            (centre - other).abs() >= (size + its_size) / 2.0 + TICK_GAP
        };
        if kept.iter().all(|&other| is_apart(place(other))) {
            kept.push(number);
        }
    }
    kept
}

fn line(canvas: &mut Canvas, points: impl IntoIterator<Item = Point>, look: &str) {
    let points =
        Vec::from_iter(points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}"))).join("L");
    canvas.add(&format!(
        r#"<path d="M{points}" fill="none" stroke-width="3" {look}/>"#
    ));
}
