//! An answer as serde types. Serialised, a report is the JSON of the manual; text and CSV are
//! written from it too.

pub(crate) mod cutoff;
pub mod formula;
pub mod listing;
pub mod scene;
pub mod strategy;
pub mod verdict;

use cutoff::Cutoff;
use formula::FormulaReport;
use lastmove::{Core, CriticalWord, Ending, Outcome, Pattern, Period, Reviewed, Stopped};
use listing::{Counts, Listing};
use scene::Scene;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use strategy::StrategyReport;
use verdict::Verdict;

#[derive(Debug)]
pub struct Report {
    pub answer: Answer,
    pub scene: Scene,
    /// False if rows or replies are missing.
    pub is_complete: bool,
    /// Why something that was asked for is unknown or missing.
    pub stopped: Option<Stopped>,
    /// The positions that the question searched.
    pub nodes: u64,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Verdict(Verdict),
    Moves(MovesReport),
    Table(TableReport),
    Strategy(StrategyReport),
    Suggestion(SuggestionReport),
    Review { moves: Vec<Reviewed> },
    Critical(CriticalReport),
    Check(CheckReport),
}

#[derive(Debug, Serialize)]
pub struct SuggestionReport {
    /// `None` if the game is over.
    #[serde(rename = "move")]
    pub text: Option<String>,
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

#[derive(Debug, Serialize)]
pub struct CheckReport {
    pub outcome: Outcome,
    /// Of the moves, if the proof covers them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
    pub steps: usize,
}

#[derive(Debug, Serialize)]
pub struct CriticalReport {
    pub core_words: usize,
    pub critical: Vec<CriticalWord>,
}

#[derive(Debug, Serialize)]
pub struct MovesReport {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    pub listing: Listing,
}

#[derive(Debug, Serialize)]
pub struct TableReport {
    pub method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Period>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core: Option<Core>,
    /// `Some(None)` if one was looked for and none was seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Option<Pattern>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<FormulaReport>,
    /// The rows are given or sampled, so a grid would not suit them.
    #[serde(skip)]
    pub is_list: bool,
    #[serde(flatten)]
    pub listing: Listing,
}

impl Report {
    pub fn listing(&self) -> Option<&Listing> {
        match &self.answer {
            Answer::Moves(moves) => Some(&moves.listing),
            Answer::Table(table) => Some(&table.listing),
            _ => None,
        }
    }

    pub fn listing_mut(&mut self) -> Option<&mut Listing> {
        match &mut self.answer {
            Answer::Moves(moves) => Some(&mut moves.listing),
            Answer::Table(table) => Some(&mut table.listing),
            _ => None,
        }
    }

    /// Has the rows written within another budget than they were found in.
    pub(crate) fn set_cutoff(&mut self, cutoff: Cutoff) {
        if let Some(listing) = self.listing_mut() {
            listing.cutoff = cutoff;
        }
    }

    /// Why rows were left unwritten, once the report has been written.
    pub fn cut_by(&self) -> Option<Stopped> {
        self.listing()?.cut_by()
    }

    /// Whether all that was asked for is there, once the report has been written. A guess is all
    /// that a suggestion promises.
    pub fn is_answered(&self) -> bool {
        matches!(self.answer, Answer::Suggestion(_)) || self.stopped.or(self.cut_by()).is_none()
    }

    /// Whether the moves are too many to list, so that the rows are only some of the winning ones.
    pub fn lists_some_moves(&self) -> bool {
        matches!(self.answer, Answer::Moves(_)) && !self.is_complete && self.stopped.is_none()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            #[serde(flatten)]
            last: LastFields<'a>,
        }
        let fields = Fields {
            answer: &self.answer,
            last: LastFields(self),
        };
        fields.serialize(serializer)
    }
}

/// The fields that follow the rows, since writing those may be cut short.
struct LastFields<'a>(&'a Report);

impl Serialize for LastFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report) = self;
        let cut_by = report.cut_by();
        let mut fields = serializer.serialize_map(None)?;
        if let Some(side) = report.scene.side(report.scene.mover)
            && !matches!(report.answer, Answer::Table(_))
        {
            fields.serialize_entry("turn", side)?;
        }
        if matches!(
            report.answer,
            Answer::Moves(_) | Answer::Table(_) | Answer::Strategy(_)
        ) {
            fields.serialize_entry("complete", &(report.is_complete && cut_by.is_none()))?;
        }
        if let Some(reason) = report.stopped.or(cut_by) {
            fields.serialize_entry("stopped", &reason)?;
        }
        fields.serialize_entry("nodes", &report.nodes)?;
        fields.end()
    }
}
