//! A suggestion and a review, with the names that their JSON has.

use lastmove::{Outcome, Player, Review, Reviewed};
use serde::Serialize;

use super::verdict::Figures;

#[derive(Debug, Serialize)]
pub struct SuggestionReport {
    /// `None` if the game is over.
    #[serde(rename = "move")]
    pub text: Option<String>,
    pub outcome: Outcome,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Serialize)]
pub struct ReviewReport {
    pub moves: Vec<ReviewedReport>,
}

#[derive(Debug, Serialize)]
pub struct ReviewedReport {
    #[serde(rename = "move")]
    pub text: String,
    pub player: Player,
    pub outcome: Outcome,
    #[serde(flatten)]
    pub figures: Figures,
    pub mistake: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<String>,
}

impl From<Review> for ReviewReport {
    fn from(review: Review) -> Self {
        let moves = review.moves.into_iter().map(Into::into).collect();
        Self { moves }
    }
}

impl From<Reviewed> for ReviewedReport {
    fn from(judged: Reviewed) -> Self {
        Self {
            text: judged.text,
            player: judged.player,
            outcome: judged.outcome,
            figures: Figures::new(judged.ending, judged.score, None),
            mistake: judged.is_mistake,
            better: judged.better,
        }
    }
}
