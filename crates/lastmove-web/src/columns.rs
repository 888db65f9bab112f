//! Rows as a few flat arrays, which reach the page without a pause however many they are.

use lastmove::{Ending, Outcome, Row, Rows};
use lastmove_app::view::sentences::number;
use wasm_bindgen::prelude::*;

/// Browsers cannot scroll through many more.
const MOST_ROWS: usize = 300_000;

/// Fewer are given if they are very long.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Natural,
    /// Quick wins first, and quick losses last.
    BestFirst,
    /// By outcome, and the shallow first.
    ByDepth,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Default, Clone)]
pub struct Columns {
    /// Each row's name, its length in words, and its note, one after another.
    pub text: String,
    /// Where each of those ends, in JavaScript's units.
    pub ends: Vec<u32>,
    /// See [`class_of`].
    pub classes: Vec<u8>,
    /// One more than the depth, so that 0 is none.
    pub depths: Vec<u32>,
    /// Each row's margin or NaN, up to the last row that has one.
    pub margins: Vec<f64>,
    /// How many rows there are, given or not.
    pub total: usize,
    /// The first row, if that is a win of a known length.
    #[wasm_bindgen(skip)]
    pub quickest_win: Option<String>,
}

/// An index into the page's `RESULTS`.
fn class_of(row: &Row) -> u8 {
    match row.outcome {
        Outcome::Win => 0,
        Outcome::Unknown => 1,
        Outcome::Draw if row.ending == Some(Ending::Tie) => 2,
        Outcome::Draw => 3,
        Outcome::Loss => 4,
    }
}

fn depth_of(row: &Row) -> Option<u64> {
    let is_decided = row.outcome != Outcome::Unknown;
    row.plies.or(row.depth).filter(|_| is_decided)
}

fn rank(row: &Row, order: Order) -> (u8, i64, i64) {
    let depth = depth_of(row).map_or(i64::MAX, |depth| depth as i64);
    let is_slow_better = order == Order::BestFirst && row.outcome == Outcome::Loss;
    let margin = row.score.unwrap_or_default();
    let delay = if is_slow_better { -depth } else { depth };
    (class_of(row), -margin, delay)
}

fn length(row: &Row) -> String {
    match depth_of(row) {
        Some(0) => "at once".into(),
        Some(depth) if row.plies.is_some() || depth == 1 => format!("in {}", number(depth)),
        Some(depth) => format!("within {}", number(depth)),
        None => String::new(),
    }
}

fn note(row: &Row) -> String {
    let mut note = String::new();
    let mut add = |words: &[&str]| {
        if !note.is_empty() {
            note += " · ";
        }
        note.extend(words.iter().copied());
    };
    if let Some(turn) = &row.turn {
        add(&[turn, " to move"]);
    }
    if let Some(example) = &row.example {
        add(&["as in ", example]);
    }
    if let (Some(head), Some(tail)) = (&row.head, &row.tail) {
        add(&[head, " → ", tail]);
    }
    if row.is_killer {
        add(&["killer"]);
    }
    if row.needs_search {
        add(&["needs search"]);
    }
    if let Some(cost) = row.cost {
        add(&["total cost ", &cost.to_string()]);
    }
    if let Some(score) = row.score {
        add(&["margin ", &score.to_string()]);
    }
    if let Some(value) = &row.value {
        add(&["value ", &value.form]);
    } else if let Some(grundy) = row.grundy {
        add(&["Grundy value ", &grundy.to_string()]);
    }
    note
}

impl Columns {
    pub fn of(rows: &Rows, order: Order) -> Self {
        let mut indices = Vec::from_iter(0..rows.len().min(MOST_ROWS));
        if order != Order::Natural {
            indices.sort_by_cached_key(|&index| rows.get(index).map(|row| rank(&row, order)));
        }
        let mut columns = Self {
            total: rows.len(),
            ..Self::default()
        };
        for row in indices.into_iter().filter_map(|index| rows.get(index)) {
            if columns.text.len() > MOST_BYTES {
                break;
            }
            columns.add(&row);
        }
        columns
    }

    fn add(&mut self, row: &Row) {
        if self.classes.is_empty() && row.outcome == Outcome::Win && depth_of(row).is_some() {
            self.quickest_win = Some(row.name.clone());
        }
        for part in [&row.name, &length(row), &note(row)] {
            let start = self.ends.last().copied().unwrap_or_default();
            self.ends.push(start + part.encode_utf16().count() as u32);
            self.text += part;
        }
        if let Some(score) = row.score {
            self.margins.resize(self.classes.len(), f64::NAN);
            self.margins.push(score as f64);
        }
        self.classes.push(class_of(row));
        let depth = depth_of(row).and_then(|depth| u32::try_from(depth + 1).ok());
        self.depths.push(depth.unwrap_or_default());
    }
}
