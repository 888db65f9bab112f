//! Answers as text, JSON or CSV.

mod csv;
pub mod escape;
mod grid;
mod json;
pub mod sentences;
mod strategy;
pub mod text;

use std::io::{self, Write};

use lastmove::{Moves, Outcome, Player, Row, Rows, Solution, Solver, Strategy, Table};

use crate::args::{Format, Next, Request};
use crate::games::Wording;

const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Unknown];

pub enum Answer {
    Solution(Solution),
    Moves(Moves),
    Table(Table),
    Strategy(Strategy),
}

/// What was asked, as far as a view needs to say it.
pub struct Scene {
    pub wording: Wording,
    pub position: String,
    pub mover: Player,
    pub rounds: u64,
    pub next: Next,
    pub summary: bool,
}

impl Scene {
    pub fn new(request: &Request, solver: &Solver, summary: bool) -> Self {
        let (wording, position, mover) = (
            request.game.parts().0.wording(),
            solver.position(),
            solver.mover(),
        );
        Self {
            wording,
            position,
            mover,
            rounds: request.rounds,
            next: request.next,
            summary,
        }
    }
}

pub fn write(
    out: &mut impl Write,
    format: Format,
    answer: &Answer,
    scene: &Scene,
) -> io::Result<()> {
    match format {
        Format::Text => text::write(out, answer, scene),
        Format::Json => json::write(out, answer, scene.summary),
        Format::Csv => csv::write(out, answer, scene.summary),
    }
}

/// A column that only some games fill.
#[derive(Clone, Copy)]
struct Extra {
    /// Its name in JSON and CSV.
    key: &'static str,
    /// Its heading for a person.
    title: &'static str,
    value: fn(&Row) -> Option<String>,
}

const EXTRAS: [Extra; 5] = [
    Extra {
        key: "grundy",
        title: "Grundy value",
        value: |row| row.grundy.map(|value| value.to_string()),
    },
    Extra {
        key: "plies",
        title: "Moves left",
        value: |row| row.plies.map(|value| value.to_string()),
    },
    Extra {
        key: "example",
        title: "As in",
        value: |row| row.example.clone(),
    },
    Extra {
        key: "killer",
        title: "Leaves no reply",
        value: |row| row.is_killer.then(|| "yes".into()),
    },
    Extra {
        key: "needs_search",
        title: "Needs search",
        value: |row| row.needs_search.then(|| "yes".into()),
    },
];

/// The extra columns that some row fills.
fn extras_in(rows: &Rows) -> Vec<Extra> {
    let mut filled = [false; EXTRAS.len()];
    for row in rows.iter() {
        filled
            .iter_mut()
            .zip(EXTRAS)
            .for_each(|(filled, extra)| *filled = *filled || (extra.value)(&row).is_some());
    }
    EXTRAS
        .into_iter()
        .zip(filled)
        .filter_map(|(extra, filled)| filled.then_some(extra))
        .collect()
}
