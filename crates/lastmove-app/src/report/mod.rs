//! An answer as serde types. Serialised, a report is the JSON of the manual; text and CSV are
//! written from it too.

pub mod listing;
pub mod scene;
pub mod strategy;
pub mod verdict;

use lastmove::{Core, Period, Stopped};
use listing::Listing;
use scene::Scene;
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
    #[serde(flatten)]
    pub listing: Listing,
}

impl Report {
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
            #[serde(skip_serializing_if = "Option::is_none")]
            complete: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            stopped: Option<Stopped>,
            nodes: u64,
        }
        let has_parts = !matches!(self.answer, Answer::Verdict(_));
        let fields = Fields {
            answer: &self.answer,
            complete: has_parts.then_some(self.is_complete),
            stopped: self.stopped,
            nodes: self.nodes,
        };
        fields.serialize(serializer)
    }
}
