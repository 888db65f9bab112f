//! One page that needs no other file: the picture, and the moves to click through.

use serde_json::{Value, json};

use super::explore::Visit;
use super::figure::Figure;
use super::svg;
use crate::view::escape::terminal;

pub fn write(figure: &Figure, visits: &[Visit]) -> String {
    let visit = |visit: &Visit| {
        let moves = visit.moves.iter().map(|(row, next)| {
            let detail = row
                .example
                .clone()
                .or(row.grundy.map(|value| format!("value {value}")))
                .unwrap_or_default();
            json!([
                terminal(&row.name),
                row.outcome.as_str(),
                next,
                terminal(&detail)
            ])
        });
        json!({"position": terminal(&visit.position), "sentences": visit.sentences, "total": visit.total, "moves": Value::from_iter(moves)})
    };
    // Without a "<", no text can end the script element.
    let data = Value::from_iter(visits.iter().map(visit))
        .to_string()
        .replace('<', "\\u003c");
    let parts: Vec<_> = include_str!("page.html").split("@@").collect();
    [parts[0], &svg::write(figure), parts[1], &data, parts[2]].concat()
}
