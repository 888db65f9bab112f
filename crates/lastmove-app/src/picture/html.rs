//! One page that needs no other file: the picture, and the moves to click through.

use lastmove::{Ending, Row};
use serde_json::{Value, json};

use super::explore::{Visit, figure_of};
use super::figure::Figure;
use super::svg;
use crate::view::escape::terminal;
use crate::view::sentences;

const TEMPLATE: &str = include_str!("page.html");

/// Stands in the template for the picture, the cheat sheet and the visits, in this order.
const SLOT: &str = "@@";

pub fn write(figure: &Figure, visits: &[Visit]) -> String {
    let visits: Value = visits.iter().map(visit_json).collect();
    // Without a "<", no text can end the script element.
    let data = visits.to_string().replace('<', "\\u003c");
    let sheet = figure.sheet.as_deref().unwrap_or_default();
    let fillings = [&svg::write(figure), sheet, &data, ""];
    let parts = TEMPLATE.split(SLOT).zip(fillings);
    parts.flat_map(|(fixed, value)| [fixed, value]).collect()
}

fn visit_json(visit: &Visit) -> Value {
    let moves = visit.moves.iter().map(|(row, next)| move_json(row, *next));
    json!({
        "position": terminal(&visit.scene.position),
        "board": sentences::board(&visit.scene).join("\n"),
        "sentences": visit.sentences,
        "total": visit.total,
        "moves": Value::from_iter(moves),
    })
}

/// An array, as a page has thousands of them. The page's script reads it in this order.
fn move_json(row: &Row, next_visit: Option<usize>) -> Value {
    let figure = || figure_of(row.grundy, row.score, row.value.as_ref());
    let detail = row.example.clone().or_else(figure).unwrap_or_default();
    let is_tie = row.ending == Some(Ending::Tie);
    let outcome = if is_tie { "tie" } else { row.outcome.as_str() };
    json!([terminal(&row.name), outcome, next_visit, terminal(&detail)])
}
