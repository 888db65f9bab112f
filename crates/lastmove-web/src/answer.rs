//! A report as the page shows it.

use lastmove_app::report::listing::RowKind;
use lastmove_app::report::{self, Report};
use lastmove_app::view::{self, Format, sentences};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::columns::{Columns, Order};

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// The command's JSON without its rows, and its sentences.
    pub head: String,
    pub rows: Option<Columns>,
}

pub fn written(report: &Report, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    view::write(&mut bytes, format, report).expect("vectors grow");
    bytes
}

fn sentences_of(report: &Report) -> Vec<String> {
    let scene = &report.scene;
    match &report.answer {
        report::Answer::Moves(moves) => {
            let mut lines = vec![sentences::who_wins(&moves.verdict, scene)];
            lines.extend(sentences::figures(&moves.verdict, scene));
            if !report.is_complete {
                lines.push(sentences::SOME_MOVES.into());
            }
            lines
        }
        _ => {
            let text = written(report, Format::Text);
            let text = String::from_utf8_lossy(&text);
            // A blank line stands before a table, which the page lays out itself.
            let lines = text.lines().take_while(|line| !line.is_empty());
            lines.map(str::to_owned).collect()
        }
    }
}

fn set_summary(report: &mut Report, is_summary: bool) {
    if let Some(listing) = report.listing_mut() {
        listing.is_summary = is_summary;
    }
}

impl Answer {
    pub fn of(report: &mut Report) -> Self {
        let has_depths =
            matches!(&report.answer, report::Answer::Table(table) if table.core.is_some());
        let rows = report.listing().map(|listing| {
            let order = match listing.kind {
                RowKind::Moves => Order::BestFirst,
                RowKind::Starts if has_depths => Order::ByDepth,
                RowKind::Starts => Order::Natural,
            };
            Columns::of(&listing.rows, order)
        });
        // A search names the first win that it proves, and the list begins with the quickest.
        if let report::Answer::Moves(moves) = &mut report.answer
            && let Some(quickest) = rows.as_ref().and_then(|rows| rows.quickest_win.clone())
            && moves.verdict.plies.is_none()
        {
            moves.verdict.best = Some(quickest);
        }
        set_summary(report, true);
        let head = json!({"report": report, "sentences": sentences_of(report)});
        set_summary(report, false);
        Self {
            head: head.to_string(),
            rows,
        }
    }
}
