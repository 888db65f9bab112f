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
const COLUMNS: [Column; 13] = [
    Column::new("grundy", "Grundy value", |row| text(row.grundy)),
    Column::new("plies", "Moves left", |row| text(row.plies)),
    Column::new("example", "As in", |row| row.example.clone()),
    Column::new("killer", "Leaves no reply", |row| yes(row.is_killer)),
    Column::new("needs_search", "Needs search", |row| yes(row.needs_search)),
    Column::new("turn", "Turn", |row| row.turn.clone()),
    Column::new(ENDING, "Ending", |row| ending(row.ending)),
    Column::new("score", "Score", |row| text(row.score)),
    Column::new("value", "Value", |row| {
        text(Some(&row.value.as_ref()?.form))
    }),
    Column::new("temperature", "Temperature", |row| {
        text(Some(&row.value.as_ref()?.temperature))
    }),
    Column::new("depth", "Within", |row| text(row.depth)),
    Column::new("best", "Best move", |row| row.best.clone()),
    Column::new("cost", "Total cost", |row| text(row.cost)),
];

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn yes(holds: bool) -> Option<String> {
    holds.then(|| "yes".into())
}

impl Column {
    const fn new(
        name: &'static str,
        title: &'static str,
        value: fn(&Row) -> Option<String>,
    ) -> Self {
        Self { name, title, value }
    }

    pub fn cell(&self, row: &Row) -> String {
        (self.value)(row).unwrap_or_default()
    }
}

/// The columns that some row fills.
pub(super) fn filled_in(listing: &Listing) -> Vec<Column> {
    let mut empty = COLUMNS.to_vec();
    for row in listing.preview() {
        empty.retain(|column| (column.value)(&row).is_none());
    }
    let is_filled = |column: &Column| empty.iter().all(|other| other.name != column.name);
    COLUMNS.into_iter().filter(is_filled).collect()
}
