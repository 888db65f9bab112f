//! A response as the page shows it.

use lastmove_app::play::turn::Turn;
use lastmove_app::report::listing::RowKind;
use lastmove_app::report::{self, Report};
use lastmove_app::view::{self, Format, summary};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::columns::{Columns, Order};

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Answer {
    /// As JSON: the command's report without its rows, with its sentences; or the solver's turn.
    pub head: String,
    pub rows: Option<Columns>,
    /// A picture or a proof.
    pub file: Option<Vec<u8>>,
}

pub fn written(report: &Report, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    view::write(&mut bytes, format, report).expect("vectors grow");
    bytes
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
        let head = json!({"report": report, "sentences": summary::of(report)});
        set_summary(report, false);
        Self {
            head: head.to_string(),
            rows,
            file: None,
        }
    }

    pub fn of_file(bytes: Vec<u8>) -> Self {
        Self {
            file: Some(bytes),
            ..Self::default()
        }
    }

    pub fn of_turn(turn: &Turn) -> Self {
        Self {
            head: json!(turn).to_string(),
            ..Self::default()
        }
    }
}
