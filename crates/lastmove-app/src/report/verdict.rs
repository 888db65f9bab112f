//! The verdict on a position.

use lastmove::{Cost, Ending, Outcome, RoundGoal, Solution, Value};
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
    #[serde(flatten)]
    pub figures: Figures,
}

/// What a verdict and a row say alike of a user's game, and of a draw.
#[derive(Debug, Clone, Serialize)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
}

impl Figures {
    pub fn new(
        ending: Option<Ending>,
        score: Option<i64>,
        value: Option<Value>,
        cost: Option<Cost>,
    ) -> Self {
        let (value, temperature) = value.map(|value| (value.form, value.temperature)).unzip();
        Self {
            ending,
            score,
            value,
            temperature,
            cost,
        }
    }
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
            figures: Figures::new(
                solution.ending,
                solution.score,
                solution.value,
                solution.cost,
            ),
        }
    }
}
