//! The columns of text and CSV that only some games fill.

use lastmove::{Ending, Row};

use crate::report::listing::Listing;

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// Its name in CSV.
    pub name: &'static str,
    /// Its heading for a person.
    pub title: &'static str,
    value: fn(&Row) -> Option<String>,
}

/// Text says "ties" in the place of the outcome, and needs no such column.
pub(super) const ENDING: &str = "ending";

/// A cell is filled only for a tie, so that games without ties keep their columns.
pub(super) fn ending(ending: Option<Ending>) -> Option<String> {
    (ending == Some(Ending::Tie)).then(|| "tie".into())
}

/// In the order that CSV promises: new ones go last.
const COLUMNS: [Column; 11] = [
    Column {
        name: "grundy",
        title: "Grundy value",
        value: |row| row.grundy.map(|value| value.to_string()),
    },
    Column {
        name: "plies",
        title: "Moves left",
        value: |row| row.plies.map(|plies| plies.to_string()),
    },
    Column {
        name: "example",
        title: "As in",
        value: |row| row.example.clone(),
    },
    Column {
        name: "killer",
        title: "Leaves no reply",
        value: |row| row.is_killer.then(|| "yes".into()),
    },
    Column {
        name: "needs_search",
        title: "Needs search",
        value: |row| row.needs_search.then(|| "yes".into()),
    },
    Column {
        name: "turn",
        title: "Turn",
        value: |row| row.turn.clone(),
    },
    Column {
        name: ENDING,
        title: "Ending",
        value: |row| ending(row.ending),
    },
    Column {
        name: "score",
        title: "Score",
        value: |row| row.score.map(|score| score.to_string()),
    },
    Column {
        name: "value",
        title: "Value",
        value: |row| row.value.as_ref().map(|value| value.form.clone()),
    },
    Column {
        name: "temperature",
        title: "Temperature",
        value: |row| row.value.as_ref().map(|value| value.temperature.clone()),
    },
    Column {
        name: "depth",
        title: "Within",
        value: |row| row.depth.map(|depth| depth.to_string()),
    },
];

impl Column {
    pub fn cell(&self, row: &Row) -> String {
        (self.value)(row).unwrap_or_default()
    }
}

/// The columns that some row fills.
pub(super) fn filled_in(listing: &Listing) -> Vec<Column> {
    let mut is_filled = [false; COLUMNS.len()];
    for row in listing.preview() {
        for (is_filled, column) in is_filled.iter_mut().zip(COLUMNS) {
            *is_filled = *is_filled || (column.value)(&row).is_some();
        }
    }
    let mut filled = Vec::new();
    for (is_filled, column) in is_filled.into_iter().zip(COLUMNS) {
        if is_filled {
            filled.push(column);
        }
    }
    filled
}
