//! The verdict on a position.

use lastmove::{Outcome, RoundGoal, Solution};
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
pub struct Verdict {
    pub outcome: Outcome,
    pub best: Option<String>,
    pub method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<RoundGoal>,
}

impl From<Solution> for Verdict {
    fn from(solution: Solution) -> Self {
        Self {
            outcome: solution.outcome,
            best: solution.best,
            method: solution.method,
            grundy: solution.grundy,
            plies: solution.plies,
            round: solution.round,
        }
    }
}
