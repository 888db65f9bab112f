//! What the calculator of values has worked out, as text, JSON or CSV.

use std::io::{self, Write};

use lastmove::{Evaluation, Winner};

use super::{Format, csv};

/// A sentence a line.
pub fn sentences(evaluation: &Evaluation) -> Vec<String> {
    let Evaluation {
        value,
        temperature,
        mean,
        ..
    } = evaluation;
    let [left, right] = &evaluation.stops;
    let winner = match evaluation.winner {
        Winner::Left => "Left wins, whoever begins.",
        Winner::Right => "Right wins, whoever begins.",
        Winner::First => "Whoever begins wins.",
        Winner::Second => "Whoever begins loses.",
    };
    vec![
        format!("The value is {value}."),
        winner.into(),
        format!("Its temperature is {temperature}, and its mean {mean}."),
        format!("Play stops at {left} if Left begins, and at {right} if Right does."),
    ]
}

pub fn write(out: &mut impl Write, format: Format, evaluation: &Evaluation) -> io::Result<()> {
    match format {
        Format::Text => writeln!(out, "{}", sentences(evaluation).join("\n")),
        Format::Json => writeln!(out, "{}", serde_json::to_string(evaluation)?),
        Format::Csv => csv::write_evaluation(out, evaluation),
    }
}
