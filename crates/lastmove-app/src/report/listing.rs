//! The rows of `moves` and `table`. They are spelled out only while they are written.

use std::ops::{Not, Range};

use lastmove::{Ending, Outcome, Row, Rows, Stopped};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::cutoff::{Cutoff, bytes_of};
use super::verdict::Figures;

/// Of a table that play generates, about so many rows decide the columns and their widths.
const PREVIEW_ROWS: usize = 100_000;

/// Fewer do if they are very long.
const PREVIEW_BYTES: usize = 16 << 20;

/// What the rows are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Moves,
    Starts,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Counts {
    pub win: usize,
    pub loss: usize,
    pub draw: usize,
    pub unknown: usize,
}

#[derive(Debug)]
pub struct Listing {
    pub kind: RowKind,
    pub counts: Counts,
    pub rows: Rows,
    /// Only the counts are wanted.
    pub is_summary: bool,
    pub(super) cutoff: Cutoff,
}

impl Listing {
    pub(crate) fn new(kind: RowKind, rows: Rows, is_summary: bool, cutoff: Cutoff) -> Self {
        let counts = Counts {
            win: rows.count(Outcome::Win),
            loss: rows.count(Outcome::Loss),
            draw: rows.count(Outcome::Draw),
            unknown: rows.count(Outcome::Unknown),
        };
        Self {
            kind,
            counts,
            rows,
            is_summary,
            cutoff,
        }
    }

    /// Whether there are draws, and all are ties.
    pub fn has_only_ties(&self) -> bool {
        let is_tie = |row: Row| row.ending == Some(Ending::Tie);
        let is_draw = |row: &Row| row.outcome == Outcome::Draw;
        let first = self.rows.position(Outcome::Draw);
        let first_draw = first.and_then(|index| self.rows.get(index));
        first_draw.is_some_and(is_tie) && self.preview().filter(is_draw).all(is_tie)
    }

    /// The rows to write, as far as the budget allows.
    pub fn iter(&self) -> impl Iterator<Item = Row> {
        self.cutoff.limit(self.rows.iter())
    }

    /// For rows that are read long after their question: its budget no longer cuts them short.
    pub fn outlive_budget(&mut self) {
        self.cutoff.lift();
    }

    /// Some of the rows, as JSON has them.
    pub fn fields(&self, places: Range<usize>) -> impl Serialize {
        let rows = places.map_while(|index| self.rows.get(index));
        Vec::from_iter(rows.map(|row| RowFields::new(self.kind, row)))
    }

    /// Why rows were left unwritten, once they have been gone through.
    pub fn cut_by(&self) -> Option<Stopped> {
        self.cutoff.reason()
    }

    /// The rows to look at before writing, to choose the columns and their widths.
    pub fn preview(&self) -> impl Iterator<Item = Row> {
        let len = self.rows.len();
        let is_sampled = self.kind == RowKind::Starts && self.cutoff.heeds_timeout();
        // Odd, so that it does not keep to one phase of a short period.
        let stride = if is_sampled {
            (len / PREVIEW_ROWS) | 1
        } else {
            1
        };
        let spread = (0..len).rev().step_by(stride);
        // Only a row that is decided has all its columns, and those may be few.
        let decided =
            [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|outcome| self.rows.position(outcome));
        let extra = decided.into_iter().flatten().filter(move |_| is_sampled);
        let rows = extra.chain(spread).filter_map(|index| self.rows.get(index));
        let mut bytes = 0;
        rows.take_while(move |row| {
            let has_room = !is_sampled || bytes < PREVIEW_BYTES;
            bytes += bytes_of(row);
            has_room
        })
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("counts", &self.counts)?;
        if !self.is_summary {
            let name = match self.kind {
                RowKind::Moves => "moves",
                RowKind::Starts => "rows",
            };
            fields.serialize_entry(name, &Streamed(self))?;
        }
        fields.end()
    }
}

struct Streamed<'a>(&'a Listing);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(listing) = self;
        serializer.collect_seq(listing.iter().map(|row| RowFields::new(listing.kind, row)))
    }
}

#[derive(Serialize)]
struct RowFields {
    #[serde(flatten)]
    name: RowName,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    killer: bool,
    #[serde(skip_serializing_if = "Not::not")]
    needs_search: bool,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum RowName {
    Move(String),
    Position(String),
}

impl RowFields {
    fn new(kind: RowKind, row: Row) -> Self {
        Self {
            name: match kind {
                RowKind::Moves => RowName::Move(row.name),
                RowKind::Starts => RowName::Position(row.name),
            },
            outcome: row.outcome,
            grundy: row.grundy,
            plies: row.plies,
            example: row.example,
            killer: row.is_killer,
            needs_search: row.needs_search,
            figures: Figures::new(row.ending, row.score, row.value, row.cost),
            turn: row.turn,
            depth: row.depth,
            best: row.best,
        }
    }
}
