//! One page that needs no other file: the picture, and the moves to click through.

use lastmove::Row;
use serde_json::{Value, json};

use super::explore::Visit;
use super::figure::Figure;
use super::svg;
use crate::view::escape::terminal;

const TEMPLATE: &str = include_str!("page.html");

/// Stands twice in the template: for the picture, and then for the visits.
const SLOT: &str = "@@";

pub fn write(figure: &Figure, visits: &[Visit]) -> String {
    let visits: Value = visits.iter().map(visit_json).collect();
    // Without a "<", no text can end the script element.
    let data = visits.to_string().replace('<', "\\u003c");
    let (head, rest) = TEMPLATE.split_once(SLOT).expect("a slot for the picture");
    let (middle, tail) = rest.split_once(SLOT).expect("a slot for the visits");
    [head, &svg::write(figure), middle, &data, tail].concat()
}

fn visit_json(visit: &Visit) -> Value {
    let moves = visit.moves.iter().map(|(row, next)| move_json(row, *next));
    json!({
        "position": terminal(&visit.position),
        "sentences": visit.sentences,
        "total": visit.total,
        "moves": Value::from_iter(moves),
    })
}

/// An array, as a page has thousands of them. The page's script reads it in this order.
fn move_json(row: &Row, next_visit: Option<usize>) -> Value {
    let detail = match (&row.example, row.grundy) {
        (Some(example), _) => example.clone(),
        (None, Some(value)) => format!("value {value}"),
        (None, None) => String::new(),
    };
    json!([
        terminal(&row.name),
        row.outcome.as_str(),
        next_visit,
        terminal(&detail)
    ])
}
